"""What a classical model's manifest holds."""

from __future__ import annotations

from dataclasses import dataclass

from ..manifest import Settings


@dataclass(frozen=True, kw_only=True)
class ClassicalSettings(Settings):
    classifier: str
    ngrams: list[int]  # the shortest and the longest
    word_features: bool  # the word itself and its affixes
    shape_features: bool  # length, capitals and digits
    context: bool
    neighbours: bool  # a linear model also reads the words on either side
    max_characters: int = 60  # of a word
