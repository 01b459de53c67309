"""Training the switching network or the word-kind network on its examples."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ...models.multilingual.perceptron import Inputs, logits_of, weight_shapes
from ..loop import Stage
from ..ngram_table import on_weight_grid
from ..trainable import Trainable
from .examples import Examples

EXAMPLES_A_STEP = 1024
EPOCHS = {"switching": 24, "kinds": 24}
RATE = 4e-3
ENGLISH_ROW = 1  # of the embeddings; row 0 is for the languages that have none
HIDDEN_LANGUAGES = 0.5  # share of examples shown without their language, so that the network serves unseen pairs


class NetworkLearner(Trainable):
    def __init__(self, name: str, parts: list[Examples], hidden: int, languages: int, outputs: int) -> None:
        super().__init__()
        self._name, self._outputs = name, outputs
        self._features = np.concatenate([part.inputs.features.T for part in parts])
        self._own, self._rival = (np.concatenate([part.inputs[at] for part in parts]).astype(int) for at in (1, 2))
        shifts = outputs * np.cumsum([0, *(len(part.inputs.own) for part in parts)])
        self._alternatives = np.concatenate(
            [
                np.where(part.alternatives < 0, -1, part.alternatives + at)
                for part, at in zip(parts, shifts, strict=False)
            ]
        )
        self._are_right = np.concatenate([part.are_right for part in parts])
        self._chances = np.concatenate([np.full(len(part.are_right), part.weight) for part in parts])
        self._chances /= self._chances.sum()
        self.weights = nn.ParameterDict()
        for key, shape in weight_shapes(self._features.shape[1], hidden, languages, outputs).items():
            is_offset = len(shape) == 1 or key in ("own", "rival")
            self.weights[key] = nn.Parameter(torch.zeros(shape) if is_offset else torch.randn(shape) / shape[0] ** 0.5)

    def stage(self) -> Stage:
        size = min(EXAMPLES_A_STEP, len(self._chances))
        steps = max(len(self._chances) // size, 25)

        def batches(rng: random.Random) -> Sequence[Any]:
            generator = np.random.default_rng(rng.getrandbits(32))
            return [batch.data for batch in generator.choice(len(self._chances), (steps, size), p=self._chances)]

        return Stage(self._name, EPOCHS[self._name], RATE, batches, self._loss)

    def _loss(self, batch: Sequence[int], rng: random.Random) -> Tensor:
        chosen = np.asarray(batch)
        alternatives = self._alternatives[chosen]
        examples, places = (alternatives >= 0).nonzero()
        rows, firsts, row_of = np.unique(alternatives[examples, places] // self._outputs, True, True)
        is_shown = np.random.default_rng(rng.getrandbits(32)).random(len(chosen))[examples[firsts]] > HIDDEN_LANGUAGES
        own, rival = (ids[rows] * (is_shown | (ids[rows] == ENGLISH_ROW)) for ids in (self._own, self._rival))
        inputs = Inputs(*map(self._tensor, (self._features[rows].T, own, rival)))
        outputs = logits_of(self.weights, inputs, lambda values: values)  # type: ignore[arg-type]
        logits = torch.full(alternatives.shape, -1e4, device=self.device)
        logits[examples, places] = outputs[row_of, alternatives[examples, places] % self._outputs]
        right = logits.masked_fill(self._tensor(~self._are_right[chosen]), -1e4)
        return (logits.logsumexp(dim=1) - right.logsumexp(dim=1)).mean()

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    def export(self) -> dict[str, np.ndarray]:
        return {f"{self._name}.{key}": on_weight_grid(value) for key, value in self.weights.items()}
