"""Cutting raw lines, as bytes, into pieces that no word spans. Most pieces are one word and need no tokenizer."""

from __future__ import annotations

import re

import numpy as np

from .strings import PADDING, Packed

_MAYBE_TAG = re.compile(rb"</?[A-Za-z][^<>\0\n]*>")
_IS_STOP = np.zeros(256, bool)
_IS_STOP[list(b".,!?")] = True
_JOINS_A_STOP = _IS_STOP.copy()
_JOINS_A_STOP["…".encode()[-1]] = True


def cut_into_pieces(lines: Packed) -> tuple[Packed, np.ndarray]:
    """The pieces, some of them empty, and for each line the number of its last."""
    data = lines.data
    is_gap = data[:-PADDING] == ord(" ")
    is_gap[lines.ends] = True
    for start in np.flatnonzero(data == ord("<")).tolist():
        if tag := _MAYBE_TAG.match(data.data, start):
            is_gap[start : tag.end()] = False  # an HTML tag may hold spaces
    gaps = np.flatnonzero(is_gap)
    # A lone stop at the end is a word of its own. Cutting it off here spares the tokenizer many calls.
    is_cut = _IS_STOP.take(data.take(gaps - 1)) & ~_JOINS_A_STOP.take(data.take(gaps - 2))
    last_pieces = np.arange(len(gaps)) + is_cut.cumsum()  # of the text before each gap
    stops = last_pieces.compress(is_cut)
    starts, ends = np.zeros((2, len(gaps) + len(stops)), int)
    ends[last_pieces] = gaps
    ends[stops - 1] = ends.take(stops) - 1
    starts[1:] = ends[:-1] + 1
    starts[stops] -= 1
    return Packed(data, starts, ends), last_pieces.take(gaps.searchsorted(lines.ends))
