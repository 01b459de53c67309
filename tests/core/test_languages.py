import json
import subprocess
import sys

import iso639
import pytest

from lidcore import CslidError, language_tables
from lidcore.languages import covering_code, covers, english_name, is_language, parse_languages, shortest_code, ud_code
from support import ROOT

COMMON_SPELLINGS = {
    "ell eng": ["Greek", "el-CY"],
    "arb arz": ["msa-ea", "MSA_EA"],
    "tcy eng": ["TULU", "Tulu-English"],
    "deu tur": ["de, tr", "de-tr", "German + Turkish", "de-DE,tr-TR"],
    "eng": ["eng", "en-GB", "en-IN", "en-in", "en-ca", "en_US.UTF-8"],
    "spa eng": ["spa-eng", "es-AR", "es-ar", "ES-AR", "es-419", "es-ES", "es-mx", "Spanglish"],
    "hin eng": ["hi-en", "HI-EN", "hi-EN", "hi-Latn", "hi-Latn-IN", "hin_Deva", "Hinglish", "Romanised Hindi"],
    "eng kan": ["en-kn"],
    "eng tha": ["en-Thai"],
    "tha eng": ["tha_Thai"],
    "fra ara": ["fr-ar"],
    "por eng": ["pt-BR", "pt_br", "Brazilian Portuguese"],
    "zho eng": ["zh-Hans", "zh-Hant-TW", "zh-tw", "Mandarin"],
    "yue eng": ["Cantonese", "zh-yue"],
    "swh eng": ["swh_Latn"],
    "swa eng": ["sw", "Swahili"],
    "ara eng": ["ara", "Arabic", "ar-SA", "Arabizi"],
    "msa eng": ["msa", "ms-MY"],
    "nep eng": ["Nepali", "ne"],
    "ind eng": ["id", "in"],
    "fas eng": ["Farsi"],
    "ben eng": ["Bangla"],
    "pan eng": ["punjabi"],
    "tgl eng": ["Taglish", "tl"],
    "tam eng": ["Tanglish", "tam-eng", "ta-LK"],
}
RARE_SPELLINGS = {"deu eng": ["ger"], "chr eng": ["Cherokee", "chr-US"], "nan eng": ["nan"]}


@pytest.mark.parametrize(("codes", "names"), [*COMMON_SPELLINGS.items(), *RARE_SPELLINGS.items()])
def test_every_spelling_of_lang(codes, names):
    assert {name: " ".join(parse_languages(name)) for name in names} == dict.fromkeys(names, codes)


@pytest.mark.parametrize("name", ["Tamill", "tam-engl", "es-", "und", "Latn", "tam,"])
def test_what_names_no_language_is_refused(name):
    with pytest.raises(CslidError, match="unknown language"):
        parse_languages(name)


def test_a_macrolanguage_covers_its_varieties_and_twins_cover_each_other():
    assert all(covers("ara", code) for code in ("ara", "arb", "arz")) and not covers("arz", "ara")
    assert not covers("arb", "arz") and not covers("hin", "urd")
    for one, other in (("swa", "swh"), ("nep", "npi"), ("fil", "tgl"), ("zho", "cmn"), ("kok", "gom")):
        assert covers(one, other) and covers(other, one)
    assert [covering_code(code, ["msa", "ind"]) for code in ("ind", "zsm", "eng")] == ["ind", "msa", None]


def test_the_codes_of_universal_dependencies():
    codes = ["arb", "pes", "swh", "cmn", "tam", "nob", "arz", "kmr", "tcy"]
    assert list(map(ud_code, codes)) == ["ar", "fa", "sw", "zh", "ta", "no", "arz", "kmr", "tcy"]


def test_abbreviations_are_no_languages():
    assert not any(map(is_language, ["num", "url", "und", "sym", "name", "en", "TAM", "ger", "_"]))
    assert is_language("chr") and english_name("chr") == "Cherokee"


def test_our_tables_agree_with_iso():
    languages = [language for language in iso639.iter_langs() if language.pt3]
    assert all(shortest_code(language.pt3) == language.pt1 for language in languages if language.pt1)
    for entry in language_tables.MACROLANGUAGES.split(","):
        macro, *varieties = entry.split()
        assert set(varieties) - {"ajp"} == {variety.pt3 for variety in iso639.Lang(macro).individuals()}


def test_common_languages_need_no_iso_tables():
    manifests = (ROOT / "lidcore" / "bundled").glob("*/cslid.json")
    labels = [label for path in manifests for label in json.loads(path.read_text())["labels"]]
    names = [name for names in COMMON_SPELLINGS.values() for name in names]
    program = f"""
import sys
from lidcore.labels import TagSet
from lidcore.languages import *
for name in {names}: parse_languages(name)
for label in {labels}: is_language(label), english_name(label), covers("ara", label), TagSet().meaning(label)
sys.exit("iso639" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
