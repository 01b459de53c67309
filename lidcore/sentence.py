"""The record that flows from reader to tagger to writer: one sentence, or many held by column."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain, pairwise
from math import isnan, nan
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from .labels import NO_LABEL, UNDETERMINED, names_a_language
from .layout import Layout

if TYPE_CHECKING:
    import numpy as np

T = TypeVar("T")

NO_SCORE = nan  # in a batch whose other sentences have scores


class Span(NamedTuple):
    """A run of one language: `text[start:end]`."""

    start: int
    end: int
    label: str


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
    layout: Layout | None = field(default=None, repr=False, compare=False)

    @property
    def offsets(self) -> list[tuple[int, int]]:
        """Each token's start and end in `text`, in code points."""
        return locate(self.tokens, self.text)

    @property
    def spans(self) -> list[Span]:
        """The runs of one language, which cover the whole text in order.

        What has no language joins the run before it, unless it opens the text or touches the next run's first
        word, as an opening quote does. A text with no language is one span of `und`.
        """
        openers = run_openers(self.labels)
        offsets = self.offsets if len(openers) > 1 else []
        starts = [0]
        for before, opener in pairwise(openers):
            last = opener - 1  # of the words that have the language before
            while self.labels[last] != self.labels[before]:
                last -= 1
            starts.append(_after_last_space(self.text, offsets[last][1], offsets[opener][0]))
        languages = [self.labels[opener] for opener in openers] or [UNDETERMINED]
        return list(map(Span, starts, [*starts[1:], len(self.text)], languages))


def run_openers(labels: Iterable[str]) -> list[int]:
    """The places of the words whose language is not that of the last word to have one."""
    openers, language = [], None
    for place, label in enumerate(labels):
        if label != language and names_a_language(label):
            openers.append(place)
            language = label
    return openers


def _after_last_space(text: str, start: int, end: int) -> int:
    """The place after the last white space in `text[start:end]`, or its end if it has none."""
    for at in range(end, start, -1):
        if text[at - 1].isspace():
            return at
    return end


def locate(tokens: Iterable[str], text: str) -> list[tuple[int, int]]:
    """Where the tokens stand in a text that holds them all, in order."""
    end = 0
    return [(start := text.index(token, end), end := start + len(token)) for token in tokens]


def unique_name(name: str, taken: Iterable[str]) -> str:
    """A source column's name, changed if it would collide with another."""
    taken = set(taken)
    while name in taken:
        name = f"source_{name}"
    return name


def with_fields(fields: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """The source's fields and then ours, with none lost to a clash of names."""
    if fields.keys() & own.keys():
        fields = {unique_name(key, [*fields, *own]) if key in own else key: fields[key] for key in fields}
    return fields | own


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class _SentenceColumns:
    """What any batch may know of its sentences: each list has an entry for each sentence."""

    sentence_labels: list[str] | None = None
    sentence_scores: list[float] | None = None
    fields: list[dict[str, Any]] | None = None  # the source table's other columns
    first: int = 0  # how many sentences came before this batch

    def label_as_field(self) -> Self:
        """The same, with each sentence's label and its score among its fields, to make room for another label."""
        if self.sentence_labels is None:
            return self
        labels = self.sentence_labels
        moved: list[dict[str, Any]] = [{} if label == NO_LABEL else {"label": label} for label in labels]
        for own, score in zip(moved, self.sentence_scores or (), strict=False):
            own.update({} if isnan(score) else {"score": score})
        fields = list(map(with_fields, self.fields or [{}] * len(labels), moved))
        return replace(self, fields=fields, sentence_labels=None, sentence_scores=None)

    def _taken(self, sentences: Sequence[int]) -> dict[str, Any]:
        names = ("texts", "sentence_labels", "sentence_scores", "fields")
        return {name: _picked(getattr(self, name), sentences) for name in names}


@dataclass(slots=True)
class RawBatch(_SentenceColumns):
    """Consecutive lines or comments that are not cut into words."""

    texts: Sequence[str]

    def __len__(self) -> int:
        return len(self.texts)

    def as_texts(self) -> Sequence[str]:
        return self.texts

    def take(self, sentences: Sequence[int]) -> RawBatch:
        """The sentences with these numbers, whole, in the order given."""
        return replace(self, **self._taken(sentences))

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
    layout: Layout | None = None

    def __len__(self) -> int:
        return len(self.lengths)

    def by_sentence(self, column: Sequence[T]) -> list[list[T]]:
        """Cut a per-word column into one list a sentence."""
        items: Any = column[:]  # a plain list slices faster than strings held in arrays
        return [items] if len(self.lengths) == 1 else cut_into(items, self.lengths)

    def as_texts(self) -> Sequence[str]:
        """Each sentence's text, or else its words joined by spaces."""
        return self.texts or list(map(" ".join, self.by_sentence(self.words)))

    def take(self, sentences: Sequence[int]) -> WordBatch:
        """The sentences with these numbers, whole, in the order given."""
        places = cut_into(range(len(self.words)), self.lengths)
        words = [place for number in sentences for place in places[number]]
        return replace(
            self,
            **self._taken(sentences),
            **{name: _picked(getattr(self, name), words) for name in ("words", "labels", "scores", "lines")},
            lengths=[self.lengths[number] for number in sentences],
            layout=self.layout and self.layout.take(sentences, words),
        )

    def sentences(self) -> Iterator[Sentence]:
        """The same data as one object a sentence. `of` is the inverse."""
        tokens = self.by_sentence(self.words)
        absent = [None] * len(tokens)
        scores = (None if part and all(map(isnan, part)) else part for part in self.by_sentence(self.scores or []))
        return map(
            Sentence,
            tokens,
            self.by_sentence(self.labels or [NO_LABEL] * len(self.words)),
            self.texts or map(" ".join, tokens),
            absent if self.scores is None else scores,
            [None if label == NO_LABEL else label for label in self.sentence_labels or ()] or absent,
            [None if isnan(score) else score for score in self.sentence_scores or ()] or absent,
            self.fields or iter(dict, None),
            self._layouts(self.layout) if self.layout else absent,
        )

    def _layouts(self, layout: Layout) -> Iterator[Layout]:
        for number, words in enumerate(cut_into(range(len(self.words)), self.lengths)):
            yield layout.take([number], words)

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> WordBatch:
        """Any sentences as a batch, with all that they hold."""
        lengths, ones = [len(sentence.tokens) for sentence in sentences], [1] * len(sentences)
        layouts = [s.layout if s.layout and s.layout.fits(len(s.tokens)) else None for s in sentences]
        return cls(
            words=list(chain.from_iterable(sentence.tokens for sentence in sentences)),
            labels=list(chain.from_iterable(sentence.labels for sentence in sentences)),
            scores=_joined([sentence.scores for sentence in sentences], lengths, NO_SCORE),
            lengths=lengths,
            texts=[sentence.text for sentence in sentences],
            sentence_labels=_joined([None if s.label is None else [s.label] for s in sentences], ones, NO_LABEL),
            sentence_scores=_joined([None if s.score is None else [s.score] for s in sentences], ones, NO_SCORE),
            fields=[sentence.fields for sentence in sentences] if any(s.fields for s in sentences) else None,
            layout=Layout.joined(layouts, ones, lengths),
        )

    @classmethod
    def joined(cls, batches: Iterable[WordBatch]) -> WordBatch:
        """Several batches as one, with all that they hold."""
        parts = list(batches)
        words, sentences = [len(part.words) for part in parts], list(map(len, parts))
        has_texts = any(part.texts is not None for part in parts)
        has_lines = all(part.lines is not None for part in parts)
        return cls(
            words=list(chain.from_iterable(part.words for part in parts)),
            labels=_joined([part.labels or None for part in parts], words, NO_LABEL),
            scores=_joined([part.scores for part in parts], words, NO_SCORE),
            lines=_joined([part.lines for part in parts], words, 0) if has_lines else None,
            lengths=list(chain.from_iterable(part.lengths for part in parts)),
            texts=list(chain.from_iterable(part.as_texts() for part in parts)) if has_texts else None,
            sentence_labels=_joined([part.sentence_labels for part in parts], sentences, NO_LABEL),
            sentence_scores=_joined([part.sentence_scores for part in parts], sentences, NO_SCORE),
            fields=_joined([part.fields for part in parts], sentences, {}),
            fits_a_line=all(part.fits_a_line for part in parts),
            layout=Layout.joined([part.layout for part in parts], sentences, words),
        )


Batch = RawBatch | WordBatch


def cut_into(items: Any, lengths: Iterable[int]) -> list[Any]:
    """A list, an array or a tensor as consecutive slices of these lengths."""
    return [items[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]


def _picked(column: Any, places: Sequence[int]) -> Any:
    return None if column is None else list(map(column[:].__getitem__, places))


def _joined(parts: Sequence[Any], sizes: Sequence[int], filler: T) -> list[T] | None:
    """The parts of a column end to end, with a filler where one is absent. None if all are."""
    if all(part is None for part in parts):
        return None
    whole = ([filler] * size if part is None else part for part, size in zip(parts, sizes, strict=True))
    return list(chain.from_iterable(whole))
