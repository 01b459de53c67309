"""`jsonl`: an object a sentence, with `text`, `tokens`, `labels`, `offsets` and any fields of the user's."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from itertools import groupby
from math import fsum, isnan
from typing import Any

import msgspec
import numpy as np

from ..labels import Memo
from ..sentence import NO_LABEL, NO_SCORE, Batch, RawBatch, WordBatch, unique_name, with_fields
from .base import Source, Writer
from .headers import Header
from .json_comments import Record, Records, comments_of
from .offsets import holds_words, word_offsets

_LABEL_KEYS = ("labels", "lid", "langs", "lang_tags", "languages", "lang")
# For what a Python program may put among the fields: numpy's values, and others as text
ENCODER = msgspec.json.Encoder(enc_hook=lambda value: value.tolist() if hasattr(value, "tolist") else str(value))


def _parse(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:  # NaN, as pandas writes it, is not JSON
        record = json.loads(text)
        json.dumps(record, ensure_ascii=False).encode()  # raises for half of a surrogate pair
        return record


def parse_record(source: Source, line: int, text: str) -> Record:
    """The object on a line."""
    try:
        record = _parse(text)
    except (ValueError, RecursionError) as error:
        cause = "half of a surrogate pair" if isinstance(error, UnicodeError) else getattr(error, "msg", error)
        raise source.error(line, f"not JSON ({cause}); put one object on each line, or add --from text") from None
    if not isinstance(record, dict):
        raise source.error(line, "not a JSON object; put one object on each line, or add --from text")
    return record


def read_records(
    source: Source, parse: Callable[[Source, int, str], Any] = parse_record
) -> Iterator[list[tuple[int, Any]]]:
    """Each block's objects, with their lines."""
    for block in source.blocks:
        lines = enumerate(block.lines(), block.line)
        if records := [(line, parse(source, line, text)) for line, text in lines if text.strip()]:
            yield records


def read(source: Source) -> Iterator[Batch]:
    for records in read_records(source):
        yield from batches_of(source, records)


def batches_of(source: Source, records: Records) -> Iterator[Batch]:
    """Records with a list of words are sentences, and the others are raw comments."""
    keys_among = Memo(lambda names: None if source.options.column else _word_and_label_keys(names))

    def keys_of(entry: tuple[int, Record]) -> tuple[str, str | None] | None:
        keys = keys_among[tuple(entry[1])]
        return keys if keys and (keys[0] == "tokens" or isinstance(entry[1][keys[0]], list)) else None

    for keys, group in groupby(records, keys_of):
        alike = list(group)
        yield _sentences(source, alike, *keys) if keys else comments_of(source, alike)


def _word_and_label_keys(names: tuple[str, ...]) -> tuple[str, str | None] | None:
    header = Header(list(names), "", 0)
    words, labels = header.find("tokens", "words"), header.find(*_LABEL_KEYS)
    return None if words is None else (names[words], None if labels is None else names[labels])


def _sentences(source: Source, records: Records, word_key: str, label_key: str | None) -> WordBatch:
    words, labels, scores, texts = list[str](), list[str](), list[float](), list[str]()
    batch = WordBatch(words, texts=texts, fields=[record for _, record in records])
    is_labelled = is_scored = False
    for line, record in records:
        tokens, own_labels = record.pop(word_key), _pop_labels(record, label_key)
        if not _are_strings(tokens) or not (own_labels is None or _are_strings(own_labels, len(tokens))):
            cause = f"{word_key} and {label_key or 'labels'} must be lists of strings of one length"
            raise source.error(line, f"{cause}; mend it, or add --column text")
        own_scores = _pop_scores(record, len(tokens))
        record.pop("offsets", None)
        texts.append(_pop_text(record, tokens))
        batch.lengths.append(len(tokens))
        words += tokens
        labels += own_labels or [NO_LABEL] * len(tokens)
        scores += own_scores or [NO_SCORE] * len(tokens)
        is_labelled, is_scored = is_labelled or own_labels is not None, is_scored or bool(own_scores)
    batch.lines = np.repeat([line for line, _ in records], batch.lengths)
    batch.labels = source.translate(labels, words, "lince" if label_key == "lid" else "cslid") if is_labelled else None
    batch.scores = scores if is_scored else None
    batch.sentence_labels = pop_sentence_labels(records)
    return batch


def _pop_labels(record: Record, key: str | None) -> Any:
    """Under any name but `labels`, what is no list says something of the whole sentence, and stays a field."""
    return record.pop(key) if key == "labels" or (key and isinstance(record[key], list)) else None


def _pop_text(record: Record, tokens: list[str]) -> str:
    """The record's text. One that lacks some of the words stays as a field."""
    text, joined = record.pop("text", None), " ".join(tokens)
    if text is None or text == joined or (isinstance(text, str) and holds_words(text, tokens)):
        return text or joined
    record[unique_name("text", {*record, "text"})] = text
    return joined


def pop_sentence_labels(records: Records) -> list[str] | None:
    """Each record's `label`, if it is a string."""
    labels = [record.pop("label") if _is_a_class(record.get("label")) else NO_LABEL for _, record in records]
    return labels if set(labels) != {NO_LABEL} else None


def _is_a_class(value: object) -> bool:
    return isinstance(value, str) and value != NO_LABEL


def _are_strings(value: Any, length: int | None = None) -> bool:
    try:
        "".join(value)  # the fastest way to look at each item's type
    except TypeError:
        return False
    return isinstance(value, list) and length in (None, len(value))


def _pop_scores(record: Record, length: int) -> list[float] | None:
    """The record's `scores`, if they are a number or null for each word."""
    scores = record.get("scores")
    if not isinstance(scores, list) or len(scores) != length:
        return None
    scores = [NO_SCORE if score is None else score for score in scores] if None in scores else scores
    try:
        fsum(scores)
    except (TypeError, ValueError, OverflowError):
        return None
    del record["scores"]
    return scores


class JsonlWriter(Writer[Batch]):
    def encoded(self, batch: Batch) -> bytes:
        columns: dict[str, list[Any]] = {"text": list(batch.as_texts())}
        if not isinstance(batch, RawBatch):
            columns["tokens"] = batch.by_sentence(batch.words)
            if batch.labels is not None:
                columns["labels"] = batch.by_sentence(self.spelled(batch))
            columns["offsets"] = batch.by_sentence(list(zip(*word_offsets(batch).T.tolist(), strict=True)))
            if batch.scores is not None:
                columns["scores"] = batch.by_sentence(batch.scores)
        if batch.sentence_labels is not None:
            columns["label"] = batch.sentence_labels
        if batch.sentence_scores is not None:
            columns["score"] = batch.sentence_scores
        records = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
        if columns.keys() & {"scores", "label", "score"}:
            records = list(map(_without_gaps, records))
        return json_lines(batch, records)


def _without_gaps(record: Record) -> Record:
    """The record without what only the other sentences of its batch have."""
    if record.get("scores") and all(map(isnan, record["scores"])):
        del record["scores"]
    if record.get("label") == NO_LABEL:
        del record["label"]
    if isnan(record.get("score", 0)):
        del record["score"]
    return record


def json_lines(batch: Batch, records: list[Record]) -> bytes:
    """A line for each sentence's record, with its fields first."""
    return ENCODER.encode_lines(map(with_fields, batch.fields, records) if batch.fields else records)
