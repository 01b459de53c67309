"""From texts with labelled stretches, as `spans`, `doccano` and `label-studio` hold them, to labelled words."""

from __future__ import annotations

from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from ..labels import Memo, label_by_form
from ..sentence import NO_LABEL, RawBatch, WordBatch
from ..text import ragged
from ..text.lexicon import tokenized
from ..text.strings import Coded
from .base import Source
from .json_comments import Record
from .offsets import word_offsets

Stretch = tuple[int, int, str]  # start, end and label; a plain tuple is made several times as fast as a `Span`


class SpannedText(NamedTuple):
    """A record with a `text`, whose other entries are its fields, and the labelled stretches of that text."""

    line: int
    record: Record
    spans: list[Stretch]


def spanned_batch(source: Source, entries: list[SpannedText]) -> WordBatch:
    """The texts' words. One that no span touches has no label, and one whose parts have different labels is `mixed`."""
    texts = [_pop_text(source, entry) for entry in entries]
    records = [entry.record for entry in entries]
    sentences = list(map(_pop_words, records, texts))
    if uncut := [number for number, words in enumerate(sentences) if words is None]:
        cut = tokenized(RawBatch([texts[number] for number in uncut]))
        for number, words in zip(uncut, cut.by_sentence(cut.words), strict=True):
            sentences[number] = words
    for record in records:
        if "source_label" in record and "label" not in record:  # as the writer renamed it
            record["label"] = record.pop("source_label")
    batch = WordBatch(
        [word for words in sentences for word in words or ()],
        lengths=[len(words or ()) for words in sentences],
        texts=texts,
        fields=records if any(records) else None,
    )
    batch.lines = np.repeat([entry.line for entry in entries], batch.lengths)
    batch.labels = source.translate(_labels(source, entries, batch), batch.words)
    return batch


def _pop_text(source: Source, entry: SpannedText) -> str:
    text = entry.record.pop("text", None)
    if not isinstance(text, str):
        raise source.error(entry.line, "no field 'text'; mend it, or name the field with --column")
    return text


def _pop_words(record: Record, text: str) -> list[str] | None:
    """The words as they were cut when cslid wrote the file, if their offsets still fit the text."""
    try:
        words = [text[start:end] for start, end in record["offsets"]]
    except (KeyError, TypeError, ValueError):
        return None
    edges = [0, *chain.from_iterable(record.pop("offsets")), len(text)]
    if None in edges or edges != sorted(edges):
        return None
    return words if "".join("".join(words).split()) == "".join(text.split()) else None


def _labels(source: Source, entries: list[SpannedText], batch: WordBatch) -> list[str]:
    """Each word's label. Punctuation or a number keeps its own within a longer stretch of some language."""
    parts: list[Any] = list(chain.from_iterable(chain.from_iterable(entry.spans for entry in entries)))
    if not (parts and batch.words):
        return [NO_LABEL] * len(batch.words)
    text_sizes = np.array(list(map(len, batch.as_texts())))
    span_starts, span_sizes = _places(source, entries, np.array(parts[0::3]), np.array(parts[1::3]), text_sizes)
    labels = Coded.of(parts[2::3])
    owner_of = _owners(span_starts, span_sizes, text_sizes.sum() + 1)  # the last word ends within it
    _refuse_two_labels(source, entries, span_starts, span_sizes, labels.ids)

    edges = word_offsets(batch) + np.repeat(ragged.starts_of(text_sizes), batch.lengths)[:, None]

    def over_each_word(extreme: np.ufunc, by_span: np.ndarray, uncovered: int) -> np.ndarray:
        """The least or the greatest value among the spans that own a word's characters."""
        by_character = np.append(by_span, uncovered).astype(np.int32).take(owner_of)
        return extreme.reduceat(by_character, edges.ravel())[::2]

    unlabelled, mixed = len(labels.table), len(labels.table) + 1
    numbers = over_each_word(np.minimum, labels.ids, unlabelled)
    numbers[numbers < over_each_word(np.maximum, labels.ids, -1)] = mixed
    in_longer_span = over_each_word(np.maximum, span_sizes, 0) > edges[:, 1] - edges[:, 0]
    found = Coded.among([*labels.table, NO_LABEL, "mixed"], numbers).listed
    by_form = Memo(label_by_form)
    for at in np.flatnonzero(in_longer_span).tolist():
        found[at] = by_form[batch.words[at]] or found[at]
    return found


def _places(
    source: Source, entries: list[SpannedText], starts: np.ndarray, ends: np.ndarray, text_sizes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each span's start in the texts laid end to end, and its size."""
    text_of = ragged.owners([len(entry.spans) for entry in entries])
    if len(outside := np.flatnonzero((starts < 0) | (ends < starts) | (ends > text_sizes[text_of]))):
        at = outside[0]
        cause = f"the span {starts[at]} to {ends[at]} lies outside the text; mend it"
        raise source.error(entries[text_of[at]].line, cause)
    return starts + ragged.starts_of(text_sizes)[text_of], ends - starts


def _owners(starts: np.ndarray, sizes: np.ndarray, characters: int) -> np.ndarray:
    """For each character, the number of the shortest span that covers it, or -1."""
    longest_first = np.argsort(-sizes, kind="stable")
    owners = np.full(characters, -1, np.int32)
    owners[ragged.spans(starts[longest_first], sizes[longest_first])] = longest_first.repeat(sizes[longest_first])
    return owners


def _refuse_two_labels(
    source: Source, entries: list[SpannedText], starts: np.ndarray, sizes: np.ndarray, labels: np.ndarray
) -> None:
    order = np.lexsort((sizes, starts))
    is_repeated = (np.diff(starts[order]) == 0) & (np.diff(sizes[order]) == 0) & (sizes[order][1:] > 0)
    if len(clashes := order[1:][is_repeated & (np.diff(labels[order]) != 0)]):
        lines = [entry.line for entry in entries for _ in entry.spans]
        raise source.error(lines[clashes[0]], "one stretch of the text has two labels; remove one")
