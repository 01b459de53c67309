"""What a compact model's manifest holds."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Self

from ..manifest import Settings
from .network import Shape


@dataclass(frozen=True)
class ScriptRule:
    """A word that begins in one of the ranges of code points pays `cost` for any label but these."""

    ranges: list[list[int]]  # each is a first and a last
    labels: list[str]
    cost: float  # in nats


@dataclass(frozen=True, kw_only=True)
class CompactSettings(Settings):
    shape: Shape
    embedded_languages: list[str]  # each has a language embedding, by which --lang reaches the context layer
    certainty: float  # a word that is this sure of its label alone skips the context layer,
    trusted_share: float = 0.9  # unless the label is a language with no more than this share of the embedding
    scripts: list[ScriptRule] = field(default_factory=list)  # where ranges overlap, the last rule holds

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        scripts = [ScriptRule(**rule) for rule in values.get("scripts", ())]
        return super().from_json(values | {"shape": Shape(**values["shape"]), "scripts": scripts})


@dataclass(frozen=True, kw_only=True)
class SwitchPenaltySettings(CompactSettings):
    """Costs are in nats."""

    switch_penalty: float
    label_counts: list[int]  # training words of each label
    max_word_cost: float = 16  # so that a name or a quotation cannot outvote its whole line
    second_language_cost: float = 9  # what a line's second language must explain when --lang does not name it
    second_english_cost: float = 1
    rarity_weight: float = 1.5  # what a language pays for each nat by which its training text is the smaller
