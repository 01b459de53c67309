"""Telling, for many pieces of text at once, which the tokenizer would leave whole."""

from __future__ import annotations

from functools import cache

import numpy as np

from .letters import code_points
from .ragged import starts_of
from .tokenizer import plain_characters

_TABLE_SIZE = 0x3000  # the alphabets; Hangul is added, and the rest is left to the tokenizer


@cache
def _plain_table() -> np.ndarray:
    table = np.zeros(0xD7A5, bool)
    table[code_points(plain_characters(np.arange(_TABLE_SIZE, dtype="<u4").tobytes().decode("utf-32-le")))] = True
    table[0xAC00:0xD7A4] = True
    return table


def are_plain_words(pieces: list[str]) -> np.ndarray:
    """Whether each piece is letters and digits alone. False only means that the tokenizer must be asked."""
    codes = code_points("".join(pieces))
    sizes = np.fromiter(map(len, pieces), int, len(pieces))
    is_other = ~_plain_table().take(codes, mode="clip")
    others_before = np.concatenate([[0], is_other.cumsum()])
    starts = starts_of(sizes)
    return (others_before.take(starts + sizes) == others_before.take(starts)) & (sizes > 0)
