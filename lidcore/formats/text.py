"""`text`: one comment a line."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import CslidError
from ..sentence import Batch
from .base import Source, Writer, refuse_unfit


def read(source: Source) -> Iterator[Batch]:
    for block in source.blocks:
        yield Batch(texts=block.lines())


class TextWriter(Writer):
    def render(self, batch: Batch) -> str:
        if batch.texts is None:
            refuse_unfit(batch, "text", r"\s|^$")
        texts = batch.texts or list(map(" ".join, batch.by_sentence(batch.words)))
        text = "\n".join([*texts, ""])
        if text.count("\n") != len(texts):
            number = batch.first + next(index for index, line in enumerate(texts, 1) if "\n" in line)
            raise CslidError(f"text cannot hold comment {number}, which has a line break; use --to jsonl")
        return text
