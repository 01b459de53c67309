"""A compact model of many languages: each word is scored alone, and a path pays for every switch."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...labels import NON_LANGUAGES
from ...languages import ENGLISH, stand_in_code
from ...text.lexicon import Numbered
from ...text.ragged import group_sums
from ...text.words import Words
from ..decoding import marginals, overrule, rule_labels, viterbi
from ..manifest import Manifest
from ..tagger import Prediction, Tagger
from ..weights import map_weights
from . import network
from .settings import SwitchPenaltySettings
from .tagger import WEIGHTS, CompactTagger

STEPS = 8  # costs are whole eighths of a nat


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
    """The switch-penalty model saved in a folder."""
    return SwitchPenaltyTagger(manifest, map_weights(folder / WEIGHTS), languages)


class SwitchPenaltyTagger(CompactTagger):
    settings_class = SwitchPenaltySettings
    settings: SwitchPenaltySettings

    def __init__(self, manifest: Manifest, weights: dict[str, np.ndarray], languages: Sequence[str] = ()) -> None:
        super().__init__(manifest, weights, languages)
        known, settings = self.labels, self.settings
        asked = {code if code in known else stand_in_code(code): code for code in languages}
        self._is_restricted = bool(asked.keys() & set(known))
        self._columns = [
            number
            for number, label in enumerate(known)
            if (label in asked if self._is_restricted else label not in NON_LANGUAGES)
        ]
        choices = [asked.get(known[column], known[column]) for column in self._columns]
        self.labels = choices + [label for label in dict.fromkeys(manifest.rules.values()) if label not in choices]
        # Languages with more training text are also the likelier ones to meet.
        sizes = np.log([settings.label_counts[column] + 1 for column in self._columns])
        self._rarity = np.rint(STEPS * settings.rarity_weight * (sizes.max() - sizes)).astype(np.int32)
        extra = [
            settings.second_english_cost if label == ENGLISH else settings.second_language_cost for label in choices
        ]
        self._entry_cost = self._rarity + np.rint(STEPS * np.array(extra)).astype(np.int32)

    def _describe(self, words: Words) -> tuple[np.ndarray, ...]:
        output = {"own": self.weights["own"][:, self._columns], "own_bias": self.weights["own_bias"][self._columns]}
        logits = network.own_logits(output, self.word_states(words)) + self.script_penalties(words, self._columns)
        below_best = logits.max(axis=1, keepdims=True) - logits
        costs = np.rint(STEPS * below_best.clip(max=self.settings.max_word_cost)).astype(np.uint8)
        ruled = rule_labels(words, self.rules)
        costs[ruled >= 0] = 0
        return costs, ruled

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        rows, (table, ruled) = self._types.lookup(numbered)
        lengths, costs = numbered.lengths, table.take(rows, axis=0)  # costs: (words, languages)
        if self._is_restricted or costs.shape[1] <= 2:
            choices = np.broadcast_to(np.arange(costs.shape[1]), costs.shape)
        else:
            choices = np.repeat(self._line_languages(costs, lengths), lengths, axis=0)
            costs = np.take_along_axis(costs, choices, axis=1)
        emissions = costs / -STEPS
        transitions = self.settings.switch_penalty * (np.eye(costs.shape[1]) - 1)
        words = np.arange(len(rows))
        prediction = Prediction(choices[words, viterbi(emissions, transitions, lengths)])
        if probabilities:
            temperature = self.manifest.temperature
            shares = marginals(emissions / temperature, transitions / temperature, lengths)
            prediction.probabilities = np.zeros((len(rows), len(self.labels)), np.float32)
            for state in range(costs.shape[1]):
                prediction.probabilities[words, choices[:, state]] += shares[:, state]
        return overrule(prediction, ruled.take(rows))

    def _line_languages(self, costs: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """Each line's main language and a second one; the same twice if no other earns its place."""
        lines, words = np.arange(len(lengths)), np.arange(len(costs))
        penalty = round(STEPS * self.settings.switch_penalty)

        def totals(word_costs: np.ndarray) -> np.ndarray:
            return group_sums(word_costs, lengths, np.int32)

        def best_partner(main: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            """The language that best takes words from `main` at a switch penalty each, and what the line then costs."""
            own = costs[words, np.repeat(main, lengths)]
            paid = totals(np.minimum(costs + np.uint8(min(penalty, 100)), own[:, None])) + self._entry_cost
            partner = paid.argmin(axis=1)
            return partner, paid[lines, partner] + self._rarity[main]

        alone = totals(costs) + self._rarity
        main = alone.argmin(axis=1)
        second, cost = best_partner(main)
        pairs = np.stack([main, np.where(cost < alone[lines, main], second, main)], axis=1)
        # The best single language of a mixed line may be a compromise between its two, so choose it again.
        again, other_cost = best_partner(second)
        swapped = other_cost < np.minimum(cost, alone[lines, main])
        pairs[swapped] = np.stack([second, again], axis=1)[swapped]
        return pairs
