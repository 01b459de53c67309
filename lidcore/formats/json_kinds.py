"""Telling the formats that are JSON apart."""

from __future__ import annotations

import json
import re
from typing import Any

from ..labels import UNDETERMINED
from .evidence import is_label
from .headers import mostly

SPAN_FIELDS = ("label", "labels", "entities", "spans")


def opens_a_document(text: str) -> bool:
    """Whether the text begins as a JSON array of objects does, or an object over several lines."""
    return text.lstrip()[:1] in "[{" and bool(re.match(r'\s*(?:\[\s*\{|\{[ \t]*\n)\s*"|\[\s*\]\s*$', text))


def kind_of_records(lines: list[str]) -> str:
    """The format of lines that hold an object each."""
    records = list(filter(None, map(record_in, lines)))
    if any(
        isinstance(record.get("data"), dict) and record.keys() & {"annotations", "predictions"} for record in records
    ):
        return "label-studio"
    texts = [record for record in records if "text" in record and "tokens" not in record]
    lists = [(name, text[name]) for text in texts for name in SPAN_FIELDS if isinstance(text.get(name), list)]
    spans = [(name, span) for name, items in lists for span in items]
    if mostly(isinstance(span, dict) and "labels" in span and "start" in span for _, span in spans):
        return "label-studio"
    labels = (span.get("label") if isinstance(span, dict) else span[-1] for _, span in spans if _is_span(span))
    if mostly(is_label(str(label)) or label == UNDETERMINED for label in labels):
        return "spans" if spans[0][0] == "spans" else "doccano"
    return "jsonl"


def record_in(line: str) -> dict[str, Any] | None:
    """The JSON object that is the whole line."""
    try:
        return json.loads(line) if line.lstrip().startswith("{") else None
    except (ValueError, RecursionError):
        return None


def _is_span(span: object) -> bool:
    return isinstance(span, dict) or (isinstance(span, list) and len(span) == 3)
