"""Where a batch's words stand in their texts."""

from __future__ import annotations

from itertools import chain
from typing import Any

import numpy as np

from ..sentence import WordBatch, locate
from ..text.characters import code_points
from ..text.ragged import starts_of


def word_offsets(batch: WordBatch) -> Any:
    """Each word's start and end, shape (words, 2). If the words are just the text less its spaces, counting does it."""
    texts, words = batch.as_texts(), batch.words[:]
    sizes = np.fromiter(map(len, words), int, len(words))
    characters = code_points(" ".join(texts)).view("U1")
    solid = np.flatnonzero(~np.strings.isspace(characters))
    if len(solid) != sizes.sum() or not sizes.all() or len("".join(words).split()) != 1:
        located = chain.from_iterable(map(locate, batch.by_sentence(words), texts))
        return np.fromiter(chain.from_iterable(located), int).reshape(-1, 2)
    text_sizes = np.fromiter(map(len, texts), int, len(texts)) + 1
    starts = solid[starts_of(sizes)] - np.repeat(starts_of(text_sizes), batch.lengths)
    return np.stack([starts, starts + sizes], axis=1)


def holds_words(text: str, words: list[str]) -> bool:
    """Whether the text has all the words, in order."""
    try:
        return text.split(" ") == words or locate(words, text) is not None
    except ValueError:
        return False
