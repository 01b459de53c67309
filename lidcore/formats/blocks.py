"""Regrouping blocks of lines into the portions that a reader parses at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..streams.files import Block

LONGEST_SENTENCE = 10_000  # lines of a token file; a longer one is read in parts, so that memory stays flat


def halved(blocks: Iterable[Block], largest_whole: int) -> Iterator[Block]:
    """The blocks, with each that has more characters than that cut in two."""
    for block in blocks:
        yield from block.cut(len(block.text) // 2) if len(block.text) > largest_whole else [block]


def whole_paragraphs(blocks: Iterable[Block], longest: int | None = None) -> Iterator[Block]:
    """The same lines, in blocks that each end with a blank line.

    To keep memory flat, a block may also end inside a paragraph, after a multiple of `longest` of its lines.
    """
    held: list[Block] = []
    held_lines = 0
    for block in blocks:
        if end := ("\n" + block.text).rfind("\n\n") + 1:
            yield _joined([*held, Block(block.text[:end], block.line)])
            held, held_lines = [], 0
        if end < len(block.text):
            held.append(Block(block.text[end:], block.line + block.text.count("\n", 0, end)))
            held_lines += held[-1].text.count("\n")
        if longest and held_lines > longest:
            done = (held_lines - 1) // longest * longest
            whole = _joined(held)
            rest = whole.text.split("\n", done)[-1]
            yield Block(whole.text[: -len(rest)], whole.line)
            held, held_lines = [Block(rest, whole.line + done)], held_lines - done
    if held:
        yield _joined([*held, Block("\n", 0)])


def _joined(blocks: list[Block]) -> Block:
    return Block("".join(block.text for block in blocks), blocks[0].line)
