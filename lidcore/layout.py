"""What a file holds besides words and labels, kept so that its own format's writer can restore it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

Columns = dict[str, list[str]]


@dataclass(slots=True)
class Layout:
    """Held by column, so that sentences can be picked and joined without knowing the format.

    An empty string stands where a sentence came from a file that lacks the column.
    """

    format: str
    header: Any = None  # what holds for the whole file, such as its columns' names
    by_word: Columns = field(default_factory=dict)
    by_sentence: Columns = field(default_factory=dict)
    # What would be lost in any other format, in words for the user, with the format that holds it
    extras: dict[str, str] = field(default_factory=dict)

    def take(self, sentences: Sequence[int], words: Sequence[int]) -> Layout:
        """The part that belongs to these sentences, whose words stand at these places."""
        return Layout(
            self.format, self.header, _take(self.by_word, words), _take(self.by_sentence, sentences), self.extras
        )

    def fits(self, words: int) -> bool:
        """Whether it still describes a sentence, whose words may have been cut anew."""
        return all(len(column) == words for column in self.by_word.values())

    @staticmethod
    def joined(parts: Sequence[Layout | None], sentences: Sequence[int], words: Sequence[int]) -> Layout | None:
        """One layout, in the first one's format, for parts with so many sentences and words each."""
        first = next(filter(None, parts), None)
        if first is None:
            return None
        alike = [part if part and part.format == first.format else Layout(first.format) for part in parts]
        return replace(
            first,
            by_word=_join([part.by_word for part in alike], words),
            by_sentence=_join([part.by_sentence for part in alike], sentences),
            extras={what: holder for part in parts if part for what, holder in part.extras.items()},
        )


def _take(columns: Columns, places: Sequence[int]) -> Columns:
    return {name: [column[place] for place in places] for name, column in columns.items()}


def _join(parts: Sequence[Columns], sizes: Sequence[int]) -> Columns:
    return {
        name: list(chain.from_iterable(part.get(name) or [""] * size for part, size in zip(parts, sizes, strict=True)))
        for name in dict.fromkeys(chain.from_iterable(parts))
    }
