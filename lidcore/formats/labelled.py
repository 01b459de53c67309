"""`labelled`: a label for each whole line. Written as `label<TAB>text`; read in either order, or from a table."""

from __future__ import annotations

from collections.abc import Iterator

from ..sentence import NO_LABEL, Batch, RawBatch
from .base import LINE_LABELS, Source, Writer, listed
from .delimited import read_rows
from .headers import TEXT_COLUMNS, Header, column_key, find_header
from .table import locate_column, numbered_header

CLASS_COLUMNS = ("label", "labels", "class", "category", "tag", "sentiment", "polarity", "language", "lang", "target")


def read(source: Source) -> Iterator[Batch]:
    if not any(line.strip() for line in source.sample):
        return iter(())
    header = _header(source)
    if header.line == 0 and len(header.names) <= 2 and header.delimiter == "\t" and not source.options.label_column:
        return _two_columns(source)
    label = _label_column(source, header)
    return _table(source, header, _text_column(source, header, label), label)


def _header(source: Source) -> Header:
    for column, flag in ((source.options.label_column, "--label-column"), (source.options.column, "--column")):
        if column is not None:
            return locate_column(source, column, flag)[0]

    def accept(row: Header) -> bool:
        if len(row.names) < 2 or any(len(name.split()) > 2 for name in row.names):
            return False
        # `text` may also be a label, or `label` a comment, but then only once.
        repeats = any(set(cells) & set(row.names) for cells in row.rows_below(source.sample))
        usual = (row.has(*TEXT_COLUMNS), row.has(*CLASS_COLUMNS))
        return all(usual) or (any(usual) and row.line == 1 and not repeats)

    header = find_header(source.sample, accept) or numbered_header(source)
    if header.line == 0 and source.ending != ".csv" and header.delimiter != "\t":
        return Header(["column1", "column2"], "\t", 0)
    return header


def _label_column(source: Source, header: Header) -> int:
    if source.options.label_column is not None:
        return locate_column(source, source.options.label_column, "--label-column")[1]
    named = [at for at, name in enumerate(header.names) if column_key(name) in CLASS_COLUMNS]
    if len(named) == 1:
        return named[0]
    if len(header.names) == 2:
        text = header.find(*TEXT_COLUMNS)
        return 1 - text if text is not None else int(not _label_comes_first(header.rows_below(source.sample)))
    choice = f"NAME ({listed(header.names)})" if header.line else f"N, from 1 to {len(header.names)}"
    raise source.error(None, f"more than one column could hold the labels; name it with --label-column {choice}")


def _text_column(source: Source, header: Header, label: int) -> int:
    """The one that is named, or else the one with the most words."""
    column = source.options.column
    named = header.find(*TEXT_COLUMNS) if column is None else locate_column(source, column)[1]
    if named is not None and named != label:
        return named
    rows = header.rows_below(source.sample)
    others = [at for at in range(len(header.names)) if at != label]
    if not others:
        raise source.error(None, "it has one column; write text<TAB>label on each line")
    return max(others, key=lambda at: sum(len(row[at].split()) for row in rows if at < len(row)))


def _label_comes_first(rows: list[list[str]]) -> bool:
    """Labels repeat and are short; texts do neither."""
    first, last = ([row[end] for row in rows if len(row) > 1] for end in (0, -1))
    return (len(set(first)), "".join(first).count(" ")) < (len(set(last)), "".join(last).count(" "))


def _label(source: Source, cell: str, line: int) -> str:
    if not cell.strip():
        raise source.error(line, "no label beside the text; mend the line, or label it _")
    return source.mapped(cell.strip()) if source.options.label_map else cell.strip()


def _table(source: Source, header: Header, text: int, label: int) -> Iterator[Batch]:
    others = {name: at for at, name in enumerate(header.distinct_names()) if at not in (text, label)}
    for chunk in read_rows(source, header):
        if rows := [row for row in chunk if row.cells]:
            yield RawBatch(
                texts=[row.cells[text] for row in rows],
                sentence_labels=[_label(source, row.cells[label], row.line) for row in rows],
                fields=[{name: row.cells[at] for name, at in others.items()} for row in rows] if others else None,
            )


def _two_columns(source: Source) -> Iterator[Batch]:
    """With no header and no other column, the text may hold tabs of its own."""
    label_first = _label_comes_first([line.rstrip("\t").split("\t") for line in source.sample])
    for block in source.blocks:
        batch = RawBatch(texts=(texts := []), sentence_labels=(labels := []))
        for number, line in enumerate(block.lines(), block.line):
            if not line.strip():
                continue
            if label_first:
                label, tab, text = line.partition("\t")
            else:
                text, tab, label = line.rstrip("\t ").rpartition("\t")
            if not tab:
                raise source.error(number, "no tab between the text and its label; mend the line")
            if all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in (text, label)):
                text, label = text[1:-1].replace('""', '"'), label[1:-1]
            texts.append(text)
            labels.append(_label(source, label, number))
        if texts:
            yield batch


class LabelledWriter(Writer[Batch]):
    holds = frozenset({LINE_LABELS})

    def render(self, batch: Batch) -> str:
        texts = batch.as_texts()
        labels = batch.sentence_labels or [NO_LABEL] * len(batch)
        lines = (text.replace("\n", " ") for text in texts)  # a table's cell may hold line breaks
        return "".join(map("{}\t{}\n".format, labels, lines))
