"""What `review` shows: progress, the sentence with a label under each word, and the keys."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from lidcore.annotation.marks import DISPUTED, UNDECIDED, disputes_in
from lidcore.annotation.session import Session
from lidcore.formats.inline import distinct_colours, visible

HELP = (
    ("Enter", "accept"),
    ("←→", "word"),
    ("Tab", "doubts"),
    ("r", "repeat"),
    ("u", "undo"),
    ("b", "back"),
    ("s", "skip"),
    ("q", "quit"),
)
BOLD, DIM, UNDERLINED, REVERSED = "1", "2", "4", "7"
MARGIN, GAP, BAR_WIDTH = 1, 2, 20  # columns
USUAL_ROOM = 9  # lines for the sentence
BLUE, BRIGHT_BLUE = 34, 94  # many terminals' plain blue is too dark to read for long
_INDIC = re.compile("[\u0900-\u0dff]")


class Piece(NamedTuple):
    """Text in one style, which is a list of ANSI codes."""

    text: str
    style: str = ""


Cell = tuple[list[Piece], ...]  # things that stay together: a list of pieces for each line


def _character_width(character: str) -> int:
    if character == "\ufe0f":  # it makes the character before it an emoji, which is two columns wide
        return 1
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


@lru_cache(maxsize=1 << 16)
def width_of(text: str) -> int:
    """The most columns that a terminal gives this text. They differ on Indic vowel signs and joined emoji."""
    return len(text) if text.isascii() else sum(map(_character_width, text))


def _shortened(text: str, columns: int) -> str:
    text = visible(text).replace("\t", "␉")
    if width_of(text) <= columns:
        return text
    fitting = sum(width < columns for width in accumulate(map(_character_width, text)))
    return text[:fitting] + "…"


def _is_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)


def _cell_width(cell: Cell) -> int:
    return max(sum(width_of(piece.text) for piece in line) for line in cell)


def _wrapped(cells: Sequence[Cell], columns: int) -> list[dict[int, int]]:
    """For each row, the column at which each of its cells starts, by the cell's index."""
    rows: list[dict[int, int]] = []
    column = columns
    for index, cell in enumerate(cells):
        width = _cell_width(cell)
        if not rows or column + width > columns - MARGIN:
            rows.append({})
            column = MARGIN
        rows[-1][index] = column
        column += width + GAP
    return rows


def _row_lines(cells: Sequence[Cell], row: dict[int, int]) -> list[str]:
    """Each cell is sent to its own column, so a word that is narrower than we thought shifts nothing after it."""
    lines = [""] * len(cells[0])
    for index, column in row.items():
        for number, pieces in enumerate(cells[index]):
            lines[number] += f"\x1b[{column + 1}G" + "".join(f"\x1b[{style}m{text}\x1b[m" for text, style in pieces)
    return lines


def _flowed(items: Iterable[list[Piece]], columns: int) -> list[str]:
    cells = [(pieces,) for pieces in items]
    return [line for row in _wrapped(cells, columns) for line in _row_lines(cells, row)]


def _style(*codes: str | None) -> str:
    return ";".join(filter(None, codes))


class Screen:
    """Turns a session into the lines of a window."""

    def __init__(self, session: Session, labels_by_key: dict[str, str]) -> None:
        self._session = session
        self._labels_by_key = labels_by_key
        self._spell = session.workload.tagset.spell
        colours = {} if os.environ.get("NO_COLOR") else distinct_colours(labels_by_key.values())
        self._colours = {label: str(BRIGHT_BLUE if code == BLUE else code) for label, code in colours.items()}

    def lines(self, size: os.terminal_size, remark: str | None = None) -> list[str]:
        """No more lines than the window has. The keys stay in one place unless a long sentence needs it."""
        top = [*self._progress(size.columns), ""]
        bottom = [*self._status(remark, size.columns), "", *self._keys(size.columns)]
        room = max(size.lines - len(top) - len(bottom), 3)
        middle = self._sentence(size.columns, room)
        padding = [""] * (min(room, USUAL_ROOM) - len(middle))
        return [*top, *middle, *padding, *bottom][: size.lines]

    def steps_to_row(self, rows_down: int, columns: int) -> int:
        """How many words lie between the cursor and the word above or below it."""
        cursor, rows = self._session.cursor, _wrapped(self._word_cells(columns), columns)
        current = next(number for number, row in enumerate(rows) if cursor in row)
        row = rows[min(max(current + rows_down, 0), len(rows) - 1)]
        return min(row, key=lambda index: abs(row[index] - rows[current][cursor])) - cursor

    def _progress(self, columns: int) -> list[str]:
        session = self._session
        total, done = len(session.workload.stops), len(session.accepted)
        kind = "Disputed sentence" if session.workload.only_disputes else "Sentence"
        tick = " ✓" if session.number in session.accepted else ""
        filled = BAR_WIDTH * done // total
        place = [Piece(f"{kind} {session.position + 1:,} of {total:,}{tick}", BOLD)]
        bar = [Piece("━" * filled), Piece("─" * (BAR_WIDTH - filled), DIM)]
        return _flowed([place, bar, [Piece(f"{done:,} checked")]], columns)

    def _word_cells(self, columns: int) -> list[Cell]:
        session, sentence = self._session, self._session.sentence
        doubtful = set(session.doubtful_words)
        # Some terminals reorder a line of right-to-left words, which would part them from labels on another line.
        labels_beside = _is_right_to_left(sentence.text)
        cells: list[Cell] = []
        for index, (word, label) in enumerate(zip(sentence.tokens, session.labels, strict=True)):
            name = "?" if label == DISPUTED else _shortened(self._spell(label), columns // 4)
            is_changed, colour = label != sentence.labels[index], self._colours.get(label)
            style = REVERSED if index == session.cursor else _style(colour, UNDERLINED if index in doubtful else None)
            room = columns - 2 * MARGIN - labels_beside * (width_of(name) + 2)
            word_piece = Piece(_shortened(word, room), style)
            label_piece = Piece(name + "*", _style(colour, BOLD)) if is_changed else Piece(name + " ", _style(colour))
            cells.append(
                ([word_piece, Piece("/", DIM), label_piece],) if labels_beside else ([word_piece], [label_piece])
            )
        return cells

    def _sentence(self, columns: int, room: int) -> list[str]:
        """The rows that fit, with the cursor's among them."""
        cells = self._word_cells(columns)
        rows = _wrapped(cells, columns)
        rows_a_page = max((room - 1) // (len(cells[0]) + 1), 1)
        current = next(number for number, row in enumerate(rows) if self._session.cursor in row)
        first = current - current % rows_a_page
        shown = rows[first : first + rows_a_page]
        lines = [line for row in shown for line in (*_row_lines(cells, row), "")]
        if len(shown) < len(rows):
            extent = f"words {min(shown[0]) + 1:,} to {max(shown[-1]) + 1:,} of {len(cells):,}: ↑↓ for the rest"
            lines += _flowed([[Piece(extent, BOLD)]], columns)
        elif _is_right_to_left(text := self._session.sentence.text):  # as typed, to be read in its own direction
            lines += _flowed([[Piece(_shortened(text, columns - 2 * MARGIN))]], columns)
        return lines[:room]

    def _status(self, remark: str | None, columns: int) -> list[str]:
        """The remark, or else what the input says of the word at the cursor."""
        sentence, cursor = self._session.sentence, self._session.cursor
        label, score = sentence.labels[cursor], sentence.scores[cursor] if sentence.scores else None
        if remark:
            parts = [remark]
        elif votes := disputes_in(sentence.fields).get(cursor):
            parts = ["Disputed:", *(f"{vote} in {file}" for file, vote in votes.items())]
        elif label in UNDECIDED:
            parts = ["Disputed" if label == DISPUTED else "Came with no label"]
        else:
            parts = [f"Came as {self._spell(label)}" + ("" if score is None else f", {score:.0%} sure")]
        if not remark and _INDIC.search(word := sentence.tokens[cursor]):
            # A terminal squeezes these wide letters into narrow cells, where they overlap.
            parts.append("".join(f"  {letter}" if letter.isalpha() else letter for letter in word))
        style = BOLD if remark else ""
        return _flowed(([Piece(_shortened(part, columns - 2 * MARGIN), style)] for part in parts), columns)

    def _keys(self, columns: int) -> list[str]:
        labels = (
            [Piece(key + " ", BOLD), Piece(_shortened(self._spell(label), 20), _style(self._colours.get(label)))]
            for key, label in self._labels_by_key.items()
        )
        commands = ([Piece(key + " ", BOLD), Piece(action, DIM)] for key, action in HELP)
        return _flowed(labels, columns) + _flowed(commands, columns)
