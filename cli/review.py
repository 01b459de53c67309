"""cslid review"""

from __future__ import annotations

import string
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click

from lidcore.annotation.review_file import ReviewFile
from lidcore.annotation.session import Session
from lidcore.annotation.workload import Workload
from lidcore.errors import UsageError
from lidcore.formats import open_source
from lidcore.formats.target import Target
from lidcore.streams.files import STDIO

from . import options
from .review_screen import Screen
from .review_terminal import RESIZED, Terminal
from .terminal import note

# Languages and a file's own labels take the spare keys, in order.
FIXED_KEYS = {
    "mixed": "m",
    "name": "n",
    "location": "l",
    "number": "#",
    "sym": ".",
    "foreign": "f",
    "ambiguous": "a",
    "other": "o",
}
SPARE_KEYS = "1234567890" + string.ascii_uppercase

Action = Callable[[], str | None]


def assign_keys(labels: Sequence[str]) -> dict[str, str]:
    """Each label by its key. If there are more labels than keys, the last go without."""
    numbered = dict(zip(SPARE_KEYS, (label for label in labels if label not in FIXED_KEYS), strict=False))
    return numbered | {key: label for label, key in FIXED_KEYS.items() if label in labels}


def _commands(session: Session, screen: Screen, terminal: Terminal) -> dict[str, Action]:
    def move_rows(rows_down: int) -> None:
        session.move(screen.steps_to_row(rows_down, terminal.size.columns))

    actions: dict[tuple[str, ...], Action] = {
        ("enter",): session.accept,
        ("left",): partial(session.move, -1),
        ("right", " "): partial(session.move, 1),
        ("up",): partial(move_rows, -1),
        ("down",): partial(move_rows, 1),
        ("tab",): session.next_doubt,
        ("r",): session.repeat,
        ("u", "backspace", "ctrl-z"): session.undo,
        ("b", "page up"): partial(session.turn, -1),
        ("s", "page down"): partial(session.turn, 1),
        ("q", "ctrl-c", "ctrl-d"): session.quit,
        (RESIZED,): lambda: None,
    }
    return {key: action for keys, action in actions.items() for key in keys}


def _converse(session: Session, labels: Sequence[str], terminal: Terminal, file: ReviewFile) -> None:
    """Answer keys until the session is over. Work is saved before the next screen is drawn."""
    labels_by_key = assign_keys(labels)
    screen = Screen(session, labels_by_key)
    actions = _commands(session, screen, terminal)
    actions |= {key: partial(session.set_label, label) for key, label in labels_by_key.items()}
    greeting = "All are checked: b goes back, q quits" if file.is_complete else None
    with terminal.full_screen():
        terminal.draw(screen.lines(terminal.size, greeting))
        for key in terminal.keystrokes():
            remark = actions[key]() if key in actions else "That key does nothing; the keys are below"
            file.save(session.accepted, session.repeats)
            if session.is_over:
                return
            terminal.draw(screen.lines(terminal.size, remark))


def _outcome(checked: int, workload: Workload, output: str) -> str:
    total = len(workload.stops)
    if checked < total:
        return f"checked {checked:,} of {total:,} sentences; {output} lacks the rest until you run this again to go on"
    if workload.only_disputes:
        return f"{output} holds all {len(workload):,} sentences, of which {total:,} had disputed words"
    return f"checked all {total:,} sentences, which are in {output}"


@click.command("review")
@click.argument("file", default=STDIO, metavar="[FILE]")
@options.reading
@options.label_map
@click.option("--labels", metavar="LABEL,...", help="Also offer these labels, which the file lacks so far.")
@click.option("--all", "every_sentence", is_flag=True, help="Stop at every sentence, not only at disputed words.")
@click.option("-o", "--output", required=True, metavar="FILE", help="Save the checked sentences here.")
def command(file: str, labels: str | None, every_sentence: bool, output: str, **given: Any) -> None:
    """Correct labels in the terminal. The keys are on the screen.

    Each sentence is saved as you accept it, and the same command goes on where you stopped.

    \b
    Example:
      cslid tag --lang tam --scores examples/comments.txt | cslid review -o checked.tsv
    """
    if file == STDIO and sys.stdin.isatty():
        raise UsageError("name the file to review, or pipe it in")
    terminal = Terminal()
    source, target = open_source(file, options.read_options(given)), Target(path=output)
    format_name, tagset = target.format_for(source), target.conversion_tagset(source)
    workload = Workload(source, every_sentence)
    choices = workload.label_choices([label for label in (labels or "").split(",") if label.strip()])
    with ReviewFile(output, format_name, tagset, workload) as saved:
        if workload.stops:
            _converse(Session(workload, dict(saved.accepted), saved.repeats), choices, terminal, saved)
        else:
            saved.write()
    if saved.notice:
        note(saved.notice)
    note(_outcome(len(saved.accepted), workload, output))
