"""Labels as stretches of the text, a JSON object a line: `spans`, a run of one language each, and `doccano`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..labels import UNDETERMINED
from ..sentence import NO_LABEL, WordBatch
from .base import FIELDS, LABELS, LINE_LABELS, Source, Writer, refuse_unfit
from .json_comments import Record
from .json_kinds import SPAN_FIELDS
from .jsonl import json_lines, read_records
from .offsets import word_offsets
from .spanned import SpannedText, Stretch, spanned_batch


def read(source: Source) -> Iterator[WordBatch]:
    for records in read_records(source):
        entries = []
        for line, record in records:
            key = next((name for name in SPAN_FIELDS if isinstance(record.get(name), list)), "")
            if record.get("Comments") == []:  # doccano's own
                del record["Comments"]
            entries.append(SpannedText(line, record, _spans(source, line, record.pop(key, []))))
        yield spanned_batch(source, entries)


def _spans(source: Source, line: int, items: list[Any]) -> list[Stretch]:
    spans = []
    for item in items:
        try:
            start, end, label = _parts(item) if isinstance(item, dict) else item
            if label != UNDETERMINED:
                spans.append((int(start), int(end), str(label)))
        except (KeyError, TypeError, ValueError, OverflowError):
            cause = f"{item!r:.40} is not a span, [start, end, label]"
            raise source.error(line, f"{cause}; mend it, or add --from jsonl") from None
    return spans


def _parts(span: Record) -> tuple[Any, Any, Any]:
    return span.get("start", span.get("start_offset")), span.get("end", span.get("end_offset")), span["label"]


class SpansWriter(Writer[WordBatch]):
    holds = frozenset({LABELS, LINE_LABELS, FIELDS})

    def encoded(self, batch: WordBatch) -> bytes:
        batch, spell = batch.label_as_field(), self.tagset.spell
        records: list[Record] = []
        for sentence in batch.sentences():
            spans = [{"start": start, "end": end, "label": spell(label)} for start, end, label in sentence.spans]
            records.append({"text": sentence.text, "spans": spans})
        return json_lines(batch, records)


class DoccanoWriter(Writer[WordBatch]):
    """doccano keeps `offsets` with the other fields, so the words come back as they were cut."""

    holds = frozenset({LABELS, LINE_LABELS, FIELDS})

    def encoded(self, batch: WordBatch) -> bytes:
        batch = batch.label_as_field()
        refuse_unfit(batch, "doccano", "^$", "")
        starts, ends = word_offsets(batch).T.tolist()
        offsets = batch.by_sentence(list(zip(starts, ends, strict=True)))
        # A span for each word, so that an annotator can change one word
        spans = batch.by_sentence(list(zip(starts, ends, self.spelled(batch), strict=True)))
        records = [
            {"text": text, "label": [span for span in own if span[2] != NO_LABEL], "offsets": places}
            for text, own, places in zip(batch.as_texts(), spans, offsets, strict=True)
        ]
        return json_lines(batch, records)
