"""Language names and codes. The bundled languages are answered here; the rest load the ISO 639 tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from .errors import UsageError

ENGLISH = "eng"
DRAVIDIAN = ("tam", "mal", "kan", "tel", "tcy")
# LinCE's lang1 and lang2
LINCE_PAIRS = (("eng", "spa"), ("eng", "hin"), ("eng", "nep"), ("arb", "arz"))
UNNAMED_PAIR = ("lang1", "lang2")

# ISO 639-3 to ISO 639-1 and name
COMMON = {
    "eng": ("en", "English"),
    "tam": ("ta", "Tamil"),
    "mal": ("ml", "Malayalam"),
    "kan": ("kn", "Kannada"),
    "tel": ("te", "Telugu"),
    "tcy": ("", "Tulu"),
    "hin": ("hi", "Hindi"),
    "nep": ("ne", "Nepali"),
    "spa": ("es", "Spanish"),
    "deu": ("de", "German"),
    "arb": ("", "Standard Arabic"),
    "arz": ("", "Egyptian Arabic"),
}
# The variety in FLORES-200 that stands for a language's everyday code
_USUAL_VARIETIES = {
    **{"ara": "arb", "aym": "ayr", "aze": "azj", "cmn": "zho", "din": "dik", "ekk": "est", "fas": "pes"},
    **{"fil": "tgl", "ful": "fuv", "kau": "knc", "kur": "kmr", "lav": "lvs", "mlg": "plt", "mon": "khk"},
    **{"msa": "zsm", "nor": "nob", "npi": "nep", "ori": "ory", "orm": "gaz", "pus": "pbt", "que": "quy"},
    **{"sqi": "als", "swa": "swh", "uzb": "uzn", "yid": "ydd"},
}
_COMMON_CODES = {key.lower(): code for code, keys in COMMON.items() for key in (code, *keys) if key}


@cache
def _codes_by_name() -> dict[str, str]:
    from iso639 import iter_langs

    # Later entries win: a main name over an alias, and a language with a two-letter code over its namesake.
    languages = sorted((lang for lang in iter_langs() if lang.pt3), key=lambda lang: bool(lang.pt1))
    codes: dict[str, str] = {}
    for major in (False, True):
        group = [lang for lang in languages if bool(lang.pt1) == major]
        codes |= {name.lower(): lang.pt3 for lang in group for name in lang.other_names()}
        codes |= {lang.name.split(" (")[0].lower(): lang.pt3 for lang in group}
    return codes | {"greek": "ell"}


@cache
def find_code(name: str) -> str | None:
    """The ISO 639-3 code for a code or an English name in any case."""
    key = name.strip().lower()
    if key in _COMMON_CODES:
        return _COMMON_CODES[key]
    from iso639 import Lang, is_language

    if is_language(key, ("pt1", "pt3", "pt2b")):
        return Lang(key).pt3 or None
    return _codes_by_name().get(key)


def parse_languages(names: str | Iterable[str] | None) -> tuple[str, ...]:
    """The codes that a `--lang` value names, in order. One language alone means "with English"."""
    codes: list[str] = []
    for name in names.split(",") if isinstance(names, str) else names or ():
        if name.strip().lower() in ("msa-ea", "msaea"):
            codes += ["arb", "arz"]
        elif all(parts := [find_code(name)]) or all(parts := [find_code(part) for part in name.split("-")]):
            codes += filter(None, parts)
        else:
            raise UsageError(
                f"unknown language {name.strip()!r}: --lang takes ISO 639 codes or English names, "
                "such as tam, ta or Tamil"
            )
    codes = list(dict.fromkeys(codes))
    return (*codes, ENGLISH) if len(codes) == 1 and codes != [ENGLISH] else tuple(codes)


@cache
def is_language(label: str) -> bool:
    """Whether a label in cslid's spelling names a language. `sym` happens to be an ISO code too."""
    if label in COMMON or label in UNNAMED_PAIR:
        return True
    if len(label) != 3 or not label.islower() or label == "sym":
        return False
    import iso639

    return iso639.is_language(label, "pt3")


@cache
def _short_code_and_name(code: str) -> tuple[str, str]:
    if code in COMMON or not is_language(code) or code in UNNAMED_PAIR:
        return COMMON.get(code, ("", code))
    from iso639 import Lang

    return Lang(code).pt1, Lang(code).name.split(" (")[0]


def shortest_code(code: str) -> str:
    return _short_code_and_name(code)[0] or code


def english_name(code: str) -> str:
    return _short_code_and_name(code)[1]


def stand_in_code(code: str) -> str:
    return _USUAL_VARIETIES.get(code, code)


def lince_pair(languages: Iterable[str]) -> tuple[str, str] | None:
    """The languages as LinCE's lang1 and lang2, if there are two."""
    codes = sorted(languages, key=lambda code: code not in (ENGLISH, "arb"))
    return (codes[0], codes[1]) if len(codes) == 2 else None


def main_languages(label_counts: Mapping[str, int]) -> tuple[str, ...]:
    """What `--lang` would be for text with these labels: its commonest language but English, and its partner."""
    for label, _ in Counter(label_counts).most_common():
        if label != ENGLISH and label not in UNNAMED_PAIR and is_language(label):
            return ("arb", "arz") if label in ("arb", "arz") else (label, ENGLISH)
    return (ENGLISH,) if ENGLISH in label_counts else ()


def split_language_prefix(spec: str) -> tuple[tuple[str, ...], str]:
    """The languages and the path in `LANG=FILE`. A plain path, even one with a `=` in it, has no languages."""
    name, equals, path = spec.partition("=")
    if not equals or "/" in name or Path(spec).exists():
        return (), spec
    return parse_languages(name), path
