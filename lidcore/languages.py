"""Language names and codes. Common languages are answered from our own tables; the rest load ISO 639's."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

from . import language_tables as tables
from .errors import UsageError

ENGLISH = "eng"
DRAVIDIAN = ("tam", "mal", "kan", "tel", "tcy")
# LinCE's lang1 and lang2
LINCE_PAIRS = (("eng", "spa"), ("eng", "hin"), ("eng", "nep"), ("arb", "arz"))
UNNAMED_PAIR = ("lang1", "lang2")
_NOT_LANGUAGES = frozenset(tables.NOT_LANGUAGES.split())


def _entries(table: str) -> list[list[str]]:
    return [entry.split() for entry in table.split(",")]


_LANGUAGES = _entries(tables.LANGUAGES)
_NAMES = {code: " ".join(name) for code, _, *name in _LANGUAGES}
_SHORT_CODES = {code: short for code, short, *_ in _LANGUAGES if short != "-"}
_MACROLANGUAGES = {variety: macro for macro, *varieties in _entries(tables.MACROLANGUAGES) for variety in varieties}
_USUAL_VARIETIES = {everyday: variety for everyday, variety in _entries(tables.USUAL_VARIETIES)}  # noqa: C416
_TWINS = _USUAL_VARIETIES | {variety: everyday for everyday, variety in _USUAL_VARIETIES.items()}
_MIXES = {name: codes for name, *codes in _entries(tables.MIXES)}
# Later entries win, so that a name means the language with a two-letter code rather than its namesake.
_COMMON_CODES = {
    **{name.lower(): code for code, name in _NAMES.items()},
    **{_NAMES[code].lower(): code for code in _SHORT_CODES},
    **{" ".join(name): code for *name, code in _entries(tables.EVERYDAY_NAMES)},
    **{short: code for code, short in _SHORT_CODES.items()},
    **{code: code for code in _NAMES},
}
# Old codes that `--lang` takes. As a word's label, `IN` or `PER` means something else.
_OLD_CODES = {"in": "ind", "iw": "heb", "ji": "yid", "jw": "jav", "per": "fas"}

Finder = Callable[[str], str | None]


def common_code(name: str) -> str | None:
    """The ISO 639-3 code of a common language, from a code or an English name in any letter case."""
    return _COMMON_CODES.get(name.strip().lower())


@cache
def find_code(name: str) -> str | None:
    """As `common_code`, for any language in ISO 639."""
    key = name.strip().lower()
    return common_code(key) or iso_code(key) or (None if key in _NOT_LANGUAGES else _codes_by_name().get(key))


@cache
def iso_code(code: str) -> str | None:
    """The ISO 639-3 code for a code of any part of ISO 639, in lower case: `de`, `ger` and `deu` give `deu`."""
    if len(code) not in (2, 3) or not (code.isascii() and code.isalpha()) or code in _NOT_LANGUAGES:
        return None
    if code in _COMMON_CODES or len(code) == 2:
        return _COMMON_CODES.get(code)
    import iso639

    return (iso639.Lang(code).pt3 or None) if iso639.is_language(code, ("pt3", "pt2b")) else None


@cache
def _codes_by_name() -> dict[str, str]:
    from iso639 import iter_langs

    languages = [language for language in iter_langs() if language.pt3]
    codes: dict[str, str] = {}
    # Later entries win: a main name over an alias, and a language with a two-letter code over its namesake.
    for is_major in (False, True):
        group = [language for language in languages if bool(language.pt1) == is_major]
        codes |= {name.lower(): language.pt3 for language in group for name in language.other_names()}
        codes |= {language.name.split(" (")[0].lower(): language.pt3 for language in group}
    return codes


def parse_languages(names: str | Iterable[str] | None) -> tuple[str, ...]:
    """The codes that a `--lang` value names, in order. One language alone means "with English"."""
    codes = named_languages(names)
    return (*codes, ENGLISH) if len(codes) == 1 and codes != (ENGLISH,) else codes


def named_languages(names: str | Iterable[str] | None) -> tuple[str, ...]:
    """As `parse_languages`, but with no English added."""
    codes: list[str] = []
    for name in names.split(",") if isinstance(names, str) else names or ():
        # The first try needs no ISO tables.
        found = _languages_in(name, common_code) or _languages_in(name, find_code)
        if not found:
            raise UsageError(
                f"unknown language {name.strip()!r}: --lang takes ISO 639 codes, BCP 47 tags or English names, "
                "such as tam, ta, ta-IN or Tamil"
            )
        codes += found
    return tuple(dict.fromkeys(codes))


def _languages_in(name: str, find: Finder) -> list[str]:
    """The languages in a name, a mix's name, a tag (`pt-BR`) or a list (`hi-en`); none if it is unknown."""
    name = re.sub(r"(?i)^roman(?:i[sz]ed)? |\.utf-?8$", "", name.strip())
    if mix := _MIXES.get(name.lower().replace("_", "-")):
        return mix
    if code := find(name):
        return [code]
    parts = re.split(r"\s*[-–_+/&]\s*", name)
    codes: list[str] = []
    for place, part in enumerate(parts):
        if place and _is_script_or_region(parts[place - 1], part):
            continue
        code = _OLD_CODES.get(part.lower()) or find(part)
        if code is None:
            return []
        if place == 1 and parts[0].lower() == "zh" and covers("zho", code):
            codes.clear()  # BCP 47's `zh-yue` is Cantonese alone
        codes.append(code)
    return codes


def _is_script_or_region(before: str, subtag: str) -> bool:
    """Whether a subtag qualifies the language before it. The `AR` of `es-AR` does, and the `ar` of `fr-ar` does not."""
    if subtag.title() in tables.SCRIPTS.split():
        return common_code(subtag) in (None, common_code(before))  # `en-Thai` is two languages
    if subtag.upper() not in tables.REGIONS.split():
        return len(subtag) == 3 and subtag.isdecimal()  # a part of the world, as in es-419
    is_cased_as_region = subtag.isupper() and not before.isupper()
    is_locale = f"{before}-{subtag}".lower() in tables.LOCALES.split() or before.title() in tables.SCRIPTS.split()
    return is_cased_as_region or is_locale or common_code(subtag) is None


def language_of_tag(tag: str) -> str | None:
    """The one common language in a tag such as `eng_Latn` or `pt-BR`, which some models give as labels."""
    language, *subtags = re.split("[-_]", tag)
    is_tag = all(map(_is_script_or_region, [language, *subtags], subtags))
    return common_code(language) if is_tag and len(language) <= 3 else None


def covers(asked: str, label: str) -> bool:
    """Whether someone who asks for one code is content with the other.

    A macrolanguage covers its varieties (`ara` covers `arz`, but `arz` does not cover `ara`), and everyday twins
    cover each other (`swa` and `swh`, `fil` and `tgl`).
    """
    return asked in (label, _MACROLANGUAGES.get(label), _TWINS.get(label))


def covering_code(label: str, asked: Iterable[str]) -> str | None:
    """Which of the asked codes stands for a label: itself, else its twin, else its macrolanguage."""
    asked = set(asked)
    return next((code for code in (label, _TWINS.get(label), _MACROLANGUAGES.get(label)) if code in asked), None)


def is_language(label: str) -> bool:
    """Whether a label in cslid's spelling names a language."""
    return label in UNNAMED_PAIR or (label.islower() and iso_code(label) == label)


def shortest_code(code: str) -> str:
    """The ISO 639-1 code, where there is one."""
    return _SHORT_CODES.get(code, code)


def ud_code(code: str) -> str:
    """The code that Universal Dependencies uses, which is that of the macrolanguage for its usual variety."""
    if code in ("nob", "nno"):
        return "no"
    if code == "kmr":
        return code
    return _SHORT_CODES.get(code) or _SHORT_CODES.get(_TWINS.get(code, code), code)


def english_name(code: str) -> str:
    """A language's name. Any other label stands for itself."""
    if code in _NAMES or code in UNNAMED_PAIR or not is_language(code):
        return _NAMES.get(code, code)
    from iso639 import Lang

    return Lang(code).name.split(" (")[0]


def stand_in_code(code: str) -> str:
    """The code under which FLORES-200 files a language that is asked for by its everyday code."""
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
