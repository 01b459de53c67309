"""Where output may go: never over an input, nor over a file that the user may not write."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable
from pathlib import Path

from ..errors import CslidError, UsageError

STDIO = "-"
FilePath = str | os.PathLike[str]
_STDIN, _STDOUT = 0, 1
_DESCRIPTOR = re.compile(r"/(?:dev|proc/[0-9]+)/fd/([0-9]+)")
_MOST_LINKS = 40  # that Linux follows


def unwritable(path: FilePath, cause: str | None, flag: str = "-o") -> CslidError:
    """The error for an output that cannot be written."""
    return CslidError(f"{path}: cannot be written ({cause}); mend that, or change {flag}")


def descriptor_named(path: FilePath) -> int | None:
    """The open file descriptor that a name such as `/dev/stdout` or `/dev/fd/3` stands for."""
    link = Path(path)
    for _ in range(_MOST_LINKS):
        folder = Path(os.path.realpath(link.parent))
        if match := _DESCRIPTOR.fullmatch(str(folder / link.name)):
            return int(match[1])
        if not link.is_symlink():
            break
        link = folder / link.readlink()
    return None


def check_writable(path: FilePath, flag: str = "-o") -> None:
    """Refuse a read-only file, which renaming another over it would replace all the same."""
    try:
        mode = Path(path).stat().st_mode
    except FileNotFoundError:
        return
    except OSError as error:
        raise unwritable(path, error.strerror, flag) from None
    # The mode matters too, since root has access to everything.
    if stat.S_ISREG(mode) and not (mode & 0o222 and os.access(path, os.W_OK)):
        raise unwritable(path, "it is read-only", flag)


def check_output(output: FilePath, inputs: Iterable[FilePath], flag: str = "-o") -> None:
    """Refuse, before any work is done, an output that is read-only or is one of the inputs under any name."""
    if output != STDIO:
        check_writable(output, flag)
    identity = _identity(_STDOUT if output == STDIO else output)
    for path in inputs if identity else ():
        if _identity(_STDIN if path == STDIO else path) == identity:
            name = "the file on stdin" if path == STDIO else path
            place = "stdout" if output == STDIO else flag
            raise UsageError(f"{name} is an input, and {place} would write over it; give {flag} another name")


def _identity(file: FilePath | int) -> tuple[int, int] | None:
    """What tells a regular file from all others, whichever link or descriptor leads to it."""
    try:
        status = os.stat(file)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
