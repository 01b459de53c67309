"""Naming a line's languages from the labels of its words: `tam-eng`, `tam`, `arb-arz` or `und`."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..labels import NON_LANGUAGES, UNDETERMINED, Memo
from ..languages import ENGLISH
from ..sentence import NO_LABEL
from ..text.ragged import owners


def pair_name(languages: Sequence[str]) -> str:
    """In alphabetical order with English last, so that one mix has one name."""
    return "-".join(sorted(languages, key=lambda code: (code == ENGLISH, code))) or UNDETERMINED


def name_languages(
    names: Sequence[str], labels: np.ndarray, scores: np.ndarray | None, lengths: np.ndarray
) -> tuple[list[str], np.ndarray | None]:
    """Each sentence's two commonest languages, and the mean confidence of its words in them.

    A `mixed` word brings English into a line that has just one other language.
    """
    sentence_of = owners(lengths)
    used = [n for n in np.flatnonzero(np.bincount(labels)).tolist() if names[n] not in (*NON_LANGUAGES, NO_LABEL)]
    columns = np.zeros(len(names), int)  # column 0 takes what is no language, and is then emptied
    columns[used] = np.arange(1, len(used) + 1)
    width, rows = len(used) + 1, np.arange(len(lengths))
    counts = np.bincount(sentence_of * width + columns[labels], minlength=len(lengths) * width).reshape(-1, width)
    counts[:, 0] = 0
    first = counts.argmax(axis=1)
    counts[rows, first] = 0
    second = counts.argmax(axis=1)
    is_mixed = labels == (names.index("mixed") if "mixed" in names and ENGLISH in names else -1)
    has_mixed = np.bincount(sentence_of[is_mixed], minlength=len(lengths)) > 0

    def name(key: tuple[int, int, bool]) -> str:
        found = {names[used[column - 1]] for column in key[:2] if column}
        return pair_name(list(found | {ENGLISH} if key[2] and len(found) == 1 else found))

    line_labels = Memo(name).map(zip(first.tolist(), second.tolist(), has_mixed.tolist(), strict=True))
    if scores is None:
        return line_labels, None
    counted = (columns[labels] == first[sentence_of]) | (columns[labels] == second[sentence_of]) & (columns[labels] > 0)
    words = np.bincount(sentence_of, counted, len(lengths))
    return line_labels, np.where(
        words, np.bincount(sentence_of, counted * scores, len(lengths)) / np.maximum(words, 1), 1
    )
