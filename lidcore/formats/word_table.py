"""What `coli` and `csv` share: a table with a word a row, which someone may have corrected in a spreadsheet."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress, count, pairwise
from unicodedata import normalize

from ..labels import is_known
from ..languages import is_language
from ..layout import Columns
from ..sentence import NO_LABEL, NO_SCORE, WordBatch
from .base import Source, listed
from .blocks import LONGEST_SENTENCE
from .delimited import Row
from .headers import LABEL_COLUMNS, WORD_COLUMNS, Header, mostly

SENTENCE_COLUMNS = ("sentence", "sentence_id", "sent_id", "sent", "sentence_#", "sentence_no", "sent_no")
REMEMBERED_SENTENCES = 100_000
_SCORE = re.compile(r"0([.,]\d+)?|1([.,]0+)?|")

Chunks = Iterator[list[Row]]


def sentence_name(cell: str) -> str:
    """A sentence's number or name, without the padding and the wide digits that do not change it."""
    return normalize("NFKC", cell).strip()


def opening_rows(chunks: Chunks, wanted: int) -> tuple[list[Row], Chunks]:
    """The first rows, however they arrive, and all the chunks again."""
    rows: list[Row] = []
    for chunk in chunks:
        rows += chunk
        if len(rows) >= wanted:
            break
    return rows[:wanted], chain([rows], chunks)


def in_sentences(chunks: Chunks, starts_one: Callable[[Row, Row], bool]) -> Iterator[tuple[list[list[Row]], bool]]:
    """Each chunk's whole sentences, and whether they end the file. `starts_one` is given two rows in turn."""
    held: list[Row] = []
    for chunk in chunks:
        rows = held + chunk
        first = max(len(held), 1)
        starts = [0]
        for start in [*compress(count(first), map(starts_one, rows[first - 1 :], rows[first:])), len(rows)]:
            starts += [*range(starts[-1] + LONGEST_SENTENCE, start, LONGEST_SENTENCE), start]
        starts.pop()
        if len(starts) > 1:
            yield [rows[start:end] for start, end in pairwise(starts)], False
        held = rows[starts[-1] :]
    if held:
        yield [held], True


class WordTable:
    """Makes batches of such a table's rows, and watches for a sorted sheet and for mistyped labels."""

    def __init__(self, source: Source, header: Header, opening: list[Row]) -> None:
        self.source = source
        self.names = header.distinct_names()
        self.word = header.find(*WORD_COLUMNS) or 0
        self.label = header.find(*LABEL_COLUMNS)
        self.sentence = header.find(*SENTENCE_COLUMNS)
        score = header.find("score")
        is_a_score = score is not None and mostly(_SCORE.fullmatch(r.cells[score].strip()) for r in opening if r.cells)
        self.score = score if is_a_score else None
        self._label_counts: Counter[str] = Counter()
        self._unknown_rows: dict[str, list[int]] = {}
        self._latest_name = ""
        self._name_before: dict[str, str] = {}

    def batch(self, sentences: list[list[Row]], unguarded: Callable[[str], str] | None = None) -> WordBatch:
        """The words, labels and scores of these sentences."""
        rows = list(chain.from_iterable(sentences))
        words = [row.cells[self.word] for row in rows]
        if "" in words:
            raise self.source.error(rows[words.index("")].line, "the word is missing; type it in, or delete the row")
        if unguarded:
            words = [unguarded(word) if word[0] == "'" else word for word in words]
        batch = WordBatch(words, lengths=list(map(len, sentences)), lines=[row.line for row in rows])
        if self.label is not None:
            spellings = [row.cells[self.label] for row in rows]
            batch.labels = self.source.translate(spellings, words, "coli" if self.source.format == "coli" else "cslid")
            self._count_labels(spellings, rows)
        if self.score is not None:
            batch.scores = [self._score(row, row.cells[self.score]) for row in rows]
        return batch

    def columns(self, sentences: list[list[Row]], numbers: Iterable[int]) -> Columns:
        """Some columns' cells, by the columns' names."""
        return {self.names[at]: [row.cells[at] for rows in sentences for row in rows] for at in numbers}

    def is_empty_comment(self, rows: list[Row]) -> bool:
        """Whether a sentence is one row with no word and no label, as `--to csv` writes an empty comment."""
        return len(rows) == 1 and not any(rows[0].cells[at] for at in (self.word, self.label) if at is not None)

    def check_order(self, name: str, line: int, is_its_start: bool = False) -> None:
        """Refuse a sentence's number that comes back, unless the numbering has just started again."""
        if len(self._name_before) < REMEMBERED_SENTENCES and re.fullmatch(r"\D{0,12}\d+(\.0)?", name):
            self._name_before.setdefault(name, self._latest_name)
        is_in_order = name == self._latest_name or self._name_before.get(name, "") in ("", self._latest_name)
        if not (is_in_order or is_its_start):
            cause = f"sentence {name} comes back after other rows, so its words' order is in doubt"
            raise self.source.error(line, f"{cause}; sort the sheet back, by sentence and word")
        self._latest_name = name

    def note_doubtful_labels(self) -> None:
        """Name the rows whose label is outside the tag set that the others keep to."""
        if 2 * sum(self._label_counts[label] for label in self._unknown_rows) >= self._label_counts.total():
            return
        places = [
            f"{label!r} in row {listed(map(str, rows), 5)}"
            for label, rows in self._unknown_rows.items()
            if self._is_stray(label)
        ]
        if places:
            self.source.notes.append(
                f"labels outside the tag set: {listed(places)}; mend them, or rename them with --map"
            )

    def _count_labels(self, spellings: list[str], rows: list[Row]) -> None:
        self._label_counts.update(spellings)
        unknown = {label for label in set(spellings) if not self._is_expected(self.source.mapped(label))}
        for label, row in zip(spellings, rows, strict=True) if unknown else ():
            if label in unknown and len(numbers := self._unknown_rows.setdefault(label, [])) < 100:
                numbers.append(row.number)

    def _is_expected(self, label: str) -> bool:
        options = self.source.options
        return is_known(label) or label.strip() in (NO_LABEL, *options.languages, *options.label_map.values())

    def _is_stray(self, label: str) -> bool:
        """A label of the user's own is common. A rare language's code is doubted if it is close to another label."""
        key = label.strip().lower()
        if self._label_counts[label] > max(3, self._label_counts.total() / 100):
            return False
        if not is_language(key) or self.source.options.languages:
            return True
        others = (other.lower() for other in self._label_counts if other not in self._unknown_rows)
        return any((Counter(key) & Counter(other)).total() >= len(key) - 1 >= len(other) - 2 for other in others)

    def _score(self, row: Row, cell: str) -> float:
        try:
            return NO_SCORE if cell.strip().lower() in ("", "n/a", "na") else float(cell.replace(",", "."))
        except ValueError:
            raise self.source.error(row.line, f"the score {cell[:20]!r} is no number; mend it, or empty it") from None
