"""What an adapted model's manifest holds."""

from __future__ import annotations

from dataclasses import dataclass

from ..manifest import Settings


@dataclass(frozen=True, kw_only=True)
class AdaptedSettings(Settings):
    shown_labels: list[str]  # those of the training lines, in the order of the correction's outputs
    shown_languages: list[str]  # the main languages of those lines, English apart
    labels_by_script: dict[str, list[str]]  # what each script was shown with; no other label is corrected
    strength: float = 1.0  # scales the correction; 0 leaves the base's answers as they are
    floor: float = 1e-4  # the base's probabilities count as at least this, so that a new label can win

    # For gate.py. A word that is more familiar than `neutral_familiarity` speaks for its line being corrected.
    neutral_familiarity: float
    telling_length: int = 5  # a shorter word says less, since many languages share it
    sure_probability: float = 0.9  # a word that the base is this sure to be in another language
    sure_cost: float = 0.3  # speaks this much against its line being corrected
    least_evidence: float | None = 1.2  # None trusts the base on which lines are in a shown language
