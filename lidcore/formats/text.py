"""`text`: one comment a line."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from ..errors import CslidError
from ..sentence import Batch
from ..strings import Packed
from .base import Source, Writer, refuse_unfit

SMALLEST_PART = 8_000  # characters


def read(source: Source) -> Iterator[Batch]:
    for text, line in source.blocks:
        # The first batch is done before any worker starts, so it is short. Halves let two workers end together.
        first = SMALLEST_PART if line == 1 else 0
        cuts = [text.find("\n", at) + 1 for at in (first, (first + len(text)) // 2) if at >= SMALLEST_PART]
        for start, end in pairwise(sorted({0, *cuts, len(text)})):
            yield Batch(texts=Packed.ending_in("\n", text[start:end]))


class TextWriter(Writer):
    def render(self, batch: Batch) -> str:
        if batch.texts is None:
            refuse_unfit(batch, "text", r"\n")
        texts = batch.as_texts()
        text = "\n".join([*texts, ""])
        if text.count("\n") != len(texts):
            number = batch.first + next(index for index, line in enumerate(texts, 1) if "\n" in line)
            raise CslidError(f"text cannot hold comment {number}, which has a line break; use --to jsonl")
        return text
