"""Questions about a character, answered for whole arrays of code points."""

from __future__ import annotations

import sys
from collections.abc import Callable

import numpy as np

from .growing import distinct


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def text_of(codes: np.ndarray) -> str:
    return str(codes.data, "utf-32-le", "surrogatepass")


class CharacterTable:
    """A function from a character to a positive number, which is called when a character is first met."""

    def __init__(self, function: Callable[[str], int], dtype: type) -> None:
        self._function = function
        self._values: np.ndarray = np.zeros(sys.maxunicode + 1, dtype)  # untouched pages cost nothing

    def __call__(self, codes: np.ndarray) -> np.ndarray:
        values = self._values.take(codes)
        if np.count_nonzero(values) == len(values):
            return values
        new = distinct(codes.compress(values == 0))
        self._values[new] = list(map(self._function, text_of(new)))
        return self._values.take(codes)
