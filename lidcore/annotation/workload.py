"""The file under review: its sentences, which of them need a person, and the labels to choose from."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Sequence
from itertools import accumulate

from ..formats import Source
from ..labels import NON_LANGUAGES, TagSet
from ..languages import ENGLISH, is_language
from ..sentence import Sentence
from .marks import DISPUTED, UNDECIDED, disputes_in
from .matching import Words, labelled_batches


class Workload:
    """A whole input, held as batches: making an object of every sentence would delay the first screen."""

    def __init__(self, source: Source, every_sentence: bool = False) -> None:
        self.source = source
        self.batches = list(labelled_batches(source))
        if not any(batch.words for batch in self.batches):
            raise source.error(None, "it holds no sentence to review")
        self.starts = list(accumulate(map(len, self.batches), initial=0))  # each batch's first sentence
        self.tagset = source.tagset or TagSet()
        self._label_counts: Counter[str] = Counter()
        for batch in self.batches:
            self._label_counts.update(batch.labels or ())

        has_disputes = DISPUTED in self._label_counts
        is_undisputed_merge = any(batch.fields[0].get(DISPUTED) in ([], "[]") for batch in self.batches if batch.fields)
        self.only_disputes = (has_disputes or is_undisputed_merge) and not every_sentence
        self.stops = self._sentences_with_disputes() if self.only_disputes else self._sentences_with_words()

    def __len__(self) -> int:
        return self.starts[-1]

    def _sentences_with_words(self) -> list[int]:
        lengths = (length for batch in self.batches for length in batch.lengths)
        return [number for number, length in enumerate(lengths) if length]

    def _sentences_with_disputes(self) -> list[int]:
        labels = (own for batch in self.batches for own in batch.by_sentence(batch.labels or []))
        return [number for number, own in enumerate(labels) if DISPUTED in own]

    def batch_of(self, number: int) -> int:
        """Which batch holds the sentence with this number."""
        return bisect_right(self.starts, number) - 1

    def sentence(self, number: int) -> Sentence:
        """The sentence with this number, as the input has it."""
        index = self.batch_of(number)
        return next(self.batches[index].take([number - self.starts[index]]).sentences())

    def sentences_among(self, wanted: Container[Words]) -> dict[int, Sentence]:
        """The sentences that have any of these sequences of words, by number."""
        found: dict[int, Sentence] = {}
        for start, batch in zip(self.starts, self.batches, strict=False):
            hits = [index for index, words in enumerate(batch.by_sentence(batch.words)) if tuple(words) in wanted]
            if hits:
                found.update(zip((start + index for index in hits), batch.take(hits).sentences(), strict=True))
        return found

    def label_choices(self, extra: Sequence[str] = ()) -> list[str]:
        """The labels of `--lang`, of `extra` and of the file, and the rest of its tag set.

        English comes second, so that the first two keys mean the same from one batch to the next.
        """
        named = [*self.source.options.languages, *map(self.tagset.meaning, extra)]
        in_file = [label for label, _ in self._label_counts.most_common() if label not in UNDECIDED]
        for batch in self.batches if self.only_disputes else ():  # a label may be in disputes only
            disputes = (dispute for fields in batch.fields or () for dispute in disputes_in(fields).values())
            in_file += [self.tagset.meaning(label) for votes in disputes for label in votes.values()]
        labels = list(dict.fromkeys([*named, *in_file, *NON_LANGUAGES]))
        labels.sort(key=lambda label: not is_language(label))
        if ENGLISH in labels and is_language(labels[1]):
            labels.remove(ENGLISH)
            labels.insert(1, ENGLISH)
        # A closed tag set has one spelling for several of cslid's labels: keep the one that it reads back as.
        by_spelling: dict[str, str] = {}
        for label in labels:
            spelling = self.tagset.spell(label)
            if spelling not in by_spelling or self.tagset.meaning(spelling) == label:
                by_spelling[spelling] = label
        return list(by_spelling.values())
