"""First-subword labelling: the encoder scores every subword, and a word takes the scores of its first.

    words      semma           movie
    subwords   [CLS] sem ##ma  movie [SEP]
    labels           tam       eng

The loss is on these same rows, so in training the other subwords have no label. Two variants are settings.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ...text.ragged import spans
from ..torch_support import segment_sums
from .alignment import Window


class WordPlaces(NamedTuple):
    """Where words are among a batch's subwords, counting through all its rows. Each array is (words,)."""

    window_start: np.ndarray
    first_subword: np.ndarray
    subword_count: np.ndarray

    @classmethod
    def of(cls, windows: Sequence[Window], origins: Sequence[int]) -> WordPlaces:
        """`origins` says where each window starts in the batch."""
        places = [
            (origin, origin + start, end - start)
            for window, origin in zip(windows, origins, strict=True)
            for start, end in pairwise(window.starts)
        ]
        return cls(*np.array(places).T)


def first_subword(by_subword: Tensor, places: WordPlaces) -> Tensor:
    """From (subwords, n) to (words, n): the row of each word's first subword."""
    return by_subword[torch.as_tensor(places.first_subword, device=by_subword.device)]


def mean_of_subwords(by_subword: Tensor, places: WordPlaces) -> Tensor:
    """The mean of each word's rows."""
    own = torch.as_tensor(spans(places.first_subword, places.subword_count), device=by_subword.device)
    counts = torch.as_tensor(places.subword_count, device=by_subword.device)
    return segment_sums(by_subword[own], places.subword_count) / counts[:, None]


def cls_token(by_subword: Tensor, places: WordPlaces) -> Tensor:
    """The row that opens each word's window, for words that are encoded alone and for whole lines."""
    return by_subword[torch.as_tensor(places.window_start, device=by_subword.device)]


POOLINGS = {"first": first_subword, "mean": mean_of_subwords, "cls": cls_token}
