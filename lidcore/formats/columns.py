"""Reading `tsv`, `lince`, `bio` and `sentimix`: a word a line, tabs between columns, a blank line after a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from ..labels import Memo, TagSet, label_by_form
from ..layout import Columns, Layout
from ..sentence import NO_LABEL, NO_SCORE, WordBatch, unique_name
from ..streams.files import Block
from .base import Source
from .blocks import LONGEST_SENTENCE, whole_paragraphs
from .column_writers import COMMENTS, GOES_ON
from .evidence import is_label, label_separator, word_header
from .headers import LABEL_COLUMNS, WORD_COLUMNS

_TAB, _NEWLINE = b"\t\n"
_SCORE = re.compile(r"[01]\.\d{4}|_")
_POST_HEADING = re.compile(r"(?:# sent_enum[^\t\n]*|meta\t\d+)(?:\t([^\n]*))?\n", re.IGNORECASE)
_QUOTED_CELL = re.compile(r'(?m)(?:^|(?<=\t))"([^\t\n]*)"(?=\t|$)')


def read(source: Source) -> Iterator[WordBatch]:
    return iter(_Reader(source))


class _Lines:
    """A block's lines as arrays with an entry a line, since a Python step for each is too slow."""

    def __init__(self, text: str) -> None:
        self.cells = np.array(text.replace("\t", "\n").split("\n"), object)  # of all the lines, end to end
        self._bytes = np.frombuffer(text.encode() + b"\0", np.uint8)
        cell_ends = np.flatnonzero((self._bytes == _TAB) | (self._bytes == _NEWLINE))
        last_cells = np.flatnonzero(self._bytes[cell_ends] == _NEWLINE)
        self.widths = np.diff(last_cells, prepend=-1)
        self.first_cells = last_cells - self.widths + 1
        self._starts = np.concatenate([[0], cell_ends[last_cells[:-1]] + 1])
        self.is_blank = self.start_with(b"\n")

    def start_with(self, opening: bytes) -> np.ndarray:
        """Whether each line opens with these one or two bytes."""
        return np.all([self._bytes[self._starts + at] == byte for at, byte in enumerate(opening)], axis=0)

    def text(self, line: int) -> str:
        first = self.first_cells[line]
        return "\t".join(self.cells[first : first + self.widths[line]]) + "\n"

    def column(self, lines: np.ndarray, number: int) -> list[str]:
        return self.cells[self.first_cells[lines] + number].tolist()

    def sentence_ends(self) -> np.ndarray:
        """Whether each line is the last of its sentence: a blank one, or one where a long sentence is cut."""
        numbers = np.arange(len(self.is_blank))
        since_blank = numbers - np.maximum.accumulate(np.where(self.is_blank, numbers, -1))
        next_is_blank = np.append(self.is_blank[1:], False)
        return self.is_blank | ((since_blank % LONGEST_SENTENCE == 0) & ~next_is_blank)


class _Reader:
    """The first lines settle how the file is written, and the first words how many columns it has."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.skipped, self.names = _header(source)
        rows = [line.split("\t") for line in source.sample[self.skipped :] if "\t" in line.strip() and line[:2] != "# "]
        _refuse_misplaced_labels(source, rows, self.skipped)
        self.separator = None if rows else label_separator(source.sample[self.skipped :])
        self.is_quoted = bool(rows) and all(re.fullmatch('".+"', cell) for row in rows for cell in row[:2])
        self.width = 0
        self.has_scores: bool | None = None

    def __iter__(self) -> Iterator[WordBatch]:
        return map(self._batch, whole_paragraphs(map(self._tidied, self.source.blocks), LONGEST_SENTENCE))

    def _tidied(self, block: Block) -> Block:
        """The block without header lines, padding at line ends, quotes on every cell, or a stand-in for the tab."""
        text, line = block
        if line <= self.skipped:
            text, line = text.split("\n", self.skipped - line + 1)[-1], self.skipped + 1
        if self.separator:
            text = "\n".join(map(partial(_with_tabs, self.separator), text.split("\n")))
        if self.is_quoted:
            text = _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), text)
        if "\t\n" in text or " \n" in text:
            text = "\n".join(map(_unpadded, text.split("\n")))
        return Block(text, line)

    def _batch(self, block: Block) -> WordBatch:
        lines = _Lines(block.text)
        is_end = lines.sentence_ends()
        sentence_of = np.cumsum(is_end) - is_end  # for each line
        comments = [""] * int(is_end.sum())
        is_word = ~lines.is_blank
        for line, comment in self._comment_lines(lines, block.line):
            comments[sentence_of[line]] += comment
            is_word[line] = False
        rows = np.flatnonzero(is_word)
        self._check_widths(lines, rows, block.line)

        lengths = np.bincount(sentence_of[rows], minlength=len(comments)).tolist()
        batch = WordBatch(lines.column(rows, 0), lengths=lengths, lines=rows + block.line, fits_a_line=True)
        if self.width > 1:
            batch.labels = self._labels(lines.column(rows, 1), batch)
        others = [lines.column(rows, number) for number in range(2, self.width)]
        if others and self._are_scores(others[-1]):
            batch.scores = self._scores(others.pop(), rows + block.line)
        batch.sentence_labels = _sentence_labels(comments)
        batch.layout = self._layout(others, comments, is_cut=~lines.is_blank[is_end])
        if self.source.format in ("lince", "sentimix"):  # only a comment line makes an empty post
            posts = [number for number, length in enumerate(lengths) if length or comments[number]]
            return batch if len(posts) == len(batch) else batch.take(posts)
        return batch

    def _comment_lines(self, lines: _Lines, first_line: int) -> Iterator[tuple[int, str]]:
        """The number and the text of each comment, which must stand above its sentence's words."""
        candidates = lines.start_with(b"# ")
        if self.source.format == "sentimix":
            candidates |= lines.start_with(b"me")
        latest = -1
        for line in np.flatnonzero(candidates).tolist():
            text = lines.text(line)
            if _POST_HEADING.match(text) or (text[0] == "#" and "\t" not in text):
                if line - 1 != latest and not lines.is_blank[line - 1]:
                    raise self.source.error(first_line + line, "a comment inside a sentence; add a blank line above it")
                latest = line
                yield line, text

    def _check_widths(self, lines: _Lines, rows: np.ndarray, first_line: int) -> None:
        if not self.width and len(rows):
            self.width = int(np.bincount(lines.widths[rows]).argmax())
        wrong = rows[(lines.widths[rows] != self.width) | lines.start_with(b"\t")[rows]]
        if len(wrong):
            found = lines.widths[wrong[0]]
            cause = f"{found} columns where other lines have {self.width}"
            cause = "no word before the tab" if found == self.width else cause
            raise self.source.error(
                first_line + wrong[0], f"{cause}; mend the line, or add --from text for raw comments"
            )

    def _labels(self, cells: list[str], batch: WordBatch) -> list[str]:
        if self.source.format == "sentimix" and self.source.tagset is None and "O" in cells:
            self.source.tagset = TagSet("coli", languages=self.source.options.languages, table={"O": "sym"})
        if self.source.format != "bio":
            return self.source.translate(cells, batch.words, "lince" if self.source.format == "lince" else "cslid")
        inside = Memo(lambda tag: NO_LABEL if tag.strip() in ("O", "o") else re.sub(r"(?i)^\s*[BIESLU]-", "", tag))
        labels = self.source.translate(inside.map(cells), batch.words)
        outside = Memo(lambda word: label_by_form(word) or NO_LABEL)
        return [outside[word] if label == NO_LABEL else label for word, label in zip(batch.words, labels, strict=True)]

    def _are_scores(self, cells: list[str]) -> bool:
        """Whether the last column is the one that `tag --scores` adds."""
        if self.has_scores is None and cells:
            self.has_scores = all(map(_SCORE.fullmatch, set(cells))) and set(cells) != {NO_LABEL}
        return bool(self.has_scores)

    def _scores(self, cells: list[str], lines: np.ndarray) -> list[float]:
        try:
            return Memo(lambda cell: NO_SCORE if cell == NO_LABEL else float(cell)).map(cells)
        except ValueError:
            wrong = next(at for at, cell in enumerate(cells) if not _SCORE.fullmatch(cell))
            raise self.source.error(lines[wrong], "the last column holds no score here; mend it, or write _") from None

    def _layout(self, others: list[list[str]], comments: list[str], is_cut: np.ndarray) -> Layout:
        by_word: Columns = {}
        for number, column in enumerate(others, 2):
            name = self.names[number] if number < len(self.names) else str(number + 1)
            by_word[unique_name(name, by_word)] = column
        by_sentence = {COMMENTS: comments} if any(comments) else {}
        extras = [f"column {name}" for name in by_word]
        if any(_POST_HEADING.sub("", comment) or comment[0] != "#" for comment in filter(None, comments)):
            extras.append("the meta lines" if self.source.format == "sentimix" else "the comment lines")
        if is_cut.any():
            by_sentence[GOES_ON] = ["yes" if cut else "" for cut in is_cut.tolist()]
            extras.append(f"a sentence of over {LONGEST_SENTENCE:,} lines in one piece")
        name = self.source.format
        return Layout(name, self.names[:2], by_word, by_sentence, dict.fromkeys(extras, name))


def _header(source: Source) -> tuple[int, list[str]]:
    """The header's line and its names, if there is one."""
    header = word_header(source)
    if not header or header.delimiter not in "\t " or len(header.names) < 2:
        return 0, []
    if (header.find(*WORD_COLUMNS), header.find(*LABEL_COLUMNS)) != (0, 1):
        raise source.error(header.line, "tsv has the word first and its label second; move them, or add --from coli")
    source.note_title(header.line)
    return header.line, header.names


def _refuse_misplaced_labels(source: Source, rows: list[list[str]], skipped: int) -> None:
    known_first, known_second = (sum(is_label(row[at]) for row in rows) for at in (0, 1))
    if known_first == len(rows) > max(2, 2 * known_second):
        raise source.error(skipped + 1, "the labels stand before the words; swap the two columns")
    if rows and not skipped and re.fullmatch(r"[^#\t][^\t]*\t+", source.sample[0]):
        raise source.error(1, "this line has no label; delete it if it is a title, or else label it _")


def _with_tabs(separator: str, line: str) -> str:
    """A line whose label follows a space or another mark, with a tab there."""
    if separator == " " and len(cells := line.split()) > 2 and is_label(cells[1]) and cells[0] != "#":
        return "\t".join(cells)
    word, found, label = line.rstrip(" ").rpartition(separator)
    if not found or (line.startswith("# ") and word != "#"):
        return line
    return f"{word.rstrip(' ')}\t{label.strip(' ')}"


def _unpadded(line: str) -> str:
    """The line without white space at its end, unless that is part of a bare word or an empty label."""
    stripped = line.rstrip(" \t")
    return stripped if not stripped or "\t" in stripped or stripped.startswith("# ") else line


def _sentence_labels(comments: list[str]) -> list[str] | None:
    """The classes that follow the posts' numbers in a sentiment corpus."""
    if not any("\t" in comment for comment in comments):
        return None
    labels = [((heading := _POST_HEADING.search(comment)) and heading[1]) or NO_LABEL for comment in comments]
    return [label.strip() for label in labels] if set(labels) != {NO_LABEL} else None
