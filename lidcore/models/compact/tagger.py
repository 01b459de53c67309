"""The compact model's tagger: numpy alone, and whatever depends on one word is cached by word type."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from ...text.lexicon import Numbered, TypeCache
from ...text.ragged import owners
from ..decoding import decode, overrule, rule_labels, sentence_sums, softmax
from ..manifest import Manifest
from ..tagger import Prediction, Tagger
from . import network
from .features import extract, sum_vectors
from .network import Shape, on_grid

WEIGHTS = "weights.safetensors"
WORDS_AT_ONCE = 1024  # so that the context layer's arrays stay in the processor's cache


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
    return from_weights(manifest, load_file(folder / WEIGHTS), languages)


def from_weights(manifest: Manifest, weights: dict[str, np.ndarray], languages: Sequence[str] = ()) -> Tagger:
    if manifest.settings.get("switch_cost") is not None:
        from .switch_penalty import SwitchingTagger

        return SwitchingTagger(manifest, weights, languages)
    return CompactTagger(manifest, weights, languages)


class CompactTagger(Tagger):
    def __init__(self, manifest: Manifest, weights: dict[str, np.ndarray], languages: Sequence[str] = ()) -> None:
        super().__init__(manifest, languages)
        self.weights = weights
        self.shape = Shape(**manifest.settings["shape"])
        self.temperature = manifest.settings["temperature"]
        self.rules = manifest.settings["rules"]
        self.hints: list[str] = manifest.settings["hints"]
        outputs = len(self.labels) * (2 if "transitions" in weights else 1)
        for name, shape in self.shape.weight_shapes(outputs, len(self.hints)).items():
            if weights[name].shape != shape:
                raise ValueError(f"{name} does not fit the manifest")
        self._types = TypeCache(self._describe)

    def hint_shares(self, languages: Sequence[str]) -> np.ndarray:
        """Equal shares for the expected languages' hints, or for all if none is expected."""
        chosen = np.array([hint in languages for hint in self.hints], np.float32)
        return chosen / chosen.sum() if chosen.any() else (chosen + 1) / len(chosen)

    def word_states(self, words: list[str]) -> np.ndarray:
        features = extract(words, self.shape.bucket_bits, self.shape.shortest_ngram)
        vectors = sum_vectors(features, self.weights["ngrams"])
        vectors *= (features.weights * self.weights["ngram_scale"])[:, None]
        return network.word_states(self.weights, vectors, on_grid)

    def script_penalties(self, words: list[str], columns: Sequence[int] | slice = slice(None)) -> np.ndarray | float:
        """What counts against some labels for words that begin in a range of the `scripts` setting."""
        scripts = self.manifest.settings.get("scripts")
        if not scripts:
            return 0.0
        initials = np.array(words, "U1").view(np.uint32)
        rows = np.zeros(len(words), int)
        penalties = np.zeros((len(scripts) + 1, len(self.manifest.labels)), np.float32)
        for row, script in enumerate(scripts, 1):
            penalties[row] = [0 if label in script["labels"] else -script["cost"] for label in self.manifest.labels]
            for first, last in script["ranges"]:
                rows[(first <= initials) & (initials <= last)] = row
        return penalties[:, columns].take(rows, axis=0)

    def _describe(self, words: list[str]) -> tuple[np.ndarray, ...]:
        states = self.word_states(words)
        logits = network.own_logits(self.weights, states) + self.script_penalties(words)
        ruled = rule_labels(words, self.rules, self.labels)
        if not self.shape.context:
            return logits, ruled
        # A word that is certain alone skips the context layer.
        sure = softmax(logits).max(axis=1) > self.manifest.settings["certainty"]
        settled = np.where(ruled >= 0, ruled, np.where(sure, logits.argmax(axis=1), -1)).astype(np.int16)
        return logits, ruled, settled, *network.context_inputs(self.weights, states, on_grid)

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        shares = np.tile(self.hint_shares(self.languages), (len(numbered.lengths), 1))
        return self.predict_expecting(numbered, shares, probabilities)

    def predict_expecting(self, numbered: Numbered, hint_shares: np.ndarray, probabilities: bool) -> Prediction:
        """As `predict`, with a row of hint shares for each sentence."""
        rows, (own, ruled, *context) = self._types.lookup(numbered)
        lengths, transitions = numbered.lengths, self.weights.get("transitions")
        by_word = self.manifest.task == "word"
        sentence_of = owners(lengths)
        labels = np.full(len(rows), -1)
        if context and by_word and transitions is None:
            labels = context[0].take(rows).astype(int)
            # Languages share words, so being sure of one that is not expected settles nothing.
            trusted = np.ones((len(lengths), len(self.labels)), bool)
            for hint, shares in zip(self.hints, hint_shares.T, strict=True):
                if hint in self.labels:
                    trusted[:, self.labels.index(hint)] = shares > 0.9
            labels = np.where(trusted.take(sentence_of * len(self.labels) + labels), labels, -1)
        unsettled = np.flatnonzero(labels < 0)
        logits = own.take(rows[unsettled], axis=0)
        if context:
            self._add_context(logits, rows, lengths, sentence_of, unsettled, hint_shares, *context[1:])
        if not by_word:
            pooled = sentence_sums(logits, lengths) / np.sqrt(np.maximum(lengths, 1))[:, None]
            return decode(pooled, lengths, probabilities, self.temperature)
        labels[unsettled] = decode(logits, lengths, False, self.temperature, transitions).labels
        prediction = Prediction(labels)
        if probabilities:
            every = own.take(rows, axis=0)
            every[unsettled] = logits
            prediction.probabilities = decode(every, lengths, True, self.temperature, transitions).probabilities
        return overrule(prediction, ruled.take(rows))

    def _add_context(
        self,
        logits: np.ndarray,
        rows: np.ndarray,
        lengths: np.ndarray,
        sentence_of: np.ndarray,
        chosen: np.ndarray,
        hint_shares: np.ndarray,
        centres: np.ndarray,
        messages: np.ndarray,
    ) -> None:
        means = sentence_sums(messages, lengths, rows=rows)
        means /= np.maximum(lengths, 1)[:, None].astype(np.float32)
        sentences = network.sentence_inputs(self.weights, means, hint_shares.astype(np.float32), on_grid)
        around = network.neighbour_rows(rows, sentence_of, chosen, self.shape.window)
        rows, sentence_of = rows[chosen], sentence_of[chosen]
        for start in range(0, len(chosen), WORDS_AT_ONCE):
            part = slice(start, start + WORDS_AT_ONCE)
            logits[part] += network.correction(
                self.weights,
                centres.take(rows[part], axis=0),
                messages.take(around[part], axis=0),
                sentences.take(sentence_of[part], axis=0),
                on_grid,
            )
