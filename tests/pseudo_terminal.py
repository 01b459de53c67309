"""Running a shell command in a real pseudo-terminal, pressing keys, and reading the screen as a person sees it."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
from pathlib import Path

import pyte

KEYS = {"Enter": "\r", "Tab": "\t", "←": "\x1b[D", "→": "\x1b[C", "↑": "\x1b[A", "↓": "\x1b[B"}
END_OF_SCREEN = b"\x1b[J"
PATIENCE = 60  # seconds


class PseudoTerminal:
    def __init__(self, command, folder, columns=80, lines=24, **environment):
        self.screen = pyte.Screen(columns, lines)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self._master, slave = os.openpty()
        self._set_size(columns, lines)
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.process = subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            env=os.environ | {"PATH": path, "NO_COLOR": ""} | environment,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        self._await_screen()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        os.close(self._master)

    @property
    def text(self):
        rows = ([row[column].data for column in range(self.screen.columns)] for row in self._rows())
        return "\n".join("".join(row).rstrip() for row in rows)

    @property
    def word_at_cursor(self):
        return "".join(cell.data for row in self._rows() for _, cell in sorted(row.items()) if cell.reverse)

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._master)[3] & termios.ECHO)

    def press(self, keys):
        """Keys separated by spaces, each once the last has been answered."""
        for key in keys.split():
            self.send(KEYS.get(key, key))
        return self

    def send(self, text):
        os.write(self._master, text.encode())
        self._await_screen()

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self._set_size(columns, lines)
        self._await_screen()

    def finish(self, status=0):
        """What was printed after the last screen, by a command that must end by itself."""
        while self._read():
            pass
        assert self.process.wait(PATIENCE) == status, self.raw[-2000:]
        return self.raw.rpartition(b"\x1b[?1049l")[2].decode().replace("\r\n", "\n")

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _rows(self):
        return [self.screen.buffer[line] for line in range(self.screen.lines)]

    def _set_size(self, columns, lines):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))

    def _await_screen(self):
        while self._read() and not self.raw.endswith(END_OF_SCREEN):
            pass

    def _read(self):
        assert select.select([self._master], [], [], PATIENCE)[0], f"no answer:\n{self.text}"
        try:
            data = os.read(self._master, 1 << 16)
        except OSError:  # on Linux, the command has ended
            return False
        self.raw += data
        self._stream.feed(data)
        return bool(data)
