"""The published baselines: one set of word features, read by a linear model, by trees or by a CRF."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file

from ...errors import require_extra
from ...text.lexicon import Numbered, TypeCache
from ...text.ragged import owners
from ..compact.network import neighbour_rows
from ..decoding import decode, marginals, overrule, rule_labels, viterbi
from ..manifest import Manifest
from ..tagger import Prediction, Tagger
from .settings import ClassicalSettings

ARRAYS, VOCABULARY, CRF = "weights.safetensors", "features.json", "model.crfsuite"
NGRAM, WORD, BEFORE, AFTER = "n:", "w:", "before:", "after:"


def word_features(word: str, settings: ClassicalSettings) -> list[str]:
    """What can be said of a word alone."""
    form = word[: settings.max_characters].lower()
    marked, (shortest, longest) = f"<{form}>", settings.ngrams
    features = [NGRAM + marked[at : at + n] for n in range(shortest, longest + 1) for at in range(len(marked) - n + 1)]
    if settings.word_features:
        features += [
            WORD + form,
            *(f"prefix:{form[:n]}" for n in (2, 3, 4)),
            *(f"suffix:{form[-n:]}" for n in (2, 3, 4)),
        ]
    if settings.shape_features:
        tests = (str.islower, str.istitle, str.isupper, str.isalpha, str.isalnum, str.isdigit)
        features += [f"length:{min(len(word), 15)}", *(test.__name__ for test in tests if test(word))]
    return features


def neighbour_features(word: str, settings: ClassicalSettings) -> tuple[str, str]:
    """What a word adds to the next word, and to the one before."""
    form = word[: settings.max_characters].lower()
    return BEFORE + form, AFTER + form


def count_matrix(rows: Iterable[Iterable[str]], vocabulary: dict[str, int]) -> Any:
    from scipy.sparse import csr_matrix

    known = [[vocabulary[feature] for feature in row if feature in vocabulary] for row in rows]
    columns = np.array([column for row in known for column in row], np.int32)
    starts = np.array(list(accumulate(map(len, known), initial=0)), np.int32)
    counts = csr_matrix((np.ones(len(columns), np.float32), columns, starts), (len(known), len(vocabulary)))
    counts.sum_duplicates()
    return counts


def unit_rows(matrix: Any, power: int) -> Any:
    norms = np.asarray(matrix.power(power).sum(axis=1)) ** (1 / power)
    return matrix.multiply(1 / np.maximum(norms, 1e-9)).tocsr().astype(np.float32)


def weighted(counts: Any, idf: np.ndarray | None) -> Any:
    return counts if idf is None else unit_rows(counts.multiply(idf).tocsr(), 2)


def tree_votes(matrix: Any, arrays: dict[str, np.ndarray], labels: int) -> np.ndarray:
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


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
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

    def _describe(self, words: list[str]) -> tuple[np.ndarray, ...]:
        settings, arrays, vocabulary = self.settings, self._arrays, self._vocabulary
        rows = [word_features(word, settings) for word in words]
        if settings.classifier == "hmm":  # a known word speaks for itself; n-grams guess for the rest
            rows = [[f for f in row if f.startswith(WORD) and f in vocabulary] or row for row in rows]
        counts = count_matrix(rows, vocabulary)
        matrix = weighted(counts, arrays.get("idf"))
        ruled = rule_labels(words, self.manifest.rules, self.labels)
        if "roots" in arrays:
            return np.log(tree_votes(matrix, arrays, len(self.labels)) + 0.1), ruled
        scores = matrix @ arrays["weights"] + arrays["bias"]
        if "vector_weights" in arrays:
            scores += unit_rows(counts, 1) @ arrays["vector_weights"]
        if not settings.neighbours:
            return scores, ruled
        sides = [
            count_matrix(([neighbour_features(word, settings)[side]] for word in words), vocabulary) for side in (0, 1)
        ]
        return scores, ruled, *(side @ arrays["weights"] for side in sides)

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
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


def crf_describer(settings: ClassicalSettings) -> Callable[[Numbered], Iterable[list[list[bytes]]]]:
    """A function from sentences to CRFsuite's items."""

    def describe(words: list[str]) -> tuple[np.ndarray, ...]:
        rows = (
            [feature.encode() for feature in (*word_features(w, settings), *neighbour_features(w, settings))]
            for w in words
        )
        return (np.fromiter(rows, object, len(words)),)

    types = TypeCache(describe)

    def items(numbered: Numbered) -> Iterable[list[list[bytes]]]:
        rows, (table,) = types.lookup(numbered)
        described = table[rows].tolist()
        for start, end in pairwise(accumulate(numbered.lengths.tolist(), initial=0)):
            sentence = [row[:-2] for row in described[start:end]]
            if not settings.context:
                yield from ([item] for item in sentence)
                continue
            for at in range(1, end - start):
                sentence[at].append(described[start + at - 1][-2])
                sentence[at - 1].append(described[start + at][-1])
            yield sentence

    return items


class CrfTagger(Tagger):
    """CRFsuite's labels are the numbers of ours."""

    def __init__(self, manifest: Manifest, model: bytes, languages: Sequence[str] = ()) -> None:
        super().__init__(manifest, languages)
        self.settings = ClassicalSettings.from_json(manifest.settings)
        self._model = model

    @cached_property
    def _parts(self) -> tuple[Any, Callable[[Numbered], Iterable[list[list[bytes]]]]]:
        import pycrfsuite

        crf = pycrfsuite.Tagger()
        crf.open_inmemory(self._model)
        return crf, crf_describer(self.settings)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_parts"}

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        crf, items = self._parts
        states = crf.labels()
        labels: list[int] = []
        shares = np.full((len(numbered.ids) * probabilities, len(self.labels)), 1e-30)
        for sentence in filter(None, items(numbered)):
            path = crf.tag(sentence)
            for at in range(len(path) * probabilities):
                shares[len(labels) + at, list(map(int, states))] = [crf.marginal(state, at) for state in states]
            labels += map(int, path)
        scaled = decode(np.log(shares + 1e-30), numbered.lengths, probabilities, self.manifest.temperature)
        ruled = rule_labels(numbered.words(), self.manifest.rules, self.labels)
        return overrule(Prediction(np.array(labels, int), scaled.probabilities), ruled)
