"""The published baselines: one set of features, read by a linear model, by trees or by a CRF."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from ...errors import require_extra
from ...text.lexicon import Numbered
from ...text.ragged import owners
from ...text.type_cache import TypeCache
from ...text.words import Words
from ..compact.network import neighbour_rows
from ..decoding import decode, forbid, marginals, overrule, rule_labels, viterbi
from ..manifest import Manifest
from ..tagger import Prediction, Tagger
from .crf import CrfTagger
from .features import WORD, LineFeatures, Sparse, count_matrix, neighbour_features, unit_rows, weighted, word_features
from .settings import ClassicalSettings

ARRAYS, VOCABULARY, CRF = "weights.safetensors", "features.json", "model.crfsuite"


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
    """The classical model saved in a folder."""
    require_extra("baselines", "a classical model", "scipy", "pycrfsuite")
    if ClassicalSettings.from_json(manifest.settings).classifier == "crf":
        return CrfTagger(manifest, (folder / CRF).read_bytes(), languages)
    return TableTagger(manifest, json.loads((folder / VOCABULARY).read_bytes()), load_file(folder / ARRAYS), languages)


class TableTagger(Tagger):
    """Each word type gets its scores once. Context is its neighbours' scores, or an HMM's transitions."""

    def __init__(
        self, manifest: Manifest, features: list[str], arrays: dict[str, np.ndarray], languages: Sequence[str] = ()
    ) -> None:
        super().__init__(manifest, languages)
        self.settings = ClassicalSettings.from_json(manifest.settings)
        self._vocabulary = {feature: column for column, feature in enumerate(features)}
        self._arrays = arrays
        self._types = TypeCache(self._describe)

    def _scores(self, counts: Sparse) -> np.ndarray:
        """From (words or lines, features) to logits."""
        arrays = self._arrays
        matrix = weighted(counts, arrays.get("idf"))
        if "roots" in arrays:
            return np.log(tree_votes(matrix, arrays, len(self.labels)) + 0.1)
        scores = matrix @ arrays["weights"] + arrays["bias"]
        if "vector_weights" in arrays:
            scores += unit_rows(counts, 1) @ arrays["vector_weights"]
        return scores

    def _describe(self, words: Words) -> tuple[np.ndarray, ...]:
        settings, arrays, vocabulary = self.settings, self._arrays, self._vocabulary
        rows = [word_features(word, settings) for word in words]
        if settings.classifier == "hmm":  # a known word speaks for itself; n-grams guess for the rest
            rows = [[f for f in row if f.startswith(WORD) and f in vocabulary] or row for row in rows]
        scores = forbid(self._scores(count_matrix(rows, vocabulary)), words, self.manifest)
        ruled = rule_labels(words, self.rules)
        if not settings.neighbours:
            return scores, ruled
        sides = [
            count_matrix(([neighbour_features(word, settings)[side]] for word in words), vocabulary) for side in (0, 1)
        ]
        return scores, ruled, *(side @ arrays["weights"] for side in sides)

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        if self.manifest.task == "sentence":
            logits = self._scores(LineFeatures(numbered, self.settings).counts(self._vocabulary))
            return decode(logits, numbered.lengths, probabilities, self.manifest.temperature)
        rows, (own, ruled, *sides) = self._types.lookup(numbered)
        scores, lengths, temperature = own[rows], numbered.lengths, self.manifest.temperature
        if sides:
            around = neighbour_rows(rows, owners(lengths), np.arange(len(rows)), 1)
            scores += sides[0][around[:, 0]] + sides[1][around[:, 1]]
        if (moves := self._arrays.get("transitions")) is None:
            return overrule(decode(scores, lengths, probabilities, temperature), ruled[rows])
        scores[ruled[rows] >= 0] = 0
        scores += self._arrays["bias"]  # it rules out the labels that are no states
        shares = marginals(scores / temperature, moves / temperature, lengths) if probabilities else None
        return overrule(Prediction(viterbi(scores, moves, lengths), shares), ruled[rows])


def tree_votes(matrix: Sparse, arrays: dict[str, np.ndarray], labels: int) -> np.ndarray:
    """Walk every tree for every row. A negative child is a leaf, and names its label."""
    votes = np.zeros((matrix.shape[0], labels), np.float32)
    roots, features, thresholds, children = (arrays[key] for key in ("roots", "features", "thresholds", "children"))
    for start in range(0, matrix.shape[0], 128):
        dense = matrix[start : start + 128].toarray()
        rows, nodes = np.repeat(np.arange(len(dense)), len(roots)), np.tile(roots, len(dense))
        while len(nodes):
            if (ended := nodes < 0).any():
                np.add.at(votes, (start + rows[ended], -1 - nodes[ended]), 1)
                rows, nodes = rows[~ended], nodes[~ended]
            nodes = children[nodes, (dense[rows, features[nodes]] > thresholds[nodes]).view(np.int8)]
    return votes
