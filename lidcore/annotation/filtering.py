"""Which sentences qualify: the one filter behind `cslid select` and the datatrove step."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..languages import covers
from ..scoring.mixing import sentence_measures
from ..sentence import WordBatch
from ..text.ragged import owners
from .marks import truth_of

SENTENCE_LABEL = "label"  # the name by which `where` knows a whole sentence's label


@dataclass(frozen=True)
class SentenceFilter:
    """A sentence qualifies if it meets every condition, or with `invert` if it fails any."""

    languages: tuple[str, ...] = ()  # it holds a word of each
    min_cmi: float = 0.0
    min_words: int = 0
    max_words: int | None = None
    where: Mapping[str, Collection[str]] = field(default_factory=dict)  # each field has one of its values
    invert: bool = False

    @property
    def needs_labels(self) -> bool:
        """Whether any condition is about the words' labels."""
        return bool(self.languages or self.min_cmi)

    def keeps(self, batch: WordBatch) -> np.ndarray:
        """For each sentence, whether it qualifies."""
        lengths = np.array(batch.lengths, int)
        kept = lengths >= self.min_words
        if self.max_words is not None:
            kept &= lengths <= self.max_words
        for language in self.languages:
            kept &= _holds_language(batch, language)
        if self.min_cmi:
            kept &= np.array(sentence_measures(batch)["cmi"], float) >= self.min_cmi
        for name, wanted in self.where.items():
            kept &= np.array([_is_among(value, wanted) for value in field_values(batch, name)], bool)
        return ~kept if self.invert else kept


def _holds_language(batch: WordBatch, language: str) -> np.ndarray:
    labels = (batch.labels or [])[:]
    matching = {label for label in set(labels) if covers(language, label)}
    if not matching:
        return np.zeros(len(batch), bool)
    is_match = np.fromiter(map(matching.__contains__, labels), bool, len(labels))
    return np.bincount(owners(batch.lengths)[is_match], minlength=len(batch)) > 0


def field_values(batch: WordBatch, name: str) -> Iterator[Any]:
    """Each sentence's value of a field, or None. The name is in any letter case, and may be a path: `user.name`."""
    if name.lower() == SENTENCE_LABEL and batch.sentence_labels:
        return iter(batch.sentence_labels)
    return (_look_up(fields, name) for fields in batch.fields or [{}] * len(batch))


def _look_up(fields: object, name: str) -> Any:
    if not isinstance(fields, dict):
        return None
    if name in fields:
        return fields[name]
    by_lower_case = {key.lower(): value for key, value in fields.items()}
    outer, dot, inner = name.partition(".")
    if dot and name.lower() not in by_lower_case:
        return _look_up(by_lower_case.get(outer.lower()), inner)
    return by_lower_case.get(name.lower())


def _is_among(value: object, wanted: Collection[str]) -> bool:
    """Compared as typed on a command line: 12 is `12`, true is `true`, and a missing value is empty."""
    if isinstance(value, list):
        return any(_is_among(item, wanted) for item in value)
    if (truth := truth_of(value)) is not None:
        return truth in map(truth_of, wanted)
    if isinstance(value, float) and value.is_integer() and str(int(value)) in wanted:
        return True
    return ("" if value is None else str(value).strip()) in wanted
