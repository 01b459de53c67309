"""`cslid select`: the filter and the picking, run over the inputs."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from ..errors import CslidError
from ..formats.base import field_names, listed
from ..formats.inputs import Inputs
from ..sentence import Batch, WordBatch
from ..text.lexicon import tokenized
from . import picking
from .filtering import SentenceFilter, field_values
from .matching import NO_LABELS


class Selection:
    """Each way of selecting reads the inputs, which can be done once."""

    def __init__(self, inputs: Inputs, conditions: SentenceFilter) -> None:
        self._inputs = inputs
        self._conditions = conditions
        self._unseen_fields = set(conditions.where)
        self.shortfall: str | None = None  # a remark, if fewer sentences were found than were asked for

    def qualifying(self) -> Iterator[Batch]:
        """The sentences that meet the conditions, as they arrive."""
        has_kept, batch = False, None
        for batch in self._inputs:
            words = tokenized(batch)
            if self._conditions.needs_labels and words.labels is None and words.words:
                raise self._inputs.opened[-1].error(None, NO_LABELS)
            self._unseen_fields = {name for name in self._unseen_fields if not _has_field(words, name)}
            kept = self._conditions.keeps(words)
            if kept.any():  # a writer takes its columns from its first batch, so that must not be empty
                has_kept = True
                yield batch if kept.all() else batch.take(np.flatnonzero(kept).tolist())
        if batch is not None and self._unseen_fields:
            known = listed(field_names(batch))
            remedy = f"--where takes {known}" if known else "tag --to jsonl keeps a table's fields"
            raise CslidError(f"no sentence has the field {min(self._unseen_fields)!r}; {remedy}")
        if batch is not None and not has_kept:
            yield batch.take([])  # for the header alone

    def sample(self, size: int, seed: int = 0) -> list[Batch]:
        """So many of those that qualify, at random."""
        batches = picking.random_sample(self.qualifying(), size, seed)
        if (found := sum(map(len, batches))) < size:
            self.shortfall = _found(found, size)
        return batches

    def most_unsure(self, size: int) -> list[Batch]:
        """So many of those that qualify, the most worth checking first."""
        sentences = picking.most_unsure(self._scored(), size)
        if len(sentences) < size:
            self.shortfall = f"{_found(len(sentences), size)}; near-duplicates and checked ones are left out"
        return [WordBatch.of(sentences)]

    def _scored(self) -> Iterator[WordBatch]:
        for batch in map(tokenized, self.qualifying()):
            if batch.scores is not None:
                yield batch
            elif batch.words:
                cause = "it has no scores for --unsure to go by; make it with cslid tag --scores --to jsonl"
                raise self._inputs.opened[-1].error(None, cause)


def _found(found: int, wanted: int) -> str:
    return f"found {found:,} of the {wanted:,} sentences asked for"


def _has_field(batch: WordBatch, name: str) -> bool:
    return any(value is not None for value in field_values(batch, name))
