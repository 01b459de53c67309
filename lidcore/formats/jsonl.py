"""`jsonl`: an object a sentence, with `text`, `tokens`, `labels`, `offsets` and any fields of the user's."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import reduce
from itertools import groupby
from typing import Any

import numpy as np
import orjson

from ..sentence import NO_LABEL, Batch, RawBatch, WordBatch, locate
from ..text.ragged import starts_of
from .base import Source, Writer
from .delimited import Header
from .table import unique_name, with_fields

Record = dict[str, Any]
_HUGE_NUMBER = re.compile(r"\d{19}")


def _parse(source: Source, text: str, line: int, exact: bool) -> Record:
    try:
        try:
            record = json.loads(text) if exact else orjson.loads(text)
        except orjson.JSONDecodeError:
            record = json.loads(text)  # it takes NaN, as pandas writes it
        if exact or "\\ud" in text.lower():
            json.dumps(record, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        cause = "half of a surrogate pair" if isinstance(error, UnicodeError) else getattr(error, "msg", error)
        raise source.error(line, f"not JSON ({cause}); put one object on each line, or add --from text") from None
    if not isinstance(record, dict):
        raise source.error(line, "not a JSON object; put one object on each line, or add --from text")
    return record


def read(source: Source) -> Iterator[Batch]:
    for block in source.blocks:
        exact = bool(_HUGE_NUMBER.search(block.text))  # orjson would round an id beyond 64 bits
        lines = enumerate(block.lines(), block.line)
        records = [(line, _parse(source, text, line, exact)) for line, text in lines if text.strip()]
        for has_tokens, group in groupby(records, lambda entry: "tokens" in entry[1]):
            yield (_tokens if has_tokens and source.options.column is None else _comments)(source, list(group))


def _comments(source: Source, records: list[tuple[int, Record]]) -> Batch:
    column = source.options.column or "text"
    texts = []
    for line, record in records:
        key = column if column in record else _matching_key(record, column)
        value = _nested(record, column) if key is None else record.pop(key)
        if isinstance(value, (dict, list)):
            fields = ", ".join(_text_fields(record if key is None else {key: value} | record))
            raise source.error(line, f"no field {column!r} with text in it; pick one of {fields} with --column")
        texts.append("" if value is None or value != value else str(value))
    batch = RawBatch(texts=texts, fields=[record for _, record in records])
    if source.options.sentence_labels and all("label" in record for _, record in records):
        batch.sentence_labels = [str(record.pop("label")) for _, record in records]
    return batch


def _nested(record: Record, path: str) -> Any:
    """The value at a path such as `snippet.text`, or an empty object if there is none."""
    return reduce(lambda part, name: part.get(name, {}) if isinstance(part, dict) else {}, path.split("."), record)


def _text_fields(record: Record) -> Iterator[str]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from (f"{name}.{inner}" for inner in _text_fields(value))
        elif not isinstance(value, list):
            yield name


def _matching_key(record: Record, column: str) -> str | None:
    keys = list(record)
    index = int(column) - 1 if column.isdecimal() else Header(keys, "", 0).find(column)
    return keys[index] if index is not None and 0 <= index < len(keys) else None


def _tokens(source: Source, records: list[tuple[int, Record]]) -> Batch:
    words: list[str] = []
    texts: list[str] = []
    batch = WordBatch(words, texts=texts, fields=[record for _, record in records])
    labels: list[str] = []
    scores: list[float] = []
    labelled = False
    for line, record in records:
        tokens, text, own = record.pop("tokens"), record.pop("text", None), record.pop("labels", None)
        record.pop("offsets", None)
        labelled = labelled or own is not None
        try:
            joined = " ".join(tokens)
            own = [NO_LABEL] * len(tokens) if own is None else own
            "".join(own)
            if not (isinstance(tokens, list) and isinstance(own, list) and len(own) == len(tokens)):
                raise TypeError
        except TypeError:
            cause = "tokens and labels must be lists of strings of one length; mend it, or add --column text"
            raise source.error(line, cause) from None
        if text is not None and text != joined and not _holds(text, tokens):
            record[unique_name("text", {*record, "text"})], text = text, None
        texts.append(joined if text is None else text)
        words += tokens
        batch.lengths.append(len(tokens))
        labels += own
        if isinstance(record.get("scores"), list) and all(type(s) in (int, float) for s in record["scores"]):
            scores += record.pop("scores")
    batch.lines = np.repeat([line for line, _ in records], batch.lengths)
    batch.labels = source.translate(labels, batch.words) if labelled else None
    batch.scores = scores if scores and len(scores) == len(labels) else None
    if all(isinstance(record.get("label"), str) for _, record in records):
        batch.sentence_labels = [record.pop("label") for _, record in records]
    return batch


def _holds(text: object, tokens: list[str]) -> bool:
    try:
        locate(tokens, text)  # type: ignore[arg-type]
    except (ValueError, AttributeError):
        return False
    return isinstance(text, str)


def _offsets(batch: WordBatch, texts: list[str]) -> list[Any]:
    """Each sentence's offsets. Where words are just the text less its spaces, counting finds them all at once."""
    text = " ".join(texts)
    sizes = np.fromiter(map(len, batch.words), int, len(batch.words))
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    solid = np.flatnonzero(~np.strings.isspace(codes.view("U1")))
    if len(solid) != sizes.sum() or not sizes.all() or len("".join(batch.words).split()) != 1:
        return list(map(locate, batch.by_sentence(batch.words), texts))
    text_sizes = np.fromiter(map(len, texts), int, len(texts)) + 1
    starts = solid[starts_of(sizes)] - np.repeat(starts_of(text_sizes), batch.lengths)
    return batch.by_sentence(np.stack([starts, starts + sizes], axis=1))  # type: ignore[arg-type]


class JsonlWriter(Writer[Batch]):
    def render(self, batch: Batch) -> str:
        texts = list(batch.as_texts())
        columns: dict[str, list[Any]] = {"text": texts}
        if not isinstance(batch, RawBatch):
            columns["tokens"] = batch.by_sentence(batch.words)
            if batch.labels is not None:
                columns["labels"] = batch.by_sentence(self.spelled(batch))
            columns["offsets"] = _offsets(batch, texts)
            if batch.scores is not None:
                columns["scores"] = batch.by_sentence(batch.scores)
        if batch.sentence_labels is not None:
            columns["label"] = batch.sentence_labels
        if batch.sentence_scores is not None:
            columns["score"] = batch.sentence_scores
        records = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
        if batch.fields:
            records = list(map(with_fields, batch.fields, records))
        return b"".join(map(_line, records)).decode()


def _line(record: Record) -> bytes:
    try:
        return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY)
    except TypeError:  # a number beyond 64 bits
        line = json.dumps(record, ensure_ascii=False, separators=(",", ":"), default=np.ndarray.tolist)
        return line.encode() + b"\n"
