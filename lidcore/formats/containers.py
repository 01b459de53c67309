"""Files that are not lines of text, turned into lines: a workbook into CSV; Parquet and a JSON document into JSONL."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, time
from pathlib import Path
from typing import Any

import msgspec

from ..errors import require_extra
from ..streams.files import Block
from .base import Source, listed
from .delimited import write_rows
from .headers import MAX_TITLE_LINES, WORD_COLUMNS, Header

BLOCK_CHARACTERS = 500_000
ROWS_AT_ONCE = 4096
_BETWEEN_ITEMS = re.compile(r"\s*,?\s*")


def _in_blocks(lines: Iterable[str]) -> Iterator[Block]:
    held: list[str] = []
    size, number = 0, 1
    for line in lines:
        held.append(line)
        size += len(line)
        if size > BLOCK_CHARACTERS:
            yield (block := Block("".join(held), number))
            held, size, number = [], 0, number + block.text.count("\n")
    if held:
        yield Block("".join(held), number)


def json_document(source: Source) -> Iterator[Block]:
    """The items of an array, or objects that span several lines. A bare string is a comment."""
    data = bytearray()
    for block in source.blocks:
        data += block.text.encode()
    return _in_blocks(_json_lines(source, data))


def _json_lines(source: Source, data: bytearray) -> Iterator[str]:
    try:
        for item in _items(data):
            line = item.replace("\n", " ")
            yield f'{{"text": {line}}}\n' if line[0] == '"' else f"{line}\n"
    except (ValueError, RecursionError) as error:
        cause = f"not JSON ({getattr(error, 'msg', error)}); mend it, or add --from text"
        raise source.error(getattr(error, "lineno", None), cause) from None


def _items(data: bytearray) -> Iterator[str]:
    """Each item as it is written. They are not held as objects, which take ten times the memory."""
    try:
        return (str(item, "utf-8") for item in msgspec.json.decode(data, type=list[msgspec.Raw]))
    except msgspec.DecodeError:
        return _loose_items(data.decode())


def _loose_items(text: str) -> Iterator[str]:
    """The same for objects that follow one another, and for an array with NaN or with a fault whose line is wanted."""
    decoder = json.JSONDecoder()
    start = len(text) - len(text.lstrip("[ \t\r\n"))
    is_array = "[" in text[:start]
    while start < len(text) and not (is_array and text[start] == "]"):
        _, end = decoder.raw_decode(text, start)
        yield text[start:end]
        start = _BETWEEN_ITEMS.match(text, end).end()  # type: ignore[union-attr]
    if text[start:].strip() != "]" * is_array:
        raise json.JSONDecodeError("the array does not end where the file does", text, start)


def parquet(source: Source) -> Iterator[Block]:
    """Its rows, a few at a time. Values that JSON lacks, such as times, become text."""
    require_extra("parquet", "reading Parquet", "pyarrow")
    from pyarrow import ArrowException  # type: ignore[import-untyped]
    from pyarrow.parquet import ParquetFile  # type: ignore[import-untyped]

    with Path(source.name).open("rb") as file:
        try:
            groups = ParquetFile(file).iter_batches(ROWS_AT_ONCE, use_threads=False)
            records = (record for group in groups for record in group.to_pylist())
            yield from _in_blocks(json.dumps(record, default=str) + "\n" for record in records)
        except (ArrowException, OSError, ValueError) as error:
            raise source.error(None, f"not a Parquet file ({error}); copy it again") from None


def workbook(source: Source) -> Iterator[Block]:
    """The first sheet that has the wanted column, or else the first that is not empty."""
    from python_calamine import CalamineError, CalamineWorkbook

    with Path(source.name).open("rb") as file:
        try:
            book = CalamineWorkbook.from_filelike(file)
            sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
        except CalamineError as error:
            raise source.error(None, f"not a workbook that can be read ({error}); save it as CSV UTF-8") from None
    wanted = WORD_COLUMNS if source.options.column is None else (source.options.column,)
    filled = [name for name, rows in sheets.items() if rows]
    chosen = max(filled, key=lambda name: _has_column(sheets[name], wanted), default=None)
    if len(filled) > 1:
        source.notes.append(f"read the sheet {chosen}, and not {listed(name for name in filled if name != chosen)}")
    rows = _without_empty_margin(sheets[chosen]) if chosen else []
    return _in_blocks(write_rows([map(_as_shown, row)]) for row in rows)


def _has_column(rows: list[list[Any]], wanted: tuple[str, ...]) -> bool:
    return any(Header(list(map(str, row)), "", 0).has(*wanted) for row in rows[:MAX_TITLE_LINES])


def _without_empty_margin(rows: list[list[Any]]) -> list[list[Any]]:
    margin = next((at for at in range(len(rows[0])) if any(row[at] != "" for row in rows)), 0)
    return [row[margin:] for row in rows]


def _as_shown(value: Any) -> Any:
    """A workbook holds `100` as 100.0, and a day as its midnight."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date()
    return value.replace("\r\n", "\n").replace("\r", "\n") if isinstance(value, str) else value
