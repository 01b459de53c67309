"""Text in, as it arrives; text out, whole or not at all."""

from __future__ import annotations

import codecs
import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from itertools import chain, pairwise
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..errors import UsageError, input_error
from .destinations import STDIO, FilePath, check_writable, descriptor_named, unwritable

DEFAULT_ENCODING = "utf-8-sig"
BYTE_ORDER_MARK = "\ufeff"
MAX_LINE = 10_000_000
BLOCK_BYTES = 1 << 20


class Block(NamedTuple):
    """Whole lines, each ending in a bare newline, and the number of the first."""

    text: str
    line: int

    def lines(self) -> list[str]:
        return self.text.split("\n")[:-1]

    def cut(self, *places: int) -> Iterator[Block]:
        """The block in parts, which end with the lines that hold these places."""
        ends = {self.text.find("\n", at) + 1 for at in places}
        for start, end in pairwise(sorted({0, *ends, len(self.text)})):
            yield Block(self.text[start:end], self.line + self.text.count("\n", 0, start))


def display_name(path: FilePath) -> str:
    """What messages call an input."""
    return "stdin" if path == STDIO else str(path)


def widen_pipe(descriptor: int) -> None:
    """Let a whole block wait in a pipe. Only a pipe can be widened, and only on Linux."""
    with suppress(ImportError, AttributeError, OSError):
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, 1 << 20)


def _byte_reader(path: FilePath, stack: ExitStack) -> Callable[[int], bytes]:
    if path == STDIO and sys.stdin is None:
        raise input_error("stdin", None, "it is closed; pipe text into it, or name a file")
    source = sys.stdin.fileno() if path == STDIO else path
    # The buffer holds a block, so that looking at the first bytes does not cut the first block short.
    file: Any = stack.enter_context(open(source, "rb", BLOCK_BYTES, closefd=path != STDIO))  # noqa: SIM115
    widen_pipe(file.fileno())
    if file.peek(2).startswith(b"\x1f\x8b"):
        import gzip

        return gzip.GzipFile(fileobj=file).read
    if file.peek(4).startswith(b"PK\3\4"):
        raise input_error(display_name(path), None, "a workbook or a zip archive; save it as CSV UTF-8, or unpack it")
    return file.read1


class _Unreadable(Exception):
    """A cause, and how many lines lie between the last text that was read and the fault."""

    def __init__(self, cause: str, lines_ahead: int = 0) -> None:
        self.cause, self.lines_ahead = cause, lines_ahead


def _decoded(path: FilePath, encoding: str) -> Iterator[str]:
    """The text in pieces, as it arrives."""
    try:
        "".encode(encoding)  # refuses codecs such as base64 too
        decoder = codecs.getincrementaldecoder(encoding)()
    except LookupError:
        raise UsageError(f"unknown --encoding {encoding!r}: try utf-8, utf-16 or cp1252") from None
    with ExitStack() as stack:
        read, has_ended = _byte_reader(path, stack), False
        while not has_ended:
            try:
                data = read(BLOCK_BYTES)
                has_ended = not data
                piece = decoder.decode(data, final=has_ended)
            except UnicodeError as error:
                good_bytes = getattr(error, "object", b"")[: getattr(error, "start", 0)]
                cause = f"not {encoding.removesuffix('-sig')} text; if it is text at all, name its encoding"
                advice = "as in --encoding cp1252 or --encoding utf-16"
                raise _Unreadable(f"{cause}, {advice}", good_bytes.count(b"\n")) from None
            except (EOFError, OSError, zlib.error) as error:
                raise _Unreadable(f"cannot be read ({error}); copy the file again") from None
            if "\0" in piece:
                lines_ahead = piece.count("\n", 0, piece.index("\0"))
                raise _Unreadable("binary data, not text; for UTF-16 add --encoding utf-16", lines_ahead)
            yield piece


def _with_newlines(pieces: Iterator[str], max_line: float) -> Iterator[str]:
    """The same text; but if it has no `\\n` at all, `\\r` ends its lines, as on old Macs and in their Excel's CSV."""
    held: list[str] = []
    for piece in pieces:
        held.append(piece)
        if "\n" in piece:
            return chain(held, pieces)
        if sum(map(len, held)) > max_line:
            break
    return (piece.replace("\r", "\n") for piece in chain(held, pieces))


def _whole_lines(pieces: Iterable[str], max_line: float) -> Iterator[str]:
    """The same text, regrouped so that each piece ends with a newline."""
    unfinished: list[str] = []
    length = 0  # of the unfinished line
    for piece in pieces:
        if length + len(piece) > max_line and length + len(piece.partition("\n")[0].removesuffix("\r")) > max_line:
            raise _Unreadable(f"longer than {max_line:,} characters; split it into lines")
        if end := piece.rfind("\n") + 1:
            yield "".join([*unfinished, piece[:end]])
            unfinished, length = [], 0
        unfinished.append(piece[end:])
        length += len(piece) - end
    if length:
        yield "".join([*unfinished, "\n"])


def read_blocks(path: FilePath, encoding: str = DEFAULT_ENCODING, max_line: float = MAX_LINE) -> Iterator[Block]:
    """The lines of a file, a gzip file or stdin. From a pipe, a block holds whatever has arrived."""
    line = 1
    try:
        for text in _whole_lines(_with_newlines(_decoded(path, encoding), max_line), max_line):
            if line == 1 and encoding != DEFAULT_ENCODING:
                text = text.removeprefix(BYTE_ORDER_MARK)
            yield Block(text.replace("\r\n", "\n") if "\r" in text else text, line)
            line += text.count("\n")
    except _Unreadable as fault:
        raise input_error(display_name(path), line + fault.lines_ahead, fault.cause) from None


def read_lines(path: FilePath, encoding: str = DEFAULT_ENCODING) -> Iterator[str]:
    """Each line, without its ending."""
    for block in read_blocks(path, encoding):
        yield from block.lines()


@contextmanager
def open_output(path: FilePath, flag: str = "-o") -> Iterator[IO[bytes]]:
    """Stdout, a device, or a file that takes its name only when the block succeeds. A `.gz` name compresses."""
    if path == STDIO:
        if sys.stdout is None:
            raise unwritable("stdout", "it is closed", flag)
        yield sys.stdout.buffer
        return
    is_open = False
    try:
        with _opened(path, flag) as file:
            is_open = True
            yield file
    except OSError as error:
        is_an_inputs = is_open and error.filename and not error.filename2  # only the final renaming names two files
        if is_an_inputs or isinstance(error, BrokenPipeError):
            raise
        raise unwritable(path, error.strerror, flag) from None


def _opened(path: FilePath, flag: str) -> AbstractContextManager[IO[bytes]]:
    if (descriptor := descriptor_named(path)) is not None:
        return open(descriptor, "wb", closefd=False)  # opening it by name would empty the file behind it
    check_writable(path, flag)
    target = Path(path)
    if os.fspath(path).endswith(os.sep) or (target.exists() and not target.is_file()):
        return open(path, "wb")  # noqa: PTH123  (a device or a pipe can't be swapped in, and a folder is refused)
    return _swapped_in(target.resolve(), compress=target.suffix.lower() == ".gz")


@contextmanager
def _swapped_in(target: Path, compress: bool) -> Iterator[IO[bytes]]:
    partial = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.partial")
    file = partial.open("xb")
    try:
        with file:
            if target.exists():
                partial.chmod(stat.S_IMODE(target.stat().st_mode))
            if compress:
                import gzip

                with gzip.GzipFile(target.name, "wb", 6, file, mtime=0) as compressed:
                    yield compressed  # type: ignore[misc]
            else:
                yield file
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
