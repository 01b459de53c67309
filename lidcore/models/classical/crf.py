"""A linear-chain CRF on the classical features, run by CRFsuite."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from ...text.lexicon import Numbered
from ...text.type_cache import TypeCache
from ...text.words import Words
from ..decoding import FORBIDDEN, impossible_labels, overrule, rule_labels, softmax
from ..manifest import Manifest
from ..tagger import Prediction, Tagger
from .features import neighbour_features, word_features
from .settings import ClassicalSettings


def crf_describer(settings: ClassicalSettings) -> Callable[[Numbered], Iterable[list[list[bytes]]]]:
    """A function from sentences to CRFsuite's items."""

    def describe(words: Words) -> tuple[np.ndarray, ...]:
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
        self._types = TypeCache(self._describe)

    @cached_property
    def _parts(self) -> tuple[Any, Callable[[Numbered], Iterable[list[list[bytes]]]]]:
        import pycrfsuite

        crf = pycrfsuite.Tagger()
        crf.open_inmemory(self._model)
        return crf, crf_describer(self.settings)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_parts"}

    def _describe(self, words: Words) -> tuple[np.ndarray, ...]:
        manifest = self.manifest
        ruled = rule_labels(words, self.rules)
        return ruled, impossible_labels(words, manifest.barred_from_words, manifest.labels)

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        crf, items = self._parts
        states = crf.labels()
        columns = list(map(int, states))
        rows, tables = self._types.lookup(numbered)
        ruled, impossible = (table[rows] for table in tables)
        labels: list[int] = []
        shares = np.full(impossible.shape, 1e-30)  # (words, labels), filled in only where they are needed
        for sentence in filter(None, items(numbered)):
            for at, state in enumerate(crf.tag(sentence)):
                word, label = len(labels), int(state)
                if probabilities or impossible[word, label]:
                    shares[word, columns] = [crf.marginal(other, at) for other in states]
                if impossible[word, label]:  # CRFsuite takes no constraints, so the likeliest other label stands in
                    label = int(np.where(impossible[word], -1, shares[word]).argmax())
                labels.append(label)
        prediction = Prediction(np.array(labels, int))
        if probabilities:
            logits = np.where(impossible, FORBIDDEN, np.log(shares + 1e-30))
            prediction.probabilities = softmax(logits / self.manifest.temperature)
        return overrule(prediction, ruled)
