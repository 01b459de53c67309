"""`cslid select`: the filter and the picking, run over the inputs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

import numpy as np

from ..errors import CslidError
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
        self.shortfall: str | None = None  # a remark, if fewer sentences were found than were asked for

    def qualifying(self) -> Iterator[Batch]:
        """The sentences that meet the conditions, as they arrive."""
        unseen_fields = set(self._conditions.where)
        known_fields: dict[str, None] | None = None
        for batch in self._inputs:
            words = tokenized(batch)
            if self._conditions.needs_labels and words.labels is None and words.words:
                raise self._inputs.opened[-1].error(None, NO_LABELS)
            if known_fields is None:
                known_fields = dict.fromkeys(chain.from_iterable(batch.fields or ()))
            unseen_fields = {name for name in unseen_fields if all(v is None for v in field_values(words, name))}
            kept = self._conditions.keeps(words)
            yield batch if kept.all() else batch.take(np.flatnonzero(kept).tolist())
        if unseen_fields and known_fields is not None:
            remedy = f"--where takes {', '.join(known_fields)}" if known_fields else "tag --to jsonl keeps a table's"
            raise CslidError(f"no sentence has the field {min(unseen_fields)!r}; {remedy}")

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
