"""Word counts in Latin letters, made from counts in a language's own script by lexicon or by rule."""

import random
import re
import unicodedata
from collections import Counter, defaultdict
from functools import cache

from indic_transliteration import sanscript

from common import DATA
from world_text import raw_lines


def _table(text):
    """`letters:spelling/spelling ...`. A spelling that is listed twice is twice as likely."""
    return {letters: spellings.split("/") for letters, spellings in (entry.split(":") for entry in text.split())}


RUSSIAN = _table(
    "а:a б:b в:v/v/v/w г:g д:d е:e ё:e/yo/jo ж:zh/zh/j з:z и:i й:y/j/i к:k л:l м:m н:n о:o п:p р:r с:s т:t у:u ф:f "
    "х:h/h/kh/x ц:c/ts ч:ch/ch/ch/4 ш:sh/sh/sh/w щ:sch/sh/shch ъ: ы:y/y/i ь:/// э:e ю:yu/ju/u я:ya/ya/ja/ia ья:ya/ia"
)
GREEK = _table(
    "α:a β:v/b γ:g δ:d ε:e ζ:z η:i/i/h θ:th/th/8 ι:i κ:k λ:l μ:m ν:n ξ:ks/x/3 ο:o π:p ρ:r σ:s ς:s τ:t υ:i/y/u φ:f "
    "χ:x/x/h/ch ψ:ps ω:o/w ου:ou/ou/ou/u ει:ei/ei/i οι:oi/oi/i αι:ai/ai/e μπ:mp/b ντ:nt/d αυ:au/af ευ:eu/ef"
)
PERSIAN = _table(
    "ا:a آ:a ب:b پ:p ت:t ث:s ج:j چ:ch ح:h خ:kh د:d ذ:z ر:r ز:z ژ:zh س:s ش:sh ص:s ض:z ط:t ظ:z ع:a/e غ:gh ف:f ق:gh "
    "ک:k ك:k گ:g ل:l م:m ن:n و:o/oo/u ه:h ی:i ي:i ئ: وا:va یا:ia/ya ای:ay/i خوا:kha ه$:e ^و:v ^ی:y ^ا:e/a"
)
ARABIC = _table(
    "ا:a أ:a إ:e آ:a ء:2 ئ:2 ؤ:2 ب:b ت:t ث:t/s/th ج:g/j ح:7/7/h خ:kh/5 د:d ذ:z/d ر:r ز:z س:s ش:sh/sh/ch ص:s ض:d ط:t "
    "ظ:z ع:3 غ:gh ف:f ق:2/k/9/q ك:k ل:l م:m ن:n ه:h ة:a و:o/ou ي:i/ee/y ى:a وا:wa يا:ya ^ال:el/el/l/al ^و:w ^ي:y"
)
SERBIAN = _table(
    "а:a б:b в:v г:g д:d ђ:đ е:e ж:ž з:z и:i ј:j к:k л:l љ:lj м:m н:n њ:nj о:o п:p р:r с:s т:t ћ:ć у:u ф:f х:h ц:c "
    "ч:č џ:dž ш:š"
)
# From ISO 15919 to what people type
_INDIC = "ā:a/a/aa ī:i/i/ee ū:u/u/oo ē:e ō:o c:ch ch:chh/ch ś:sh/s ṣ:sh/s ṁ:n m̐: r̥:ri/ru ph:f/ph v:v/w ḥ: ṛ:d/r ẏ:y "
INDIC = {
    "asm": ("bengali", _INDIC + "a:o/o/a ā:a ī:i ū:u c:s ch:s s:x/h/s ś:x/h ṣ:x/h v:b y:j ṁ:ng bh:bh/v"),
    "ben": ("bengali", _INDIC + "a:o/o/a ā:a ī:i ū:u v:b y:j ṁ:ng bh:bh/v a$:/o"),
    "ory": ("oriya", _INDIC + "ā:a ī:i ū:u v:b y:j"),
    "guj": ("gujarati", _INDIC + "a$: uṁ$:u āṁ$:a ā$:a"),
    "pan": ("gurmukhi", _INDIC + "a$: ā$:a ī$:i iā:eya/ia/ea"),
    "mar": ("devanagari", _INDIC + "a$: ā$:a ī$:i jh:z/jh"),
    "hin": ("devanagari", _INDIC + "a$: ā$:a ī$:i"),
    "nep": ("devanagari", _INDIC + "ā$:a ī:i ū:u ch:x/ch/chh v:b"),
}
_CONSONANT = "(?:[cskgz]h|[b-df-hj-np-tv-z2-9])"
VARIANTS = 3  # spellings drawn for each word
MOST_WORDS = 15_000


def without_accents(word):
    bare = "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))
    return bare.translate(
        str.maketrans({"ı": "i", "ł": "l", "đ": "d", "ɛ": "e", "ɔ": "o", "ɗ": "d", "ƙ": "k", "ɓ": "b"})
    )


def _speller(table):
    pattern = re.compile("|".join(map(re.escape, sorted(table, key=len, reverse=True))))
    return lambda word, rng: pattern.sub(lambda match: rng.choice(table[match[0]]), f"^{word}$").strip("^$")


def _with_short_vowels(word, rng):
    """Arabic script leaves them out, so guess one wherever consonants crowd."""
    crowded = rf"^{_CONSONANT}(?!h)(?={_CONSONANT})|{_CONSONANT}(?!h)(?={_CONSONANT}(?![aeiouh]))"
    return re.sub(crowded, lambda match: match[0] + rng.choice("aaaeeo"), word)


def _respelt(counts, spell):
    rng, latin = random.Random(0), Counter()
    for word, count in counts.most_common(MOST_WORDS):
        for _ in range(VARIANTS):
            latin[spell(word, rng)] += count / VARIANTS
    return latin


def by_rule(counts, table):
    spell = _speller(table)
    if table in (PERSIAN, ARABIC):
        return _respelt(counts, lambda word, rng: _with_short_vowels(spell(word.replace("\u200c", ""), rng), rng))
    return _respelt(counts, lambda word, rng: spell(without_accents(word) if table is GREEK else word, rng))


@cache
def lexicon(code):
    """Each native word's Latin spellings, from Dakshina and Aksharantar."""
    spellings = defaultdict(list)
    for path in DATA.glob(f"dakshina/{code}.lexicon.tsv.gz"):
        for native, roman, count in (line.split("\t") for line in raw_lines(path)):
            spellings[native] += [roman] * int(count)
    for path in DATA.glob(f"aksharantar/{code.replace('ory', 'ori')}.csv.gz"):
        for roman, native in (line.split(",", 1) for line in raw_lines(path)):
            spellings[native].append(roman)
    return dict(spellings)


def by_lexicon(counts, code):
    """A word that the lexicons lack is spelled by rule, where the script has rules."""
    script, rules = INDIC.get(code, (None, "a:a"))
    by_letters = _speller(_table(rules))

    def spell(word, rng):
        if word in lexicon(code):
            return rng.choice(lexicon(code)[word])
        if script is None:
            return ""
        standard = sanscript.transliterate(word.replace("ৰ", "র").replace("ৱ", "ব"), script, "iso")
        return without_accents(by_letters(standard, rng))

    return Counter({word: count for word, count in _respelt(counts, spell).items() if word.isascii() and word})
