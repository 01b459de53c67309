"""Between Indic scripts and the Latin spellings that people type: `padam`, where a standard has `paṭam`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from ..errors import UsageError, require_extra

SCRIPTS = {"tam": "tamil", "mal": "malayalam", "kan": "kannada", "tcy": "kannada", "tel": "telugu"}
SCRIPTS |= {"hin": "devanagari", "nep": "devanagari"}
_BLOCKS = {0x12: "devanagari", 0x17: "tamil", 0x18: "telugu", 0x19: "kannada", 0x1A: "malayalam"}
_CHILLUS = str.maketrans({"ൺ": "ണ്", "ൻ": "ന്", "ർ": "ര്", "ൽ": "ല്", "ൾ": "ള്", "ൿ": "ക്", "\u200c": "", "\u200d": ""})
_VOWEL = "[aāiīuūeēoō]"
Rules = Sequence[tuple[str, str]]

# From ISO 15919 to everyday spelling. Tamil writes one letter for k and g, and the library reads it as gh.
_SOUNDS: dict[str, Rules] = {
    "tamil": [
        ("gh", "k"), ("jh", "c"), ("ḍh", "ṭ"), ("dh", "t"), ("bh", "p"), ("ṁ", "m"), ("ṅk", "ng"), ("ñc", "nj"),
        ("ṇṭ", "nd"), ("mp", "mb"), ("ṟṟ", "tr"), ("ṉṟ", "ndr"), ("cc", "C"), ("ṭc", "ṭC"), ("c", "s"), ("C", "c"),
        (f"(?<={_VOWEL})k(?={_VOWEL})", "g"), (f"(?<={_VOWEL})ṭ(?={_VOWEL})", "d"), ("t+", "th"), ("thr", "tr"),
    ],
    "malayalam": [
        ("nṟ", "nṭ"), ("ṟṟ", "ṭṭ"), ("ṇṭ", "nd"), (f"(?<={_VOWEL})ṭ(?={_VOWEL})", "d"), ("ṅṅ", "ng"), ("ññ", "nj"),
        ("ñc", "nc"), ("ñ", "nj"), ("mp", "mb"), ("t+h?", "th"), ("ph", "f"),
    ],
    "kannada": [("t(?![th])", "th")],
    "telugu": [],
    "devanagari": [(f"(?<=..)(?<!{_VOWEL})a$", ""), ("ā$", "a")],
}  # fmt: skip
_EVERYDAY: Rules = [
    ("ṁ(?=[pbmvś]|$)", "m"), ("ṁ|m̐", "n"), ("c+h?", "ch"), ("[śṣ]", "sh"), ("ḻ", "zh"), ("r̥", "ru"),
    (r"ā(?=\w)", "aa"), (r"ī(?=\w)", "ee"), (r"ū(?=\w)", "oo"),
]  # fmt: skip
# From everyday spelling to ISO 15919. What Latin letters leave open, such as vowel length, stays short.
_TO_STANDARD: Rules = [
    (r"(.)\1\1+", r"\1\1"), ("aa", "ā"), ("ee|ii", "ī"), ("oo|uu", "ū"), ("zh", "ḻ"), ("sh", "ṣ"), ("c(?!h)|ck|q", "k"),
    ("ch", "c"), ("tt(?!h)", "ṭṭ"), ("th", "t"), ("dh", "D"), ("w", "v"), ("x", "ks"), ("z", "j"), ("f", "ph"),
    ("(?<=[^aeiouy])y$", "i"),
]  # fmt: skip
_TO_SCRIPT: dict[str, Rules] = {
    "tamil": [("nd", "ṇṭ"), ("d", "ṭ"), ("ng", "ṅk"), ("nj", "ñc"), ("s(?=[aāiīuūeo])", "c"), ("(?<=.)n(?![tD])", "ṉ")],
    "malayalam": [("nd", "ṇṭ"), ("d", "ṭ"), ("ng", "ṅṅ"), ("nj", "ññ"), ("m$", "ṁ")],
}
_NASAL_DOT: Rules = [("n(?=[kgcjṭtdD])|m(?=[pb]|$)", "ṁ")]


def _rewritten(text: str, *rule_sets: Rules) -> str:
    for rules in rule_sets:
        for pattern, replacement in rules:
            text = re.sub(pattern, replacement, text)
    return text


def _transliterated(text: str, source: str, target: str) -> str:
    require_extra("train", "transliteration", "indic_transliteration")
    from indic_transliteration import sanscript

    return sanscript.transliterate(text, source, target)


def script_of(word: str) -> str | None:
    return next(filter(None, (_BLOCKS.get(ord(character) >> 7) for character in word)), None)


@lru_cache(maxsize=200_000)
def romanised(word: str) -> str:
    """A word in an Indic script as people would type it. Any other word stays as it is."""
    if not (script := script_of(word)):
        return word
    standard = _transliterated(unicodedata.normalize("NFC", word).translate(_CHILLUS), script, "iso")
    spelled = unicodedata.normalize("NFD", _rewritten(standard, _SOUNDS[script], _EVERYDAY))
    return spelled.encode("ascii", "ignore").decode() or word


@lru_cache(maxsize=200_000)
def in_script(word: str, script: str) -> str:
    """A word of Latin letters in an Indic script. Any other word stays as it is."""
    if not (word.isascii() and word.isalpha()):
        return word
    standard = _rewritten(word.lower(), _TO_STANDARD, _TO_SCRIPT.get(script, _NASAL_DOT), [("D", "d")])
    if script == "devanagari":  # its e and o are always long, and a last consonant keeps its vowel sign off
        standard = _rewritten(standard, [("e", "ē"), ("o", "ō"), ("a$", "ā"), (f"(?<!{_VOWEL}|ṁ)$", "a")])
    return _transliterated(standard, "iso", script)


def other_script(words: list[str], labels: Sequence[str] | None, language: str) -> list[str]:
    """A sentence with any native script in Latin letters; or a Latin one in its language's script, bar English."""
    if any(map(script_of, words)):
        return list(map(romanised, words))
    if language not in SCRIPTS:
        raise UsageError(f"transliteration needs one of {', '.join(SCRIPTS)}: name the text's language with --lang")
    return [
        word if label in ("eng", "sym") else in_script(word, SCRIPTS.get(label, SCRIPTS[language]))
        for word, label in zip(words, labels or [language] * len(words), strict=True)
    ]
