"""Putting checked sentences back into the corpus that they came from."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from ..errors import CslidError
from ..formats import Source
from ..sentence import NO_LABEL, Batch, Sentence, WordBatch
from ..text.lexicon import tokenized
from ..text.ragged import starts_of
from .marks import CHECKED, DISPUTED, UNDECIDED, is_unchecked, without_marks
from .matching import Words, fingerprint, labelled_batches, refuse_unnamed_beside_named


def with_checked_labels(batch: WordBatch, checked: Mapping[int, Sequence[str]]) -> WordBatch:
    """The batch with a person's labels for some sentences, by their number in it.

    Such a label's score is 1. Where the person gave none, the old label stays.
    """
    labels = list(batch.labels or [NO_LABEL] * len(batch.words))
    scores = None if batch.scores is None else list(batch.scores)
    fields = [own | {CHECKED: own.get(CHECKED, False)} for own in batch.fields or [{}] * len(batch)]
    starts = starts_of(batch.lengths).tolist()
    for number, new_labels in checked.items():
        for place, label in enumerate(new_labels, starts[number]):
            if label not in UNDECIDED:
                labels[place] = label
                if scores is not None:
                    scores[place] = 1.0
        if DISPUTED not in new_labels:
            fields[number] = without_marks(fields[number]) | {CHECKED: True}
    return replace(batch, labels=labels, scores=scores, fields=fields)


class Corrections:
    """The sentences of some checked files. Each corrects every sentence of a corpus that has the same words."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self._names: list[str] = []
        self._versions: dict[Words, list[Sentence]] = {}
        for source in sources:
            self._names.append(source.name)
            own: dict[Words, list[Sentence]] = defaultdict(list)
            for batch in labelled_batches(source):
                for sentence in batch.sentences():
                    if set(sentence.labels) - {NO_LABEL} and not is_unchecked(sentence):
                        own[tuple(sentence.tokens)].append(sentence)
            self._versions |= own  # a later file wins
        self._uses: Counter[Words] = Counter()
        self._changed_labels = 0

    def apply(self, batch: Batch) -> WordBatch:
        """The batch with its checked sentences' labels."""
        batch = tokenized(batch)
        checked = {}
        for number, sentence in enumerate(batch.sentences()):
            if (words := tuple(sentence.tokens)) in self._versions:
                checked[number] = self._version_for(sentence, words).labels
                pairs = zip(checked[number], sentence.labels, strict=True)
                self._changed_labels += sum(new not in (old, *UNDECIDED) for new, old in pairs)
                self._uses[words] += 1
        if checked:
            refuse_unnamed_beside_named(batch.labels or (), chain.from_iterable(checked.values()))
        return with_checked_labels(batch, checked)

    def _version_for(self, sentence: Sentence, words: Words) -> Sentence:
        """Copies may have been labelled differently: take the one with the same fields, or else go in order."""
        versions = self._versions[words]
        next_in_order = versions[min(self._uses[words], len(versions) - 1)]
        if len(versions) == 1 or not sentence.fields:
            return next_in_order
        own = fingerprint(sentence.fields)
        return next((other for other in (next_in_order, *versions) if fingerprint(other.fields) == own), next_in_order)

    def checked_against(self, corpus: Iterable[Batch]) -> Iterator[Batch]:
        """The corpus's batches, for `apply`; and at their end an error if the corrections fitted none."""
        yield from corpus
        if self._versions and not self._uses:
            raise CslidError(
                f"{', '.join(self._names)}: none of its sentences is in the corpus, word for word; "
                "give --corrections sentences that were selected from it"
            )

    def summary(self) -> str:
        """What `apply` has done so far, and which checked sentences have found no place."""
        done = f"checked sentences put back: {self._uses.total():,}; labels changed: {self._changed_labels:,}"
        strays = [versions[0].text for words, versions in self._versions.items() if words not in self._uses]
        return f"{done}; not in the corpus: {len(strays):,}, such as {strays[0][:60]!r}" if strays else done
