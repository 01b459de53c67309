"""`whatsapp`: an exported chat, in its Android or iPhone form. Each message has its time and sender as fields."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..sentence import RawBatch
from .base import Source
from .evidence import WHATSAPP_STAMP

_STAMP = re.compile(WHATSAPP_STAMP)
# A notice has no sender, though what it quotes may hold a colon.
_SENT = re.compile(r'([^:"“\n]+):\s?(.*)', re.DOTALL)
# An iPhone opens its notices with a left-to-right mark. Android names what it left out in angle brackets.
_NOT_TYPED = re.compile(
    r"\u200e.*|<[^<>\d/\s]+\s[^<>]+>|This message was deleted|You deleted this message|null", re.DOTALL
)
_ADDED = re.compile(
    r"\s?\u200e?<This message was edited>$|\s?\u200e<[^<>]*>$|^\u200e?\S+\.\w{3,4} \(file attached\)\n?"
)
_DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f\u202a\u202c"))


def read(source: Source) -> Iterator[RawBatch]:
    notices = 0
    for entries in _entries(source):
        batch = RawBatch(texts=(texts := []), fields=(fields := []))
        for time, lines in entries:
            sent = _SENT.fullmatch("\n".join(lines).rstrip())
            if sent and (text := _ADDED.sub("", sent[2])) and not _NOT_TYPED.fullmatch(text):
                texts.append(text)
                fields.append({"time": time.replace("\u202f", " "), "sender": sent[1].translate(_DIRECTION_MARKS)})
            else:
                notices += 1
        if texts:
            yield batch
    if notices:
        source.notes.append(f"left out {notices:,} of WhatsApp's own notices")


def _entries(source: Source) -> Iterator[list[tuple[str, list[str]]]]:
    """Each block's entries, as a time and lines. A line without a time goes on with the entry above."""
    held: list[tuple[str, list[str]]] = []
    for block in source.blocks:
        for number, line in enumerate(block.lines(), block.line):
            if stamp := _STAMP.match(line):
                held.append((stamp[1] or stamp[2], [line[stamp.end() :]]))
            elif held:
                held[-1][1].append(line)
            elif line.strip():
                raise source.error(number, "a WhatsApp export opens with a date and a time; change --from")
        yield held[:-1]
        held = held[-1:]
    yield held
