"""Which format a file is in, from its name and first lines. What is in doubt is refused, not guessed."""

from __future__ import annotations

import json
import re
from pathlib import PurePath

from ..errors import UsageError, input_error
from ..labels import is_known
from ..sentence import NO_LABEL
from .base import ReadOptions
from .delimited import Header, cells_of, column_key, find_header, steady_delimiter

_BY_SUFFIX = {".conll": "lince", ".conllu": "conllu", ".jsonl": "jsonl", ".ndjson": "jsonl", ".cha": "chat"}
WORD_COLUMNS = ("word", "words", "token", "tokens")
LABEL_COLUMNS = ("tag", "tags", "label", "labels", "language", "lang", "lid", "category")
_TABLE_COLUMNS = ("id", "text", "comment", "comments", "tweet", "sentence", "body", "message", "author", "label")


def detect_format(name: str, sample: list[str], options: ReadOptions) -> str:
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    lines = [line for line in sample if line.strip(" \t")][:200]
    found = options.format or _BY_SUFFIX.get(suffix) or ("jsonl" if lines and _is_json(lines[0]) else None)
    if options.format in (None, "jsonl") and re.match(r'\s*\[\s*\{\s*"', "".join(lines[:3])):
        raise input_error(name, 1, "this is one JSON array; jq -c '.[]' makes JSONL of it, or add --from text")
    if options.column is not None:
        if options.format not in (None, "table", "jsonl", "tsv"):
            raise UsageError(f"--column reads a table or JSONL, not --from {options.format}")
        return "jsonl" if found == "jsonl" else "table"
    if found or not lines:
        return found or "text"
    if lines[0].startswith(("@UTF8", "@Begin", "@Font:")):
        return "chat"
    if any(line.lower().startswith("# sent_enum") for line in lines):
        return "lince"
    if any(re.match(r"1(-\d+)?(\t[^\t]+){9}$", line) for line in lines) and _mostly_conllu(lines):
        return "conllu"
    if header := word_header(sample, suffix == ".csv"):
        if header.find("sen_id") is not None:
            return "denglisch"
        has_sentences = "" in [line.strip() for line in "\n".join(sample[header.line :]).strip().split("\n")]
        return "tsv" if header.delimiter == "\t" and has_sentences and suffix != ".csv" else "coli"
    return _text_or_columns(name, sample, lines, suffix, options)


def _is_json(line: str) -> bool:
    try:
        return line.lstrip().startswith("{") and isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return line.startswith('{"') and len(line) > 50_000  # the sample may end inside a long record


def _mostly_conllu(lines: list[str]) -> bool:
    return all(re.match(r"#|\d+([-.]\d+)?\t", line) for line in lines) and not lines[0].startswith("2")


def word_header(sample: list[str], is_csv: bool) -> Header | None:
    """The header of a file with a word a row. A lone `Word` counts only above lines that are single words."""

    def accept(header: Header) -> bool:
        if header.find(*WORD_COLUMNS) is None:
            return False
        if header.find(*LABEL_COLUMNS, "categ") is not None:
            return header.line == 1 or is_csv or steady_delimiter(sample[header.line - 1 :]) is not None
        below = sample[header.line : header.line + 200]
        single_words = sum(" " in line.strip() for line in below) <= len(below) / 10
        if len(header.names) > 1:
            return single_words and (is_csv or header.find("id") is not None)
        above = [line for line in sample[: header.line - 1] if line.strip(" ,;")]
        titled = all(" " in line for line in above)
        return single_words and titled and (is_csv or (not above and len(below) > 0))

    return find_header(sample, accept)


def label_separator(lines: list[str]) -> str | None:
    """What stands between word and label, if a file lacks tabs but has known labels after its words."""
    rows = [line.rstrip() for line in lines if line.strip(" ,;") and not line.startswith("# ")]
    for separator in ",; |":
        parts = [row.rpartition(separator) for row in rows]
        fitting = sum(bool(label) and is_known(label) and len(word.split()) == 1 for word, _, label in parts)
        if len(rows) > 2 and fitting >= 0.8 * len(rows):
            return separator
    return None


def _text_or_columns(name: str, sample: list[str], lines: list[str], suffix: str, options: ReadOptions) -> str:
    rows = [line.rstrip("\t ").split("\t") for line in lines if "\t" in line or not line.startswith("# ")]
    tabbed = [row for row in rows if len(row) > 1 and row[0].strip(" ")]
    if len(tabbed) * 2 >= len(rows) > 0 or (tabbed and all(" " not in row[0].strip() for row in rows)):
        if _are_tokens(tabbed):
            return "tsv"
        if options.sentence_labels and all(len(row) == 2 for row in tabbed):
            return "labelled"
    elif separator := label_separator(lines):
        if separator != " " or suffix == ".tsv":
            cause = f"words and labels are separated by {separator!r}, with no header"
            raise input_error(name, 1, f"{cause}; add --from tsv, or --from text if these are comments")
        return "text"
    elif suffix != ".csv" and not _table_header(sample):
        return "text"
    advice = options.table_advice or column_advice(sample)
    raise input_error(name, None, f"this is a table, not a token file; {advice}")


def _are_tokens(rows: list[list[str]]) -> bool:
    """Whether rows are a word and its label, as opposed to a comment and its class, or an id and a comment."""
    spaces = [row[0].strip().count(" ") for row in rows]
    if sum(count > 1 for count in spaces) > len(rows) / 4:
        return False
    if sum(is_known(row[1]) or row[1] == NO_LABEL for row in rows) >= len(rows) / 2:
        return True
    has_prose = sum(" " in cell.strip() for row in rows for cell in row[1:]) > len(rows) / 10
    has_ids = len(rows) > 1 and all(row[0].strip().isdigit() for row in rows[1:])
    has_header = sum(column_key(name) in _TABLE_COLUMNS for name in rows[0]) > 1
    return sum(map(bool, spaces)) <= len(rows) / 4 and not (has_prose or has_ids or has_header)


def _table_header(sample: list[str]) -> Header | None:
    """A row of short names, one of them usual for a table of comments, above rows that match it."""

    def accept(header: Header) -> bool:
        names = header.names
        if len(names) < 2 or header.find(*_TABLE_COLUMNS) is None or any(len(name.split()) > 2 for name in names):
            return False
        typed_as_prose = header.delimiter + " " in sample[header.line - 1] and header.find("id") is None
        return not typed_as_prose and steady_delimiter(sample[header.line - 1 :]) == header.delimiter

    return find_header(sample, accept)


def column_advice(sample: list[str]) -> str:
    """How to name the column that holds the comments."""
    header = _table_header(sample)
    delimiter = steady_delimiter(sample) or ","
    names = header.names if header else cells_of(next(line for line in sample if line.strip()), delimiter)
    listed = ", ".join(name if len(name) < 30 else name[:27] + "..." for name in names[:30])
    choice = f"--column NAME (its columns: {listed})" if header else f"--column NAME or N (its first row: {listed})"
    return f"pick the comments with {choice}, or read whole lines with --from text"
