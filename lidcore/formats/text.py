"""`text`: one comment a line."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import CslidError
from ..sentence import Batch
from .base import Source, Writer, refuse_unfit


def read(source: Source) -> Iterator[Batch]:
    for block in source.blocks:
        lines = block.lines()
        # The first batch is done before any worker starts, so it should be short.
        parts = 1 + len(block.text) // 150_000 if block.line == 1 else 1
        for part in range(parts):
            if texts := lines[len(lines) * part // parts : len(lines) * (part + 1) // parts]:
                yield Batch(texts=texts)


class TextWriter(Writer):
    def render(self, batch: Batch) -> str:
        if batch.texts is None:
            refuse_unfit(batch, "text", r"\n")
        texts = batch.texts or list(map(" ".join, batch.by_sentence(batch.words)))
        text = "\n".join([*texts, ""])
        if text.count("\n") != len(texts):
            number = batch.first + next(index for index, line in enumerate(texts, 1) if "\n" in line)
            raise CslidError(f"text cannot hold comment {number}, which has a line break; use --to jsonl")
        return text
