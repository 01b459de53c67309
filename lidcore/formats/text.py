"""`text`: one comment a line."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import CslidError
from ..sentence import Batch, RawBatch
from ..text.strings import Packed
from .base import Source, Writer, refuse_unfit
from .blocks import halved

SMALLEST_PART = 8_000  # characters


def read(source: Source) -> Iterator[Batch]:
    for block in source.blocks:
        # The first batch is done before any worker starts, so it is short. Halves let two workers end together.
        parts = block.cut(SMALLEST_PART) if block.line == 1 else [block]
        for part in halved(parts, 2 * SMALLEST_PART):
            yield RawBatch(texts=Packed.ending_in("\n", part.text))


class TextWriter(Writer[Batch]):
    holds = frozenset()

    def render(self, batch: Batch) -> str:
        if batch.texts is None:
            refuse_unfit(batch, "text", r"\n")
        texts = batch.as_texts()
        text = "\n".join([*texts, ""])
        if text.count("\n") != len(texts):
            number = batch.first + next(index for index, line in enumerate(texts, 1) if "\n" in line)
            raise CslidError(f"text cannot hold comment {number}, which has a line break; use --to jsonl")
        return text
