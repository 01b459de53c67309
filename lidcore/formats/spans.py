"""Labels as stretches of the text, a JSON object a line: `spans`, a run of one language each, and `doccano`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..labels import label_by_form
from ..sentence import NO_LABEL, Sentence, Span, WordBatch, locate
from ..text.tokenizer import tokenize
from .base import FIELDS, LABELS, LINE_LABELS, Source, Writer, refuse_unfit
from .detect import SPAN_FIELDS
from .json_comments import Record
from .jsonl import json_lines, read_records

Offsets = list[tuple[int, int]]


def read(source: Source) -> Iterator[WordBatch]:
    for records in read_records(source):
        sentences = []
        for line, record in records:
            key = next((name for name in SPAN_FIELDS if isinstance(record.get(name), list)), "")
            spans = [_span(source, line, item) for item in record.pop(key, ())]
            if record.get("Comments") == []:  # doccano's own
                del record["Comments"]
            sentences.append(spanned_sentence(source, line, record, [span for span in spans if span.label != "und"]))
        yield spanned_batch(source, sentences, [line for line, _ in records])


def _span(source: Source, line: int, item: Any) -> Span:
    try:
        if isinstance(item, dict):
            item = [item.get("start", item.get("start_offset")), item.get("end", item.get("end_offset")), item["label"]]
        start, end, label = item
        return Span(int(start), int(end), str(label))
    except (KeyError, TypeError, ValueError, OverflowError):
        cause = f"{item!r:.40} is not a span, [start, end, label]"
        raise source.error(line, f"{cause}; mend it, or add --from jsonl") from None


def spanned_sentence(source: Source, line: int, record: Record, spans: list[Span]) -> Sentence:
    """The words of the record's `text`, labelled by the spans. Its other entries are the fields.

    A word that no span touches has no label, and one whose parts have different labels is `mixed`.
    """
    text = record.pop("text", None)
    if not isinstance(text, str):
        raise source.error(line, "no field 'text'; mend it, or name the field with --column")
    by_place = {span[:2]: span.label for span in spans}
    if len(by_place) < len(set(spans)):
        raise source.error(line, "one stretch of the text has two labels; remove one")
    offsets = _pop_offsets(record, text) or locate(tokenize(text), text)
    words = [text[start:end] for start, end in offsets]
    if by_place.keys() <= set(offsets):  # a span is a word, as cslid writes them
        labels = [by_place.get(place, NO_LABEL) for place in offsets]
    else:
        owners = _owners(source, line, spans, len(text))
        labels = [_label(text[start:end], set(filter(None, owners[start:end]))) for start, end in offsets]
    if "source_label" in record and "label" not in record:  # as the writer renamed it
        record["label"] = record.pop("source_label")
    return Sentence(words, labels, text, fields=record)


def _owners(source: Source, line: int, spans: list[Span], length: int) -> list[Span | None]:
    """For each character of the text, the shortest span that covers it."""
    owners: list[Span | None] = [None] * length
    for span in sorted(spans, key=lambda span: span.start - span.end):
        if not 0 <= span.start <= span.end <= length:
            raise source.error(line, f"the span {span.start} to {span.end} lies outside the text; mend it")
        owners[span.start : span.end] = [span] * (span.end - span.start)
    return owners


def _pop_offsets(record: Record, text: str) -> Offsets | None:
    """Where the words were when cslid wrote the file, if that still fits the text."""
    try:
        offsets = [(int(start), int(end)) for start, end in record["offsets"]]
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
    del record["offsets"]
    edges = [0, *chain.from_iterable(offsets), len(text)]
    gaps = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return offsets if edges == sorted(edges) and not gaps.strip() else None


def _label(word: str, spans: set[Span]) -> str:
    """Punctuation or a number keeps its own label within a longer stretch of some language."""
    labels = {span.label for span in spans}
    if any(span.end - span.start > len(word) for span in spans) and (by_form := label_by_form(word)):
        return by_form
    return "mixed" if len(labels) > 1 else next(iter(labels), NO_LABEL)


def spanned_batch(source: Source, sentences: list[Sentence], lines: list[int]) -> WordBatch:
    """The sentences, with their labels in cslid's spellings."""
    batch = WordBatch.of(sentences)
    batch.lines = [line for line, length in zip(lines, batch.lengths, strict=True) for _ in range(length)]
    batch.labels = source.translate(list(batch.labels or ()), batch.words)
    return batch


def word_spans(offsets: Offsets, labels: list[str]) -> list[tuple[int, int, str]]:
    """A span for each labelled word, so that an annotator can change one word."""
    return [(start, end, label) for (start, end), label in zip(offsets, labels, strict=True) if label != NO_LABEL]


class SpansWriter(Writer[WordBatch]):
    holds = frozenset({LABELS, LINE_LABELS, FIELDS})

    def render(self, batch: WordBatch) -> str:
        batch, spell = batch.label_as_field(), self.tagset.spell
        records: list[Record] = []
        for sentence in batch.sentences():
            spans = [{"start": start, "end": end, "label": spell(label)} for start, end, label in sentence.spans]
            records.append({"text": sentence.text, "spans": spans})
        return json_lines(batch, records)


class DoccanoWriter(Writer[WordBatch]):
    """doccano keeps `offsets` with the other fields, so the words come back as they were cut."""

    holds = frozenset({LABELS, LINE_LABELS, FIELDS})

    def render(self, batch: WordBatch) -> str:
        batch = batch.label_as_field()
        refuse_unfit(batch, "doccano", "^$", "")
        texts = list(batch.as_texts())
        offsets = map(locate, batch.by_sentence(batch.words), texts)
        sentences = zip(texts, offsets, batch.by_sentence(self.spelled(batch)), strict=True)
        records = [{"text": text, "label": word_spans(at, labels), "offsets": at} for text, at, labels in sentences]
        return json_lines(batch, records)
