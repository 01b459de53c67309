"""The record that flows from reader to tagger to writer: one sentence, or many held by column."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise
from typing import Any, TypeVar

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


@dataclass(slots=True)
class Batch:
    """Consecutive sentences held by column, since an object per word or sentence is what costs time.

    Raw text arrives with `texts` alone; the tokenizer or a tagger fills in `words` and `lengths`.
    Labels are always in cslid's spellings: readers and writers translate at the edges.
    """

    # One entry a word
    words: Sequence[str] = field(default_factory=list)
    labels: Sequence[str] | None = None
    scores: list[float] | None = None
    lines: Any = None  # the file's line numbers
    # One entry a sentence
    lengths: list[int] = field(default_factory=list)
    texts: Sequence[str] | None = None
    sentence_labels: list[str] | None = None
    sentence_scores: list[float] | None = None
    fields: list[dict[str, Any]] | None = None  # the source table's other columns
    # Where it came from
    first: int = 0  # how many sentences came before this batch
    fits_a_line: bool = False  # no word holds a tab or a line break, so writers need not check
    layout: Any = None  # what the reader kept so that its own writer can restore the file

    @property
    def is_raw(self) -> bool:
        """Whether the texts have yet to be cut into words."""
        return bool(self.texts) and not self.lengths

    def __len__(self) -> int:
        return len(self.lengths or self.texts or ())

    def by_sentence(self, column: Sequence[T]) -> list[list[T]]:
        """Cut a per-word column into one list a sentence."""
        items: Any = column[:]  # a plain list slices faster than strings held in arrays
        return [items[start:end] for start, end in pairwise(accumulate(self.lengths, initial=0))]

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
    def of(cls, sentences: Sequence[Sentence]) -> Batch:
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
