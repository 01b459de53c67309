"""The small network that switching and word kinds both use. It runs on numpy arrays and on torch tensors alike."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..compact.network import rectified
from .settings import STEPS

Array = Any  # of numpy or of torch


class Inputs(NamedTuple):
    """A row for each decision. The network reads scores and never letters, so it serves any language."""

    features: Array  # [features, rows] small whole numbers
    own: Array  # [rows] the row of the language's embedding; 0 for a language that training did not see
    rival: Array  # [rows] the same for the language that it competes with


FLAG = 32  # what a true fact is as a feature
TYPICAL = 10 * STEPS  # a surprisal, taken off so that features lie around zero
FEATURE_SCALE = 1 / 32


def centred(surprisals: np.ndarray) -> np.ndarray:
    """Surprisals as features."""
    return np.minimum(surprisals, 100) - TYPICAL


def between(values: np.ndarray, least: int, most: int) -> np.ndarray:
    """As `clip`, which takes three times as long on one line's whole numbers."""
    return np.minimum(np.maximum(values, least), most)


def weight_shapes(features: int, hidden: int, languages: int, outputs: int) -> dict[str, tuple[int, ...]]:
    return {
        "first": (features, hidden),
        "own": (languages, hidden),
        "rival": (languages, hidden),
        "first_bias": (hidden,),
        "second": (hidden, hidden),
        "second_bias": (hidden,),
        "output": (hidden, outputs),
        "output_bias": (outputs,),
    }


def logits_of(weights: Mapping[str, Array], inputs: Inputs, rounded: Callable[[Array], Array]) -> Array:
    """[rows, outputs]. Tagging rounds each layer to a grid, so that sums are exact whatever the batch."""
    first = (inputs.features.T * FEATURE_SCALE) @ weights["first"]
    first += weights["own"][inputs.own] + weights["rival"][inputs.rival] + weights["first_bias"]
    second = rounded(rectified(first)) @ weights["second"] + weights["second_bias"]
    return rounded(rectified(second)) @ weights["output"] + weights["output_bias"]
