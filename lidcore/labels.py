"""Tag sets: how files spell labels. Inside cslid a label always has cslid's spelling."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from .errors import CslidError
from .language_tables import DOUBTFUL_CODES
from .languages import (
    DRAVIDIAN,
    ENGLISH,
    LINCE_PAIRS,
    UNNAMED_PAIR,
    common_code,
    covering_code,
    is_language,
    iso_code,
    language_of_tag,
    lince_pair,
    shortest_code,
)
from .text.tokenizer import NUMBER, WORD, kind_of

NO_LABEL = "_"
UNDETERMINED = "und"  # the language of a line or a span that has none
TAGSETS = ("cslid", "coli", "lince")
NON_LANGUAGES = ("mixed", "name", "location", "number", "sym", "foreign", "ambiguous", "other")

_LINCE = {"mixed": "mixed", "name": "ne", "sym": "other", "foreign": "fw", "ambiguous": "ambiguous", "other": "unk"}
_COLI_LANGUAGES = {"eng": "EN", "tam": "TM", "mal": "MAL", "kan": "KAN", "tel": "TL", "tcy": "TULU"}
_COLI = {label: label.upper() for label in ("mixed", "name", "location", "number", "sym", "other")}
# LinCE's POS files and CMTET have one label for whatever is in neither language.
_CATCH_ALLS = ("rest", "univ")

# The standards' spellings, in lower case. Only LinCE's `other`, `lang1` and `lang2` depend on the tag set.
_MEANINGS = {
    **{spelling.lower(): label for label, spelling in (_LINCE | _COLI_LANGUAGES).items()},
    **{label: label for label in NON_LANGUAGES + UNNAMED_PAIR},
    **dict.fromkeys(("tmen", "en-kn", "kn-en", "en-tm", "tm-en"), "mixed"),
    **dict.fromkeys(("symbol", *_CATCH_ALLS), "sym"),
    "place": "location",
    "disputed": "disputed",  # what `agree --merge` gives a word that has no majority
    "": NO_LABEL,
}
# ISO 639 codes that files use for something else: CoLI's Telugu, LinCE's named entity, and two for an empty cell.
# They name their own language only if it is among the languages of the text.
_CLASHES = {"tl": "tgl", "ne": "nep", "na": "nau", "nan": "nan"}

# What stands in for a label that a tag set lacks, best first
_STAND_INS = {
    "number": ("sym", "other"),
    "location": ("name", "ambiguous", "other"),
    "name": ("ambiguous", "other"),
    "sym": ("other",),
    "foreign": ("other",),
    "ambiguous": ("other",),
}


def label_key(spelling: str) -> str:
    """A label as typed, without the letter case, padding, full stop or wide letters that do not change it."""
    key = normalize("NFKC", spelling).strip().lower()
    return key.removesuffix(".") or key


def is_known(spelling: str) -> bool:
    """Whether this is a standard's label, or a common language's code or name.

    Rare languages' codes do not count, since most words of three letters are one.
    """
    key = label_key(spelling)
    return key in _MEANINGS or (key not in _CLASHES and common_code(key) is not None)


def _usual_meaning(spelling: str) -> str:
    """The cslid label for a spelling, whatever file it is in. An unknown label passes through."""
    key = label_key(spelling)
    if key in _MEANINGS or key in _CLASHES:
        return _MEANINGS.get(key, spelling)
    return common_code(key) or iso_code(key) or language_of_tag(spelling) or spelling


@lru_cache(maxsize=4096)
def names_a_language(spelling: str) -> bool:
    """Whether a label is a language in any known spelling: `tam`, `ta`, `TM` or `lang2`."""
    return is_language(_usual_meaning(spelling))


def _is_own_scheme(counts: Mapping[str, int], languages: Sequence[str]) -> bool:
    """Whether labels, given with their counts, are no language tag set, though a few may look like ISO 639 codes.

    One sure language makes them a tag set. So do common languages' codes on over a third of the words that tell.
    """
    coded = strange = 0
    for spelling, count in counts.items():
        key, label = label_key(spelling), _usual_meaning(spelling)
        if covering_code(_CLASHES.get(key, label), languages) or covering_code(label, [ENGLISH, *languages]):
            return False
        if key == NO_LABEL or (is_known(key) and not is_language(label)):
            continue
        if is_language(label) and len(key) > 3:  # a name or a tag, such as `Tamil`, `pt-BR` or `lang1`
            return False
        if is_known(key) and (key not in DOUBTFUL_CODES.split() or spelling == label):
            coded += count
        else:
            strange += count
    return strange > 0 and strange >= 2 * coded


def label_by_form(word: str) -> str | None:
    """`number` or `sym` for what is no word of any language."""
    return {WORD: None, NUMBER: "number"}.get(kind_of(word), "sym")


class Memo(dict[Any, Any]):
    """A function's results as a dict, so that `map(memo.__getitem__, ...)` runs at C speed."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __missing__(self, key: Any) -> Any:
        self[key] = self._function(key)
        return self[key]

    def map(self, keys: Iterable[Any]) -> list[Any]:
        """The result for each key."""
        return list(map(self.__getitem__, keys))


@dataclass
class TagSet:
    """The labels of one file or standard.

    The family `cslid` holds any label. `lince` and `coli` are closed: a label they lack gets a stand-in.
    `coli` also covers every file that has spellings of its own.
    """

    family: str = "cslid"
    spellings: dict[str, str] = field(default_factory=dict)  # the file's, by cslid's or LinCE's; reading adds to it
    languages: tuple[str, ...] = ()  # those of the text, where known
    table: dict[str, str] = field(default_factory=dict)  # spellings whose meaning is given, not looked up
    is_own_scheme: bool = False  # such as parts of speech: no label is translated

    @classmethod
    def detect(cls, spellings: Iterable[str], languages: Sequence[str] = (), default: str = "cslid") -> TagSet:
        """The tag set that some labels of a file belong to."""
        counts = Counter(spellings)
        if _is_own_scheme(counts, languages):
            return cls(languages=tuple(languages), is_own_scheme=True)
        seen = [spelling for spelling, _ in counts.most_common()]
        keys = set(map(label_key, seen)) - {"", NO_LABEL}
        only_lince = keys <= set(_LINCE.values()) and (default == "lince" or keys & {"fw", "unk"})
        if keys & set(UNNAMED_PAIR) or only_lince:
            family = "lince"
        elif not keys:
            family = default
        else:
            same = all(_usual_meaning(label) == label for label in map(str.strip, seen) if label)
            family = "cslid" if same else "coli"
        tagset = cls(family, languages=tuple(languages))
        tagset.read(sorted(seen, key=lambda spelling: label_key(spelling) in _CLASHES))  # the others bear on a clash
        return tagset

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> TagSet:
        """The inverse of `to_json`."""
        return cls(content["family"], dict(content["spellings"]), tuple(content["languages"]))

    def to_json(self) -> dict[str, Any]:
        """As a model's manifest stores it."""
        return {"family": self.family, "spellings": self.spellings, "languages": list(self.languages)}

    def expecting(self, languages: Sequence[str]) -> TagSet:
        """A copy for text in these languages, unless it knows its own."""
        return replace(self, spellings=dict(self.spellings), languages=self.languages or tuple(languages))

    def meaning(self, spelling: str) -> str:
        """The cslid label for one of the file's. An unknown label passes through."""
        spelling = spelling.strip()
        if self.is_own_scheme:
            return spelling or NO_LABEL
        key = label_key(spelling)
        label = self.table.get(spelling) or self._expected_language(key) or _usual_meaning(spelling)
        if self.family == "lince" and key in (*UNNAMED_PAIR, *_LINCE.values()):
            self.spellings.setdefault(key, spelling)
        if self.family == "lince" and key == "other":
            label = "sym"
        elif label in UNNAMED_PAIR:
            if pair := lince_pair(self.languages):
                label = pair[UNNAMED_PAIR.index(label)]
        elif label != NO_LABEL and self.family == "coli":
            self.spellings.setdefault(label, spelling)
        return label

    def _expected_language(self, key: str) -> str | None:
        """The language of the text that a short code stands for, as `ar` does for `arb`, or `tl` for `tgl`."""
        code = _CLASHES.get(key) or (iso_code(key) if len(key) == 2 else None)
        expected = code and covering_code(code, self.languages)
        if expected and key in _CLASHES:
            is_spelled_otherwise = self.family == "lince" or label_key(self.spellings.get(expected, key)) != key
            return None if is_spelled_otherwise else expected
        return expected if expected and shortest_code(expected) in (key, expected) else None

    def read(self, spellings: Iterable[str], words: Sequence[str] = ()) -> list[str]:
        """The cslid labels. Where one label covers symbols and numbers, the words tell them apart."""
        labels = Memo(self.meaning).map(spellings)
        if words and (self.family == "lince" or self._catch_all()):
            symbol = Memo(lambda word: "number" if word[:1].isdigit() and kind_of(word) == NUMBER else "sym")
            labels = [symbol[w] if label == "sym" else label for w, label in zip(words, labels, strict=True)]
        return labels

    def spell(self, label: str) -> str:
        """The file's spelling of a cslid label, or of its stand-in."""
        if label in UNNAMED_PAIR and self.family != "lince":
            raise CslidError(f"nothing says which language {label} is: add --lang, or keep it with --tagset lince")
        if self.family == "cslid" or not (label in NON_LANGUAGES or is_language(label)):
            return self.spellings.get(label, label)
        if self.family == "lince":
            standard = self._spell_lince(label)
            return self.spellings.get(standard, standard)
        return self._spell_coli(label)

    def write(self, labels: Iterable[str]) -> list[str]:
        """Each label as `spell` gives it."""
        return Memo(self.spell).map(labels)

    def _spell_lince(self, label: str) -> str:
        if label in UNNAMED_PAIR:
            return label
        if not is_language(label):
            return _LINCE.get(label) or _LINCE[_STAND_INS[label][0]]
        pair = lince_pair(self.languages)
        if label == "hin" and pair == (ENGLISH, "nep"):
            return _LINCE["sym"]  # as that corpus does
        label = covering_code(label, self.languages) or label
        for lang1, lang2 in [pair] if pair else LINCE_PAIRS:
            if label in (lang1, lang2):
                return UNNAMED_PAIR[label == lang2]
        return "lang2" if label in self.languages else _LINCE["foreign"]

    def _spell_coli(self, label: str) -> str:
        own = self.spellings
        if label in own:
            return own[label]
        if is_language(label):
            hosts = self.languages or [code for code in own if code != ENGLISH and is_language(code)]
            if code := covering_code(label, [ENGLISH, *(hosts or DRAVIDIAN)]):
                return own.get(covering_code(code, own) or code) or self._new_language(code)
            label = "foreign"
        choices = (label, *_STAND_INS.get(label, ()))
        found = next((own[choice] for choice in choices if choice in own), self._catch_all())
        return found or self._styled(next(_COLI[choice] for choice in choices if choice in _COLI))

    def _new_language(self, code: str) -> str:
        """How the file would spell a language that it lacks: as CoLI does, unless it uses two-letter codes."""
        own = {label: label_key(spelling) for label, spelling in self.spellings.items() if is_language(label)}
        uses_short_codes = all(key == shortest_code(label) for label, key in own.items()) and own.keys() - {ENGLISH}
        return self._styled(shortest_code(code) if uses_short_codes else _COLI_LANGUAGES.get(code, code))

    def _catch_all(self) -> str | None:
        """The file's one label for whatever has no language, if it has such a label."""
        symbol = self.spellings.get("sym", "")
        return symbol if symbol.lower() in _CATCH_ALLS or self.table.get(symbol) == "sym" else None

    def _styled(self, spelling: str) -> str:
        """A standard spelling in the letter case that most of the file's labels have."""
        styles = (str.upper, str.lower, str.title)
        return max(styles, key=lambda style: sum(style(own) == own for own in self.spellings.values()))(spelling)
