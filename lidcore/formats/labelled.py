"""`labelled`: a label for each whole line. Written as `label<TAB>text`; read in either order."""

from __future__ import annotations

from collections.abc import Iterator

from ..sentence import NO_LABEL, Batch, RawBatch
from .base import Source, Writer
from .delimited import column_key

_HEADER_NAMES = {"text", "comment", "sentence", "tweet", "label", "class", "category", "tag"}


def _label_comes_first(rows: list[list[str]]) -> bool:
    """Labels repeat and are short; texts do neither."""
    first, last = ([row[end] for row in rows] for end in (0, -1))
    return (len(set(first)), "".join(first).count(" ")) < (len(set(last)), "".join(last).count(" "))


def read(source: Source) -> Iterator[Batch]:
    rows = [line.rstrip("\t").split("\t") for line in source.sample if line.strip()]
    label_first = _label_comes_first([row for row in rows if len(row) > 1])
    has_header = bool(rows) and all(column_key(name) in _HEADER_NAMES for name in rows[0])
    for block in source.blocks:
        batch = RawBatch(texts=(texts := []), sentence_labels=(labels := []))
        for number, line in enumerate(block.lines(), block.line):
            if not line.strip():
                continue
            if has_header:
                has_header = False
                continue
            if label_first:
                label, tab, text = line.partition("\t")
            else:
                text, tab, label = line.rstrip("\t ").rpartition("\t")
            if not tab or not label.strip():
                raise source.error(number, "no tab between the text and its label; mend the line")
            texts.append(text)
            labels.append(source.mapped(label.strip()) if source.options.label_map else label.strip())
        if texts:
            yield batch


class LabelledWriter(Writer[Batch]):
    def render(self, batch: Batch) -> str:
        texts = batch.as_texts()
        labels = batch.sentence_labels or [NO_LABEL] * len(batch)
        lines = (text.replace("\n", " ") for text in texts)  # a table's cell may hold line breaks
        return "".join(map("{}\t{}\n".format, labels, lines))
