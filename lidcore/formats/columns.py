"""`tsv`, `lince` and `lince-submission`: a word a line, tabs between columns, a blank line after a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..labels import Memo, is_known
from ..sentence import NO_LABEL, WordBatch
from ..streams.files import BYTE_ORDER_MARK, Block, whole_paragraphs
from ..text.strings import Coded, interleaved
from .base import Source, Writer, refuse_unfit
from .detect import LABEL_COLUMNS, WORD_COLUMNS, label_separator, word_header

POST_COMMENT = "# sent_enum"
_TAB, _NEWLINE, _HASH, _SPACE = b"\t\n# "


@dataclass
class Layout:
    format: str
    comments: list[str]  # each sentence's comment lines
    extra_columns: list[list[str]]
    header: str = ""


def read(source: Source) -> Iterator[WordBatch]:
    skipped = _header_line(source)
    rows = [line.split("\t") for line in source.sample[skipped:200] if "\t" in line.strip() and line[:2] != "# "]
    if len(rows) > 2 and all(is_known(row[0]) for row in rows) and not any(is_known(row[1]) for row in rows):
        raise source.error(skipped + 1, "the labels stand before the words; swap the two columns")
    if rows and not skipped and re.fullmatch(r"[^#\t][^\t]*\t+", source.sample[0]):
        raise source.error(1, "this line has no label; delete it if it is a title, or else label it _")
    separator = None if any("\t" in line for line in source.sample) else label_separator(source.sample)
    quoted = bool(rows) and all(re.fullmatch('".+"', cell) for row in rows for cell in row[:2])
    width = 0
    for block in whole_paragraphs(_tidied(block, skipped, separator, quoted) for block in source.blocks):
        batch, width = _parse(block, source, width)
        if skipped:
            assert isinstance(batch.layout, Layout)
            batch.layout.header = source.sample[skipped - 1] + "\n"
        yield batch


def _header_line(source: Source) -> int:
    header = word_header(source.sample, is_csv=False)
    if not header or header.delimiter != "\t" or len(header.names) < 2:
        return 0
    if (header.find(*WORD_COLUMNS), header.find(*LABEL_COLUMNS)) != (0, 1):
        raise source.error(header.line, "tsv has the word first and its label second; move them, or add --from coli")
    return header.line


def _tidied(block: Block, skipped: int, separator: str | None, quoted: bool) -> Block:
    """The block without header lines, padding at line ends, quotes on every cell, or a stand-in for the tab."""
    text, line = block
    if line <= skipped:
        text, line = text.split("\n", skipped)[-1], skipped + 1
    if separator:
        mark = re.escape(separator)
        text = re.sub(rf"(?m)^(?!# )(.+?) *{mark} *([^{mark}\s]+) *$", r"\1\t\2", text)
        text = re.sub(rf"(?m)^{mark}$", "", text)
    if quoted:
        text = re.sub(r'(?m)(?:^|(?<=\t))"([^\t\n]*)"(?=\t|$)', lambda cell: cell[1].replace('""', '"'), text)
    if "\t\n" in text or " \n" in text:
        text = re.sub(r"(?m)^[ \t]+$|^(# [^\t\n]*?)[ \t]+$|(\t[^\t\n]*[^\t\n ])[ \t]+$", r"\1\2", text)
    return Block(text, line)


def _parse(block: Block, source: Source, width: int) -> tuple[WordBatch, int]:
    """Array operations on the separators find the structure, since a Python step per line is too slow."""
    cells = np.array(block.text.replace("\t", "\n").split("\n"), object)
    data = np.frombuffer(block.text.encode() + b"\n", np.uint8)
    separators = np.flatnonzero((data[:-1] == _TAB) | (data[:-1] == _NEWLINE))
    last_cells = np.flatnonzero(data[separators] == _NEWLINE)
    widths = np.diff(last_cells, prepend=-1)
    first_cells = last_cells - widths + 1
    starts = np.concatenate([[0], separators[last_cells[:-1]] + 1])
    is_blank = data[starts] == _NEWLINE
    sentence_of_line = np.cumsum(is_blank) - is_blank

    is_word = ~is_blank
    comments = [""] * int(is_blank.sum())
    hashed = np.flatnonzero((data[starts] == _HASH) & (data[starts + 1] == _SPACE))
    details = (hashed, first_cells[hashed], widths[hashed], sentence_of_line[hashed])
    for line, cell, count, sentence in zip(*(column.tolist() for column in details), strict=True):
        if count == 1 or cells[cell].lower().startswith(POST_COMMENT):
            if line and is_word[line - 1]:
                raise source.error(block.line + line, "a comment inside a sentence; add a blank line above it")
            comments[sentence] += (cells[cell] if count == 1 else "\t".join(cells[cell : cell + count])) + "\n"
            is_word[line] = False

    rows = np.flatnonzero(is_word)
    width = width or (int(np.bincount(widths[rows]).argmax()) if len(rows) else 0)
    if len(wrong := rows[(widths[rows] != width) | (data[starts[rows]] == _TAB)]):
        found = widths[wrong[0]]
        cause = "no word before the tab" if found == width else f"{found} columns where other lines have {width}"
        raise source.error(block.line + wrong[0], f"{cause}; mend the line, or add --from text for raw comments")
    columns = [cells[first_cells[rows] + column].tolist() for column in range(max(width, 1))]
    lengths = np.bincount(sentence_of_line[rows], minlength=len(comments)).tolist()
    if source.format == "lince":  # only a comment line makes an empty post
        kept = [index for index, length in enumerate(lengths) if length or comments[index]]
        lengths, comments = [lengths[index] for index in kept], [comments[index] for index in kept]
    batch = WordBatch(words=columns[0], lengths=lengths, lines=rows + block.line, fits_a_line=True)
    batch.layout = Layout(source.format, comments, columns[2:])
    if width > 1:
        batch.labels = source.translate(columns[1], batch.words, "lince" if source.format == "lince" else "cslid")
    if comments and all("\t" in comment for comment in comments):
        batch.sentence_labels = [comment.rpartition("\t")[2].strip() for comment in comments]
    return batch, width


def _repeated(text: str, batch: WordBatch) -> Coded:
    return Coded.among([text], np.zeros(len(batch.words), int))


class _ParagraphWriter(Writer[WordBatch]):
    """Works on bytes, since making and joining a string for each cell would take a sixth of `tag`'s time."""

    def render(self, batch: WordBatch) -> str:
        return self.encoded(batch).decode()

    @staticmethod
    def _paragraphs(batch: WordBatch, columns: list[Sequence[str]], comments: list[str]) -> bytes:
        """Each word's parts in a row, and each sentence between its comment and a blank line."""
        breaks: Sequence[str] = Coded.among(["", "\n"], np.arange(len(batch.lengths) + 1).clip(max=1))
        if any(comments):
            breaks = list(map(str.__add__, breaks, [*comments, ""]))
        return interleaved(columns, breaks, np.cumsum([0, *batch.lengths]))


class TsvWriter(_ParagraphWriter):
    format = "tsv"

    def header(self, first: WordBatch) -> str:
        if first.words and first.words[0].startswith(BYTE_ORDER_MARK) and self.format == "tsv":
            return BYTE_ORDER_MARK  # for the reader to drop, in place of the word's own
        return own.header if (own := self._own_layout(first)) else ""

    def encoded(self, batch: WordBatch) -> bytes:
        own = self._own_layout(batch)
        extras = list(own.extra_columns) if own else []
        if batch.scores is not None:
            extras.append(Memo("{:.4f}".format).map(batch.scores))
        labelled = self.format == "tsv" or batch.labels is not None
        labels = Coded.of(batch.labels or [NO_LABEL] * len(batch.words))
        end = "" if extras else "\n"
        cells = Memo(lambda label: f"\t{self.tagset.spell(label)}{end}" if labelled else end)
        columns = [batch.words, labels.map(cells.__getitem__)]
        for extra in extras:
            columns += [_repeated("\t", batch), extra]
        if extras:
            columns.append(_repeated("\n", batch))
        unfit = r"[\t\n]|^$|^(?i:# sent_enum)" + ("" if labelled else r"|^# |^ +$|\r$")
        if not (labelled and batch.fits_a_line and "".join(cells).isprintable()):
            refuse_unfit(batch, self.format, unfit)
        return self._paragraphs(batch, columns, self._comments(batch, own))

    def _own_layout(self, batch: WordBatch) -> Layout | None:
        return batch.layout if isinstance(batch.layout, Layout) and batch.layout.format == self.format else None

    def _comments(self, batch: WordBatch, own: Layout | None) -> list[str]:
        return own.comments if own else []


class LinceWriter(TsvWriter):
    format = "lince"

    def _comments(self, batch: WordBatch, own: Layout | None) -> list[str]:
        if own and (any(own.comments) or batch.labels is None):
            return own.comments
        classes = [f"\t{label}" for label in batch.sentence_labels or ()] or [""] * len(batch)
        return [
            f"{POST_COMMENT} = {number}{label}\n" if batch.labels is not None or label or not length else ""
            for number, (length, label) in enumerate(zip(batch.lengths, classes, strict=True), batch.first + 1)
        ]


class SubmissionWriter(_ParagraphWriter):
    def encoded(self, batch: WordBatch) -> bytes:
        return self._paragraphs(batch, [self.spelled(batch), _repeated("\n", batch)], [])
