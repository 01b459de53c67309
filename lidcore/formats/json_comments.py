"""Raw comments in JSON records: in a field, in a nested field, or in each item of a nested list."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..sentence import RawBatch
from .base import Source, listed
from .headers import TEXT_COLUMNS, Header

Record = dict[str, Any]
Records = list[tuple[int, Record]]  # each with its line


def comments_of(source: Source, records: Records) -> RawBatch:
    """The comments at `--column`, or else in `text`, with their other fields."""
    column = source.options.column or "text"
    texts, fields = list[str](), list[Record]()
    for line, record in records:
        try:
            for text, others in _found(source, record, column):
                texts.append("" if text is None or text != text else str(text))
                fields.append(others)
        except KeyError:
            paths = sorted(
                dict.fromkeys(_text_paths(record)), key=lambda path: path.rpartition(".")[2] not in TEXT_COLUMNS
            )
            cause = f"no field {column!r} with text in it; pick one of {listed(paths, 30)} with --column"
            raise source.error(line, cause) from None
    batch = RawBatch(texts=texts, fields=fields)
    label = source.options.label_column or "label"
    if source.options.sentence_labels and all(label in record for record in fields):
        batch.sentence_labels = [str(record.pop(label)) for record in fields]
    return batch


def _found(source: Source, record: Record, column: str) -> Iterator[tuple[Any, Record]]:
    """The texts at a path such as `snippet.text`, each with its record or with the list's item that holds it."""
    key = column if column in record else _matching_key(record, column)
    if key is not None and not isinstance(record[key], (dict, list)):
        yield record.pop(key), record
        return
    names = column.split(".")
    value: Any = record
    for depth, name in enumerate(names, 1):
        if not isinstance(value, dict):
            raise KeyError(name)
        value = value[name]
        if isinstance(value, list):
            _note_what_is_outside(source, record, names[0])
            for item in value:
                inner = item if isinstance(item, dict) else {"": item}
                yield from _found(source, inner, ".".join(names[depth:]))
            return
    if isinstance(value, dict):
        raise KeyError(column)
    yield value, record


def _note_what_is_outside(source: Source, record: Record, kept: str) -> None:
    if not source.notes and (outside := [name for name in record if name != kept]):
        source.notes.append(f"left out the fields outside {kept}: {listed(outside)}")


def _text_paths(value: Any, path: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _text_paths(inner, f"{path}.{name}" if path else name)
    elif isinstance(value, list):
        yield from _text_paths(value[0], path) if value else ()
    else:
        yield path


def _matching_key(record: Record, column: str) -> str | None:
    keys = list(record)
    index = int(column) - 1 if column.isdecimal() else Header(keys, "", 0).find(column)
    return keys[index] if index is not None and 0 <= index < len(keys) else None
