"""The terminal that `review` talks to, whatever stdin and stdout are: keys in, whole screens out."""

from __future__ import annotations

import os
import re
import select
import sys
import termios
import tty
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from lidcore.errors import CslidError

RESIZED = "resized"
# The alternate screen, no cursor, no wrapping, and pasted text in brackets; then all of that undone
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h", "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_KEY = re.compile(r"\x1b(?:\[[0-9;]*[@-~]|O[A-Z]|[^\x1b])?|\r\n|.", re.DOTALL)
_UNFINISHED = re.compile(rb"\x1b(?:\[[0-9;]*|O)?\Z")
_NAMES = {
    **dict.fromkeys(("\r", "\n", "\r\n"), "enter"),
    **{"\t": "tab", "\x7f": "backspace", "\b": "backspace", "\x03": "ctrl-c", "\x04": "ctrl-d", "\x1a": "ctrl-z"},
    **{"\x1b[5~": "page up", "\x1b[6~": "page down"},
    **{
        f"\x1b{mode}{letter}": name
        for mode in "[O"
        for letter, name in {"A": "up", "B": "down", "C": "right", "D": "left"}.items()
    },
}


class Terminal:
    """The terminal on stdin, or else the process's own, as at the end of a pipe."""

    def __init__(self) -> None:
        try:
            path = os.ttyname(sys.stdin.fileno()) if sys.stdin.isatty() else "/dev/tty"
            self._descriptor = os.open(path, os.O_RDWR | os.O_NOCTTY)
        except OSError:
            raise CslidError(
                "review reads keys from a terminal, and there is none; run it in one, or use convert --to csv"
            ) from None

    @property
    def size(self) -> os.terminal_size:
        """Its columns and lines."""
        size = os.get_terminal_size(self._descriptor)
        return os.terminal_size((size.columns or 80, size.lines or 24))

    @contextmanager
    def full_screen(self) -> Iterator[None]:
        """Take over the terminal, and leave it as it was."""
        settings = termios.tcgetattr(self._descriptor)
        try:
            tty.setraw(self._descriptor)  # which drops what was typed before there was a sentence to see
            self._write(_ENTER)
            yield
        finally:
            with suppress(OSError, termios.error):  # the window may be gone
                self._write(_LEAVE)
                termios.tcsetattr(self._descriptor, termios.TCSADRAIN, settings)

    def draw(self, lines: Sequence[str]) -> None:
        """Replace the screen with these lines."""
        self._write("".join(f"\x1b[{row};1H\x1b[2K{line}" for row, line in enumerate(lines, 1)) + "\x1b[J")

    def keystrokes(self) -> Iterator[str]:
        """Each key's character or name, and RESIZED when the window changes. Pasted text is no keys."""
        size, is_pasting = self.size, False
        while True:
            if not self._has_input(seconds=0.2):
                if size != (size := self.size):
                    yield RESIZED
                continue
            data = os.read(self._descriptor, 4096)
            if not data:
                return
            while _UNFINISHED.search(data) and self._has_input(seconds=0.1):  # a slow link can split an arrow key
                data += os.read(self._descriptor, 4096) or b"\0"
            for key in _KEY.findall(data.decode(errors="replace")):
                if key in (_PASTE_START, _PASTE_END):
                    is_pasting = key == _PASTE_START
                elif not is_pasting:
                    yield _NAMES.get(key, key)

    def _has_input(self, seconds: float) -> bool:
        return bool(select.select([self._descriptor], [], [], seconds)[0])

    def _write(self, text: str) -> None:
        with open(self._descriptor, "wb", closefd=False) as file:
            file.write(text.encode(errors="replace"))
