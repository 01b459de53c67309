"""The small network that switching and word kinds both use. It runs on numpy arrays and on torch tensors alike."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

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
    second = rounded(first.clip(min=0)) @ weights["second"] + weights["second_bias"]
    return rounded(second.clip(min=0)) @ weights["output"] + weights["output_bias"]
