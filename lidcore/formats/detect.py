"""Which format a file is in, from its name and first lines. docs/formats.md has these rules as a table.

A format is chosen on clear evidence only. What looks like a table and fits no rule is refused, not guessed.
"""

from __future__ import annotations

import re

from ..errors import CslidError, UsageError
from .base import Source
from .evidence import (
    MARKED_WORD,
    WHATSAPP_STAMP,
    are_known,
    are_labels,
    column_advice,
    has_a_stamp,
    has_usual_names,
    holds_lists,
    is_label,
    is_labelled_word,
    label_separator,
    table_header,
    word_header,
)
from .headers import LABEL_COLUMNS, WORD_COLUMNS, Header, find_header, mostly
from .json_kinds import SPAN_FIELDS, kind_of_records, opens_a_document, record_in

# Patterns are compiled on first use, since plain text needs none of them.
_CHAT_OPENING = r"@(UTF8|Begin)\s*|@(Font|Languages):\t.*"
_CONLLU_WORD = r"1(-\d+)?(\t[^\t]+){9}\t*$"
_BIO_TAG = r"(?i)[BIESLU]-.+|O"
_NEED_NO_SAMPLE = ("doccano", "spans", "label-studio", "conllu", "chat", "whatsapp", "inline")


def detect_format(source: Source) -> str:
    """The first rule that applies decides."""
    named, column = source.options.format, source.options.column
    lines = _solid_lines(source)
    if column is not None and named not in (None, "table", "jsonl", "tsv", "csv", "labelled"):
        raise UsageError(f"--column reads a table or JSON, not --from {named}")
    if named in (None, "labelled") and (source.ending == ".jsonl" or (lines and record_in(lines[0]))):
        return "jsonl" if column is not None else kind_of_records(lines)
    if column is not None:
        return named if named in ("jsonl", "labelled") else "table"
    if named or not lines:
        return named or "text"
    for rule in (_by_opening, _by_word_header, _by_tabs, _by_labels_in_the_line, _by_table_header):
        if found := rule(source, lines):
            return found
    return "text"


def is_json_document(source: Source) -> bool:
    """Whether it is a JSON array, or an object over several lines, as opposed to an object a line."""
    if source.options.format not in (None, "jsonl", "doccano", "label-studio", "labelled"):
        return False
    return source.ending == ".json" or opens_a_document("\n".join(_solid_lines(source)[:3]))


def is_settled(source: Source) -> bool:
    """Whether the lines that have come from a pipe are enough to go on with. What could open a table waits."""
    lines = _solid_lines(source)
    if source.options.format == "text":
        return True
    if not lines or not "".join("".join(lines[:2]).split()).strip("[{"):
        return False
    try:
        found = detect_format(source)
    except CslidError:
        return False
    if found == "text":
        return not all(map(_could_be_a_row, lines)) and not (len(lines) < 3 and _could_be_a_header(lines[0]))
    if found == "table":
        return bool(find_header(lines[:1], lambda row: len(row.names) > 1 and row.has(source.options.column or "")))
    if found == "jsonl":  # doccano's first records may have no spans yet
        return not any((record_in(lines[-1]) or {}).get(name) == [] for name in SPAN_FIELDS)
    has_a_sentence = "\t" in lines[-1] and not source.sample[-1].strip()
    return found in _NEED_NO_SAMPLE or (found in ("tsv", "lince", "bio", "sentimix") and has_a_sentence)


def _solid_lines(source: Source) -> list[str]:
    return [line for line in source.sample if line.strip(" \t")]


def _could_be_a_row(line: str) -> bool:
    if "\t" in line or line.startswith(("# ", "sep=")) or has_a_stamp(line):
        return True
    return any(is_labelled_word(line, mark) for mark in " ,;|")


def _could_be_a_header(line: str) -> bool:
    def accept(row: Header) -> bool:
        return row.has(*WORD_COLUMNS) or (len(row.names) > 1 and has_usual_names(row))

    return bool(find_header([line], accept))


# The rules


def _by_opening(source: Source, lines: list[str]) -> str | None:
    if source.ending == ".cha" or (lines[0][0] == "@" and re.fullmatch(_CHAT_OPENING, lines[0])):
        return "chat"
    if has_a_stamp(lines[0]) and any(re.match(WHATSAPP_STAMP + r"[^:]+:\s", line) for line in lines):
        return "whatsapp"
    first_row = next((line for line in lines if line[0] != "#"), "")
    if re.match(r"meta\t\d+(\t|$)", first_row.replace('"', "")):
        return "sentimix"
    if source.ending == ".conllu" or ("\t" in first_row and re.match(_CONLLU_WORD, first_row)):
        return "conllu"
    if any(line.lower().startswith("# sent_enum") for line in lines[: lines.index(first_row) if first_row else None]):
        return "lince"
    if source.ending == ".conll":
        return _token_format([line.split()[1:2] for line in lines if line[:2] != "# "], "lince")
    return None


def _by_word_header(source: Source, lines: list[str]) -> str | None:
    header = word_header(source)
    if header is None:
        return None
    if header.has("sen_id"):
        return "denglisch"
    if all(map(header.has, ("sentence", "position", "word"))):
        return "csv"
    if holds_lists(header, source):
        return "table"
    is_in_order = (header.find(*WORD_COLUMNS), header.find(*LABEL_COLUMNS)) == (0, 1)
    has_blank_lines = bool(re.search(r"\S[ \t]*\n[ \t]*\n\s*\S", "\n".join(source.sample[header.line :])))
    is_tabbed = header.delimiter == "\t" and source.ending != ".csv"
    return "tsv" if header.delimiter == " " or (is_tabbed and is_in_order and has_blank_lines) else "coli"


def _by_tabs(source: Source, lines: list[str]) -> str | None:
    rows = [line.rstrip("\t ").split("\t") for line in lines if "\t" in line or line[:2] != "# "]
    tabbed = [row for row in rows if len(row) > 1 and row[0].strip(" ")]
    if not tabbed or (
        not mostly("\t" in line for line in lines if line[:2] != "# ") and any(" " in row[0].strip() for row in rows)
    ):
        return None
    are_words = mostly(" " not in row[0].strip() for row in tabbed) or are_known(row[1] for row in tabbed)
    are_comments = sum(row[0].strip().count(" ") > 1 for row in tabbed) > len(tabbed) / 4
    are_ids = len(tabbed) > 2 and all(row[0].strip().isdigit() for row in tabbed[1:])
    # Labels that never repeat could be comments, unless a blank line ends them or the command needs labels.
    must_be_labels = source.options.sentence_labels or source.options.table_advice or not source.sample[-1].strip()
    labels = [row[1] for row in tabbed]
    has_labels = are_labels(labels) or (must_be_labels and " " not in "".join(map(str.strip, labels)))
    if are_words and has_labels and not (are_comments or are_ids or table_header(lines[:1])):
        return _token_format([row[1:2] for row in tabbed], "tsv")
    if source.options.sentence_labels and (source.options.label_column or mostly(len(row) == 2 for row in tabbed)):
        return "labelled"
    if len(tabbed) > 2 and all(is_label(row[0]) and " " not in row[1] for row in tabbed):
        raise source.error(1, "the labels stand before the words; swap the two columns, or use --column 2")
    raise _table_error(source, "; if they are words and labels, add --from tsv" * (are_words and not are_comments))


def _by_labels_in_the_line(source: Source, lines: list[str]) -> str | None:
    marked = [MARKED_WORD.fullmatch(piece) for line in lines for piece in line.split(maxsplit=50)[:50]]
    if len(marked) > 1 and sum(map(bool, marked)) >= 0.9 * len(marked):
        labels = [word[3] for word in marked if word]
        if are_known(labels) or (len(marked) > 2 * len(lines) and are_labels(labels)):
            return "inline"
    separator = label_separator(lines)
    if separator == " ":
        return _token_format([line.split()[1:2] for line in lines if line[:2] != "# "], "tsv")
    if separator:
        cause = f"words and labels are separated by {separator!r}, with no header"
        raise source.error(1, f"{cause}; add --from tsv, or --from text if these are comments")
    return None


def _by_table_header(source: Source, lines: list[str]) -> str | None:
    header = table_header(source.sample)
    if header and source.options.sentence_labels:
        return "labelled"
    if header or source.ending == ".csv":
        raise _table_error(source)
    return None


def _token_format(labels: list[list[str]], otherwise: str) -> str:
    tags = [tag.strip(' "') for cell in labels for tag in cell]
    is_bio = mostly(re.fullmatch(_BIO_TAG, tag) for tag in tags) and any(tag[1:2] == "-" for tag in tags)
    return "bio" if is_bio else otherwise


# Refusals


def _table_error(source: Source, more: str = "") -> CslidError:
    advice = source.options.table_advice or column_advice(source.sample)
    return source.error(None, f"this is a table, not a token file; {advice}{more}")
