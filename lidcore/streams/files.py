"""Text in, as it arrives; text out, whole or not at all."""

from __future__ import annotations

import codecs
import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..errors import CslidError, UsageError, input_error

STDIO = "-"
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


def display_name(path: str | os.PathLike[str]) -> str:
    return "stdin" if path == STDIO else str(path)


def widen_pipe(descriptor: int) -> None:
    """Let a whole block wait in a pipe. Only a pipe can be widened, and only on Linux."""
    with suppress(ImportError, AttributeError, OSError):
        import fcntl

        fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, 1 << 20)


def _byte_reader(path: str | os.PathLike[str], stack: ExitStack) -> Callable[[int], bytes]:
    # The buffer holds a block, so that looking at the first bytes does not cut the first block short.
    source = sys.stdin.fileno() if path == STDIO else path
    file: Any = stack.enter_context(open(source, "rb", BLOCK_BYTES, closefd=path != STDIO))  # noqa: SIM115
    widen_pipe(file.fileno())
    if file.peek(2).startswith(b"\x1f\x8b"):
        import gzip

        return gzip.GzipFile(fileobj=file).read
    if file.peek(4).startswith(b"PK\3\4"):
        raise input_error(display_name(path), None, "a workbook or a zip archive; save it as CSV UTF-8, or unpack it")
    return file.read1


def read_blocks(path: str | os.PathLike[str], encoding: str = DEFAULT_ENCODING) -> Iterator[Block]:
    """The lines of a file, a gzip file or stdin. From a pipe, a block holds whatever has arrived."""
    name = display_name(path)
    try:
        "".encode(encoding)  # refuses codecs such as base64 too
        decoder = codecs.getincrementaldecoder(encoding)()
    except LookupError:
        raise UsageError(f"unknown --encoding {encoding!r}: try utf-8, utf-16 or cp1252") from None
    line, pending = 1, ""
    with ExitStack() as stack:
        read = _byte_reader(path, stack)
        while True:
            try:
                data = read(BLOCK_BYTES)
                text = pending + decoder.decode(data, final=not data)
            except UnicodeError as error:
                line += getattr(error, "object", b"")[: getattr(error, "start", 0)].count(b"\n")
                cause = f"not {encoding.removesuffix('-sig')} text; if it is text at all, name its encoding"
                raise input_error(name, line, f"{cause}, as in --encoding cp1252 or --encoding utf-16") from None
            except (EOFError, OSError, zlib.error) as error:
                raise input_error(name, line, f"cannot be read ({error}); copy the file again") from None
            if "\0" in text:
                line += text.count("\n", 0, text.index("\0"))
                raise input_error(name, line, "binary data, not text; for UTF-16 add --encoding utf-16")
            if len(text) > MAX_LINE and len(text.partition("\n")[0].removesuffix("\r")) > MAX_LINE:
                raise input_error(name, line, f"longer than {MAX_LINE:,} characters; split it into lines")
            if text and not data:
                text += "\n"
            end = text.rfind("\n") + 1
            text, pending = text[:end], text[end:]
            if text:
                if line == 1 and encoding != DEFAULT_ENCODING:
                    text = text.removeprefix(BYTE_ORDER_MARK)
                yield Block(text.replace("\r\n", "\n") if "\r" in text else text, line)
                line += text.count("\n")
            if not data:
                return


def read_lines(path: str | os.PathLike[str], encoding: str = DEFAULT_ENCODING) -> Iterator[str]:
    for block in read_blocks(path, encoding):
        yield from block.lines()


def whole_paragraphs(blocks: Iterator[Block]) -> Iterator[Block]:
    """The same lines, regrouped so that each block ends with a blank line."""
    held: list[Block] = []
    for block in blocks:
        end = ("\n" + block.text).rfind("\n\n") + 1
        if end:
            held.append(Block(block.text[:end], block.line))
            yield Block("".join(part.text for part in held), held[0].line)
            held = []
        if end < len(block.text):
            held.append(Block(block.text[end:], block.line + block.text.count("\n", 0, end)))
    if held:
        yield Block("".join(part.text for part in held) + "\n", held[0].line)


@contextmanager
def open_output(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """Stdout, or a file that takes its name only when the block succeeds. A `.gz` name compresses."""
    if path == STDIO:
        yield sys.stdout.buffer
        return
    target = Path(path)
    try:
        if target.exists() and not target.is_file():  # a device or a pipe can't be swapped in
            with target.open("wb") as file:
                yield file
        else:
            with _swapped_in(target.resolve()) as file:
                yield file
    except OSError as error:
        if isinstance(error, BrokenPipeError) or (error.filename and target.name not in str(error.filename)):
            raise
        raise CslidError(f"{path}: cannot be written ({error.strerror}); mend that, or change -o") from None


@contextmanager
def _swapped_in(target: Path) -> Iterator[IO[bytes]]:
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            if target.exists():
                partial.chmod(stat.S_IMODE(target.stat().st_mode))
            if target.suffix == ".gz":
                import gzip

                with gzip.GzipFile(target.name, "wb", 6, file, mtime=0) as compressed:
                    yield compressed  # type: ignore[misc]
            else:
                yield file
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
