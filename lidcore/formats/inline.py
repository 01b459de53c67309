"""`inline`, for people: each word in its label's colour, or `word/label` where there is no colour."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

from ..labels import Memo
from ..layout import Layout
from ..sentence import Sentence, WordBatch
from .base import LABELS, Source, Writer
from .evidence import MARKED_WORD

# ANSI colour codes; any other label takes one from the palette.
_COLOURS = {"eng": 34, "mixed": 35, "name": 33, "location": 93, "number": 2, "sym": 2, "other": 90, "_": 0}
_COLOURS |= {"tam": 32, "mal": 36, "kan": 31, "tel": 92, "tcy": 96, "hin": 91, "arb": 34, "arz": 32}
_PALETTE = (32, 31, 36, 92, 91, 96, 95, 94)
_CONTROLS = {code: 0x2400 + code for code in range(32) if code != 9} | dict.fromkeys(range(127, 160), 0xFFFD)


def visible(text: str) -> str:
    """The text with control characters as pictures, so that it cannot steer a terminal."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def _colour(label: str) -> int:
    return _COLOURS.get(label, _PALETTE[zlib.crc32(label.encode()) % len(_PALETTE)])


def distinct_colours(labels: Iterable[str]) -> dict[str, int]:
    """An ANSI colour for each label. A label without one of its own avoids those that are taken."""
    colours: dict[str, int] = {}
    for label in dict.fromkeys(labels):
        spare = (code for code in _PALETTE if code not in colours.values())
        taken = label not in _COLOURS and _colour(label) in colours.values()
        colours[label] = next(spare, 0) if taken else _colour(label)
    return colours


def read(source: Source) -> Iterator[WordBatch]:
    """A sentence a line, as `word/label` or `word\\label`."""
    for block in source.blocks:
        sentences = [list(filter(None, line.replace("\t", " ").split(" "))) for line in block.lines()]
        numbers = [number for number, pieces in enumerate(sentences, block.line) for _ in pieces]
        marked = []
        for number, piece in zip(numbers, chain.from_iterable(sentences), strict=True):
            if not (match := MARKED_WORD.fullmatch(piece)):
                raise source.error(number, f"{piece[:40]!r} has no label; write it as word/label, or add --from text")
            marked.append(match)
        words = [match[1] for match in marked]
        labels = source.translate([match[3] for match in marked], words)
        layout = Layout("inline", header=marked[0][2] if marked else None)
        yield WordBatch(words, labels, lines=numbers, lengths=list(map(len, sentences)), layout=layout)


class InlineWriter(Writer[WordBatch]):
    holds = frozenset({LABELS})
    safe_on_a_terminal = True

    def render(self, batch: WordBatch) -> str:
        if self.colour:
            return "".join(map(self._coloured, batch.sentences()))
        mark = self.own_layout(batch).header or "/"
        marks = Memo(lambda label: mark + label).map(self.spelled(batch))
        words = batch.by_sentence(list(map(str.__add__, batch.words, marks)))
        return "".join(visible(" ".join(sentence)) + "\n" for sentence in words)

    def _coloured(self, sentence: Sentence) -> str:
        """The line as typed, then a key to its colours."""
        colours = distinct_colours(sentence.labels)
        parts, done = [], 0
        for (start, end), label in zip(sentence.offsets, sentence.labels, strict=True):
            gap, word = visible(sentence.text[done:start]), visible(sentence.text[start:end])
            parts.append(f"{gap}\x1b[{colours[label]}m{word}\x1b[0m")
            done = end
        key = " ".join(f"\x1b[{code}m{visible(self.tagset.spell(label))}\x1b[0m" for label, code in colours.items())
        return "".join(parts) + (f"   [{key}]\n" if key else "\n")
