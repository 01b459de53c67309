"""The record that flows from reader to tagger to writer: one sentence, or many held by column."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import numpy as np

T = TypeVar("T")

NO_LABEL = "_"


@dataclass(slots=True)
class Sentence:
    """One comment or sentence. `labels` and `scores` run parallel to `tokens`."""

    tokens: list[str]
    labels: list[str]
    text: str
    scores: list[float] | None = None
    label: str | None = None  # of the whole sentence
    score: float | None = None
    fields: dict[str, Any] = field(default_factory=dict)

    @property
    def offsets(self) -> list[tuple[int, int]]:
        """Each token's start and end in `text`, in code points."""
        return locate(self.tokens, self.text)


def locate(tokens: Iterable[str], text: str) -> list[tuple[int, int]]:
    """Where the tokens stand in a text that holds them all, in order."""
    end = 0
    return [(start := text.index(token, end), end := start + len(token)) for token in tokens]


@dataclass(slots=True, kw_only=True)
class _SentenceColumns:
    """What any batch may know of its sentences: each list has an entry for each sentence."""

    sentence_labels: list[str] | None = None
    sentence_scores: list[float] | None = None
    fields: list[dict[str, Any]] | None = None  # the source table's other columns
    first: int = 0  # how many sentences came before this batch


@dataclass(slots=True)
class RawBatch(_SentenceColumns):
    """Consecutive lines or comments that are not cut into words."""

    texts: Sequence[str]

    def __len__(self) -> int:
        return len(self.texts)

    def as_texts(self) -> Sequence[str]:
        return self.texts

    def with_words(self, words: Sequence[str], lengths: list[int]) -> WordBatch:
        """The same sentences, as the tokenizer has cut them."""
        return WordBatch(
            words,
            lengths=lengths,
            texts=self.texts,
            fits_a_line=True,
            sentence_labels=self.sentence_labels,
            sentence_scores=self.sentence_scores,
            fields=self.fields,
            first=self.first,
        )


@dataclass(slots=True)
class WordBatch(_SentenceColumns):
    """Consecutive sentences held by column, since an object for each word or sentence is what costs time.

    Labels are always in cslid's spellings: readers and writers translate at the edges.
    """

    # One entry a word
    words: Sequence[str] = field(default_factory=list)
    labels: Sequence[str] | None = None
    scores: list[float] | None = None
    lines: Sequence[int] | np.ndarray | None = None  # the file's line numbers
    # One entry a sentence
    lengths: list[int] = field(default_factory=list)
    texts: Sequence[str] | None = None
    # Where it came from
    fits_a_line: bool = False  # no word holds a tab or a line break, so writers need not check
    layout: object = None  # what the reader kept so that its own writer can restore the file

    def __len__(self) -> int:
        return len(self.lengths)

    def by_sentence(self, column: Sequence[T]) -> list[list[T]]:
        """Cut a per-word column into one list a sentence."""
        items: Any = column[:]  # a plain list slices faster than strings held in arrays
        return cut_into(items, self.lengths)

    def as_texts(self) -> Sequence[str]:
        """Each sentence's text, or else its words joined by spaces."""
        return self.texts or list(map(" ".join, self.by_sentence(self.words)))

    def sentences(self) -> Iterator[Sentence]:
        """The same data as one object a sentence."""
        tokens = self.by_sentence(self.words)
        absent = [None] * len(tokens)
        return map(
            Sentence,
            tokens,
            self.by_sentence(self.labels or [NO_LABEL] * len(self.words)),
            self.texts or map(" ".join, tokens),
            absent if self.scores is None else self.by_sentence(self.scores),
            self.sentence_labels or absent,
            self.sentence_scores or absent,
            self.fields or iter(dict, None),
        )

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> WordBatch:
        """Some sentences as a batch, without their scores."""
        labelled = any(sentence.label is not None for sentence in sentences)
        return cls(
            fields=[sentence.fields for sentence in sentences] if any(s.fields for s in sentences) else None,
            words=list(chain.from_iterable(sentence.tokens for sentence in sentences)),
            labels=list(chain.from_iterable(sentence.labels for sentence in sentences)),
            lengths=[len(sentence.tokens) for sentence in sentences],
            texts=[sentence.text for sentence in sentences],
            sentence_labels=[sentence.label or NO_LABEL for sentence in sentences] if labelled else None,
        )


Batch = RawBatch | WordBatch


def cut_into(items: Any, lengths: Iterable[int]) -> list[Any]:
    """A list, an array or a tensor as consecutive slices of these lengths."""
    return [items[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]
