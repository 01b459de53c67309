"""Facts about common languages, kept here because importing the ISO 639 tables would double a short run's time.

Commas separate the entries. A test compares the first two tables with ISO's.
"""

# ISO 639-3 code, ISO 639-1 code and name: every language that has a two-letter code or that a bundled model knows
LANGUAGES = """
aar aa Afar, abk ab Abkhazian, ace - Achinese, acm - Mesopotamian Arabic, acq - Ta'izzi-Adeni Arabic,
aeb - Tunisian Arabic, afr af Afrikaans, ajp - South Levantine Arabic, aka ak Akan, als - Tosk Albanian, amh am Amharic,
apc - Levantine Arabic, ara ar Arabic, arb - Standard Arabic, arg an Aragonese, arq - Algerian Arabic,
ars - Najdi Arabic, ary - Moroccan Arabic, arz - Egyptian Arabic, asm as Assamese, ast - Asturian, ava av Avaric,
ave ae Avestan, awa - Awadhi, aym ay Aymara, ayr - Central Aymara, azb - South Azerbaijani, aze az Azerbaijani,
azj - North Azerbaijani, bak ba Bashkir, bam bm Bambara, ban - Balinese, bas - Basa, bcl - Central Bikol,
bel be Belarusian, bem - Bemba, ben bn Bengali, bho - Bhojpuri, bis bi Bislama, bjn - Banjar, bod bo Tibetan,
bos bs Bosnian, bre br Breton, brx - Bodo, bug - Buginese, bul bg Bulgarian, cat ca Catalan, ceb - Cebuano,
ces cs Czech, cha ch Chamorro, che ce Chechen, chu cu Church Slavic, chv cv Chuvash, cjk - Chokwe,
ckb - Central Kurdish, cmn - Mandarin Chinese, cnh - Hakha Chin, cnr - Montenegrin, cor kw Cornish, cos co Corsican,
cre cr Cree, crh - Crimean Tatar, cym cy Welsh, dan da Danish, deu de German, dik - Southwestern Dinka, din - Dinka,
div dv Divehi, doi - Dogri, dyu - Dyula, dzo dz Dzongkha, ekk - Standard Estonian, ell el Greek, eng en English,
epo eo Esperanto, est et Estonian, eus eu Basque, ewe ee Ewe, fao fo Faroese, fas fa Persian, fij fj Fijian,
fil - Filipino, fin fi Finnish, fon - Fon, fra fr French, fry fy Western Frisian, ful ff Fulah, fur - Friulian,
fuv - Nigerian Fulfulde, gaz - West Central Oromo, gla gd Scottish Gaelic, gle ga Irish, glg gl Galician, glv gv Manx,
gom - Goan Konkani, grn gn Guarani, gsw - Swiss German, gug - Paraguayan Guaraní, guj gu Gujarati, hak - Hakka Chinese,
hat ht Haitian, hau ha Hausa, haw - Hawaiian, hbs sh Serbo-Croatian, heb he Hebrew, her hz Herero, hil - Hiligaynon,
hin hi Hindi, hmn - Hmong, hmo ho Hiri Motu, hne - Chhattisgarhi, hrv hr Croatian, hsb - Upper Sorbian,
hun hu Hungarian, hye hy Armenian, ibo ig Igbo, ido io Ido, iii ii Sichuan Yi, iku iu Inuktitut, ile ie Interlingue,
ilo - Iloko, ina ia Interlingua, ind id Indonesian, ipk ik Inupiaq, isl is Icelandic, ita it Italian,
jam - Jamaican Creole English, jav jv Javanese, jpn ja Japanese, kab - Kabyle, kac - Kachin, kal kl Kalaallisut,
kam - Kamba, kan kn Kannada, kas ks Kashmiri, kat ka Georgian, kau kr Kanuri, kaz kk Kazakh, kbp - Kabiyè,
kea - Kabuverdianu, khk - Halh Mongolian, khm km Khmer, kik ki Kikuyu, kin rw Kinyarwanda, kir ky Kirghiz,
kmb - Kimbundu, kmr - Northern Kurdish, knc - Central Kanuri, kok - Konkani, kom kv Komi, kon kg Kongo, kor ko Korean,
kua kj Kuanyama, kur ku Kurdish, lao lo Lao, lat la Latin, lav lv Latvian, lij - Ligurian, lim li Limburgan,
lin ln Lingala, lit lt Lithuanian, lmo - Lombard, ltg - Latgalian, ltz lb Luxembourgish, lua - Luba-Lulua,
lub lu Luba-Katanga, lug lg Ganda, luo - Luo, lus - Lushai, lvs - Standard Latvian, mad - Madurese, mag - Magahi,
mah mh Marshallese, mai - Maithili, mal ml Malayalam, mar mr Marathi, min - Minangkabau, mkd mk Macedonian,
mlg mg Malagasy, mlt mt Maltese, mni - Manipuri, mon mn Mongolian, mos - Mossi, mri mi Maori, msa ms Malay,
mya my Burmese, nau na Nauru, nav nv Navajo, nbl nr South Ndebele, nde nd North Ndebele, ndo ng Ndonga,
nds - Low German, nep ne Nepali, nld nl Dutch, nno nn Norwegian Nynorsk, nob nb Norwegian Bokmål, nor no Norwegian,
npi - Nepali, nso - Pedi, nus - Nuer, nya ny Chichewa, oci oc Occitan, oji oj Ojibwa, ori or Oriya, orm om Oromo,
ory - Odia, oss os Ossetian, pag - Pangasinan, pan pa Panjabi, pap - Papiamento, pbt - Southern Pashto,
pcm - Nigerian Pidgin, pes - Iranian Persian, pli pi Pali, plt - Plateau Malagasy, pnb - Western Panjabi, pol pl Polish,
por pt Portuguese, prs - Dari, pus ps Pushto, que qu Quechua, quy - Ayacucho Quechua, roh rm Romansh, ron ro Romanian,
run rn Rundi, rus ru Russian, sag sg Sango, sah - Yakut, san sa Sanskrit, sat - Santali, scn - Sicilian, shn - Shan,
sin si Sinhala, skr - Saraiki, slk sk Slovak, slv sl Slovenian, sme se Northern Sami, smo sm Samoan, sna sn Shona,
snd sd Sindhi, som so Somali, sot st Southern Sotho, spa es Spanish, sqi sq Albanian, srd sc Sardinian, srp sr Serbian,
ssw ss Swati, sun su Sundanese, swa sw Swahili, swe sv Swedish, swh - Swahili, syl - Sylheti, szl - Silesian,
tah ty Tahitian, tam ta Tamil, taq - Tamasheq, tat tt Tatar, tcy - Tulu, tel te Telugu, tgk tg Tajik, tgl tl Tagalog,
tha th Thai, tir ti Tigrinya, ton to Tonga, tpi - Tok Pisin, tsn tn Tswana, tso ts Tsonga, tuk tk Turkmen,
tum - Tumbuka, tur tr Turkish, twi tw Twi, tzm - Central Atlas Tamazight, uig ug Uighur, ukr uk Ukrainian,
umb - Umbundu, urd ur Urdu, uzb uz Uzbek, uzn - Northern Uzbek, vec - Venetian, ven ve Venda, vie vi Vietnamese,
vol vo Volapük, war - Waray, wln wa Walloon, wol wo Wolof, wuu - Wu Chinese, xho xh Xhosa, ydd - Eastern Yiddish,
yid yi Yiddish, yor yo Yoruba, yue - Yue Chinese, zha za Zhuang, zho zh Chinese, zsm - Standard Malay, zul zu Zulu
"""

# A macrolanguage, and then its varieties
MACROLANGUAGES = """
aka fat twi,
ara aao abh abv acm acq acw acx acy adf aeb aec afb ajp apc apd arb arq ars ary arz auz avl ayh ayl ayn ayp pga shu
    ssh,
aym ayc ayr, aze azb azj, cre crj crk crl crm csw cwd, din dib dik dip diw dks, doi dgo xnr, est ekk vro, fas pes prs,
ful ffm fub fuc fue fuf fuh fui fuq fuv, grn gnw gug gui gun nhd, hbs bos cnr hrv srp,
hmn cqd hea hma hmc hmd hme hmg hmh hmi hmj hml hmm hmp hmq hms hmw hmy hmz hnj hrm huj mmr muq mww sfm, iku ike ikt,
ipk esi esk, kau kby knc krt, kok gom knn, kom koi kpv, kon kng kwy ldi, kur ckb kmr sdh, lav ltg lvs,
mlg bhr bmm bzc msh plt skg tdx tkg txy xmv xmw, mon khk mvf,
msa bjn btj bve bvu coa dup hji ind jak jax kvb kvr kxd lce lcf liw max meo mfa mfb min mqg msi mui orn ors pel pse
    tmw urk vkk vkt xmm zlm zmi zsm,
nep dty npi, nor nno nob, oji ciw ojb ojc ojg ojs ojw otw, ori ory spv, orm gax gaz hae orc, pus pbt pbu pst,
que qub qud quf qug quh quk qul qup qur qus quw qux quy quz qva qvc qve qvh qvi qvj qvl qvm qvn qvo qvp qvs qvw qvz
    qwa qwc qwh qws qxa qxc qxh qxl qxn qxo qxp qxr qxt qxu qxw,
san cls vsn, sqi aae aat aln als, srd sdc sdn src sro, swa swc swh, uzb uzn uzs, yid ydd yih,
zha zch zeh zgb zgm zgn zhd zhn zlj zln zlq zqe zyb zyg zyj zyn zzj,
zho cdo cjy cmn cnp cpx csp czh czo gan hak hnm hsn luh lzh mnp nan sjc wuu yue
"""

# ISO 3166 regions and the usual ISO 15924 scripts, which may follow the language in a BCP 47 or FLORES tag
REGIONS = """
AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ CA CC
CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO FR GA GB GD
GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH
KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW
MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC
SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UK UM US
UY UZ VA VC VE VG VI VN VU WF WS XK YE YT ZA ZM ZW
"""
SCRIPTS = """
Adlm Arab Aran Armn Beng Cans Cyrl Deva Ethi Geor Grek Gujr Guru Hang Hani Hans Hant Hebr Jpan Khmr Knda Kore Laoo
Latn Mlym Mong Mtei Mymr Nkoo Olck Orya Sinh Syrc Taml Telu Tfng Thaa Thai Tibt
"""

# Locales whose region is also a language's code. They are read as locales even when typed in one letter case.
LOCALES = """
af-na af-za am-et ar-ae ar-dz ar-km ar-kw ar-lb ar-mr ar-om ar-ps ar-sa ar-sd ar-so ar-ss ar-tn bs-ba de-be de-ch
de-li de-lu el-cy en-ae en-ca en-ie en-my en-ng en-sg en-ug en-za es-ar es-bo es-co es-cr es-cu es-pa es-sv es-ve
et-ee fa-af fr-be fr-ca fr-ch fr-dz fr-lu fr-ml fr-sn fr-tn ga-ie ha-ne ha-ng hr-ba hy-am ig-ng it-ch it-sm ko-kr
ky-kg lb-lu lg-ug lo-la ms-bn ms-my ms-sg nb-no nl-be nl-sr nn-no om-et ps-af pt-br pt-cv qu-bo rn-bi sl-si sr-ba
st-za sv-se sw-ug ta-my ta-sg ti-et tn-za tr-cy wo-sn xh-za yo-ng zh-my zh-sg zh-tw zu-za
"""

# The variety that is meant by a language's everyday code. FLORES-200 files most of these under the second.
USUAL_VARIETIES = """
ara arb, aym ayr, aze azj, cmn zho, din dik, ekk est, fas pes, fil tgl, ful fuv, gug grn, kau knc, kok gom, kur kmr,
lav lvs, mlg plt, mon khk, msa zsm, nor nob, npi nep, ori ory, orm gaz, pus pbt, que quy, sqi als, swa swh, uzb uzn,
yid ydd
"""

# What people call languages, where ISO calls them something else
EVERYDAY_NAMES = """
amazigh tzm, arabizi ara, azeri aze, bahasa indonesia ind, bahasa malaysia msa, bahasa melayu msa, bangla ben,
bisaya ceb, brazilian por, brazilian portuguese por, cantonese yue, castilian spa, darija ary, dhivehi div,
farsi fas, flemish nld, fula ful, fulani ful, greeklish ell, haitian creole hat, ilocano ilo, kiswahili swa,
kurmanji kmr, kyrgyz kir, luganda lug, mandarin zho, mandarin chinese zho, meitei mni, mizo lus, naija pcm,
oriya ori, odia ori, pashto pus, punjabi pan, sesotho sot, setswana tsn, simplified chinese zho, sinhalese sin,
slovene slv, sorani ckb, thamizh tam, traditional chinese zho, uyghur uig
"""

# The names of mixes. One language alone is mixed with English.
MIXES = """
banglish ben, benglish ben, bislish ceb, chinglish zho, denglisch deu, denglish deu, dunglish nld, franglais fra,
gujlish guj, hinglish hin, jopara grn spa, kanglish kan, konglish kor, manglish mal, minglish mar, msa-ea arb arz,
msaea arb arz, nepanglish nep, portunhol por spa, portunol por spa, portuñol por spa, punglish pan, runglish rus,
spanglish spa, surzhyk ukr rus, swenglish swe, taglish tgl, tamglish tam, tanglish tam, tenglish tel, thanglish tam,
urdish urd, vietlish vie
"""

# ISO 639's codes for no language, and its codes of small languages that corpora use as abbreviations
NOT_LANGUAGES = """
mis mul und zxx abb acr amb emo emt ent loc mix nam neg ner neu num org oth per pos pun sym tag unk url usr
"""

# Codes of common languages that, as labels, are more often words, parts of speech or a scheme's own letters
DOUBTFUL_CODES = """
aa ab ae an as av ba be bi ch co cr cu cv dv ee ff gv ho hz ie ii ik io is iu kg ki kj kl kr kv kw lb li lo lu mh nd ng
nn no nr nv oj or os pi rm rn sc se sg so ss st to ts ty ve vo wa za
ace arg ava ave ban bug cat cor div fin fry fur her jam kin kon lit mad mag min mon nor pan run sag sat sin sun war
"""
