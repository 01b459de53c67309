"""The compact network. It uses only what numpy arrays and torch tensors share, so both run this one copy.

Tagging passes `on_grid` as `rounded`. With weights and activations on a grid, every float32 sum is exact, so
a label cannot depend on the batch, the number of threads or the machine's matrix library.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Array = Any  # of numpy or of torch
Weights = Any  # arrays by name
Rounding = Callable[[Array], Array]

LANGUAGE_EMBEDDINGS = "hints"  # their name in a weights file
WEIGHT_GRID = 2.0**-9
_ROUNDER = np.array(1.5 * 2.0 ** (23 - 5), np.float32)  # adding it leaves five binary places


@dataclass(frozen=True)
class Shape:
    bucket_bits: int
    shortest_ngram: int
    dimensions: int  # of an n-gram's vector
    hidden: int
    message: int  # what a word tells the other words of its sentence
    window: int  # neighbours on each side
    context: bool

    def weight_shapes(self, outputs: int, languages: int) -> dict[str, tuple[int, ...]]:
        hidden, message = self.hidden, self.message
        alone = {
            "word": (self.dimensions, hidden),
            "word_bias": (hidden,),
            "own": (hidden, outputs),
            "own_bias": (outputs,),
        }
        in_context = {
            "message": (hidden, message),
            "centre": (hidden, hidden),
            "neighbours": (2 * self.window * message, hidden),
            "sentence": (message, hidden),
            LANGUAGE_EMBEDDINGS: (languages, hidden),
            "correction": (hidden, outputs),
        }
        return alone | in_context if self.context else alone


def on_grid(values: np.ndarray) -> np.ndarray:
    values += _ROUNDER
    values -= _ROUNDER
    return values


def rectified(values: Array) -> Array:
    return values.clip(0.0, np.inf)  # with one bound only, numpy takes ten times as long


def word_states(weights: Weights, vectors: Array, rounded: Rounding) -> Array:
    return rounded(rectified(rounded(vectors) @ weights["word"] + weights["word_bias"]))


def own_logits(weights: Weights, states: Array) -> Array:
    """The labels' scores for a word that stands alone."""
    return states @ weights["own"] + weights["own_bias"]


def context_inputs(weights: Weights, states: Array, rounded: Rounding) -> tuple[Array, Array]:
    """What a word brings to its own context layer, and what it tells the others."""
    return states @ weights["centre"], rounded(states @ weights["message"])


def sentence_inputs(weights: Weights, mean_messages: Array, language_shares: Array, rounded: Rounding) -> Array:
    """(sentences, hidden): what a whole sentence and its language embedding bring to each of its words."""
    return rounded(mean_messages) @ weights["sentence"] + rounded(language_shares) @ weights[LANGUAGE_EMBEDDINGS]


def correction(weights: Weights, centres: Array, neighbours: Array, sentences: Array, rounded: Rounding) -> Array:
    """What the context adds to a word's own logits."""
    mixed = neighbours.reshape(len(centres), weights["neighbours"].shape[0]) @ weights["neighbours"]
    mixed += centres
    mixed += sentences
    return rounded(rectified(mixed)) @ weights["correction"]


def neighbour_rows(rows: np.ndarray, sentence_of: np.ndarray, chosen: np.ndarray, window: int) -> np.ndarray:
    """The rows of the words around each chosen word; 0 beyond the ends of its sentence."""
    places = np.arange(len(rows)) + window * (sentence_of + 1)
    padded = np.zeros(places[-1] + window + 1 if len(rows) else 0, rows.dtype)
    padded[places] = rows
    offsets = np.array([*range(-window, 0), *range(1, window + 1)])
    return padded.take(places.take(chosen) + offsets[:, None]).T
