"""Choosing the output's format and its labels' spellings."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ..errors import UsageError
from ..labels import TagSet, is_known
from ..languages import main_languages
from ..sentence import NO_LABEL, WordBatch
from . import FORMATS, WORKBOOKS, Source, ending_of

_NAMED_BY_ENDING = {".jsonl": "jsonl", ".csv": "csv", ".conllu": "conllu"}


def format_named_by(path: str | os.PathLike[str]) -> str | None:
    """The format whose own ending an output's name has."""
    refuse_unwritable_ending(path)
    return _NAMED_BY_ENDING.get(ending_of(path))


def refuse_unwritable_ending(path: str | os.PathLike[str]) -> None:
    """Text under the name of a workbook or of Parquet would open in no program."""
    if (ending := ending_of(path)) in (*WORKBOOKS, ".parquet"):
        raise UsageError(f"cslid reads {ending} but does not write it; end the name after -o in .csv or .jsonl")


@dataclass(eq=False, repr=False)
class Target:
    """What the user asked of the output."""

    format: str | None = None
    tagset: str | None = None
    like: TagSet | None = None
    path: str | os.PathLike[str] = "-"

    def format_for(self, source: Source) -> str:
        """The most specific wish wins: --to, the output's name, a token file's own format; or else `tsv`."""
        named = format_named_by(self.path)
        is_token_file = isinstance(source.peek(), WordBatch) and FORMATS[source.format].writer
        own = source.format if is_token_file else None
        if own and ending_of(self.path) == FORMATS[own].ending:
            named = None
        return self.format or named or own or "tsv"

    def tagset_for(self, source: Source, remembered: TagSet | None = None) -> TagSet:
        """The most specific wish wins: --like, --tagset, the file's own spellings, a model's, the format's."""
        name = self.format_for(source)
        family = self.tagset or FORMATS[name].tagset
        own = source.tagset if name == source.format else None
        if own and own.family == "coli" and not any(map(is_known, own.spellings)) and not remembered:
            own = None  # they were no languages, but parts of speech or the like
        if self.like:
            return self.like
        if own and not self.tagset:
            return own
        if remembered and family in (None, remembered.family):
            return remembered
        return TagSet(family or "cslid")

    def conversion_tagset(self, source: Source) -> TagSet:
        """As `tagset_for`, for a file that is already labelled, whose labels can say what its languages are."""
        first, own = source.peek(), source.tagset
        if own and not (self.like or self.tagset) and (own.is_own_scheme or self.format_for(source) == source.format):
            return own  # which goes on learning the file's spellings
        tagset = self.tagset_for(source)
        labels = first.labels if isinstance(first, WordBatch) else None
        tagset = tagset.expecting(source.options.languages or main_languages(Counter(labels or ())))
        if tagset.family == "cslid" and not self.tagset:
            tagset.spellings |= {tagset.meaning(label): label for label in source.options.label_map.values()}
        return tagset


def merged_labels(sources: Iterable[Source], tagset: TagSet) -> dict[str, list[str]]:
    """The output's spellings that stand for several of the input's, which can then no longer be told apart."""
    merged: dict[str, dict[str, str]] = defaultdict(dict)
    for source in sources:
        for spelling in sorted(source.spellings_seen if source.tagset else ()):
            assert source.tagset
            label = source.tagset.meaning(source.mapped(spelling))
            if label != NO_LABEL:
                merged[tagset.spell(label)].setdefault(spelling.strip().lower(), spelling.strip())
    return {new: list(old.values()) for new, old in merged.items() if len(old) > 1}
