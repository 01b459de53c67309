"""The classical models' features: named strings, counted into sparse matrices. Saved models depend on the names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from ...sentence import cut_into
from ...text.lexicon import Numbered
from ...text.ragged import owners
from .settings import ClassicalSettings

NGRAM, WORD, BEFORE, AFTER = "n:", "w:", "before:", "after:"
PAIR, CASED, SHAPES = "pair:", "cased:", "shapes:"  # of a whole line
Sparse = Any  # a scipy matrix in CSR form


def character_ngrams(word: str, settings: ClassicalSettings) -> list[str]:
    """In lower case, with marks for the word's two ends."""
    marked, (shortest, longest) = f"<{word[: settings.max_characters].lower()}>", settings.ngrams
    return [NGRAM + marked[at : at + n] for n in range(shortest, longest + 1) for at in range(len(marked) - n + 1)]


def word_features(word: str, settings: ClassicalSettings) -> list[str]:
    """What can be said of a word alone."""
    form, features = word[: settings.max_characters].lower(), character_ngrams(word, settings)
    if settings.word_features:
        features += [
            WORD + form,
            *(f"prefix:{form[:n]}" for n in (2, 3, 4)),
            *(f"suffix:{form[-n:]}" for n in (2, 3, 4)),
        ]
    if settings.shape_features:
        tests = (str.islower, str.istitle, str.isupper, str.isalpha, str.isalnum, str.isdigit)
        features += [f"length:{min(len(word), 15)}", *(test.__name__ for test in tests if test(word))]
    return features


def neighbour_features(word: str, settings: ClassicalSettings) -> tuple[str, str]:
    """What a word adds to the next word, and to the one before."""
    form = word[: settings.max_characters].lower()
    return BEFORE + form, AFTER + form


def line_features(words: Sequence[str], settings: ClassicalSettings) -> list[str]:
    """What can be said of a line beyond its words' character n-grams."""
    words = [word[: settings.max_characters] for word in words]
    features = []
    if settings.word_features:
        forms = list(map(str.lower, words))
        features += [WORD + form for form in forms]
        features += [f"{PAIR}{first} {second}" for first, second in pairwise(["", *forms, ""])]
    if settings.shape_features:
        shapes = ["<", *map(_shape, words), ">"]
        features += [CASED + word for word in words if word != word.lower()]
        features += [SHAPES + " ".join(shapes[at : at + n]) for n in (1, 2, 3) for at in range(len(shapes) - n + 1)]
        features.append(f"length:{len(' '.join(words)) // 10}")
    return features


@lru_cache(50_000)
def _shape(word: str) -> str:
    """`Aa0!` for `Windows11!!!`"""
    classes = ("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in word)
    return re.sub(r"(.)\1+", r"\1", "".join(classes))[:6]


class LineFeatures:
    """Some lines' features. A word type's n-grams are listed once, however often it occurs."""

    def __init__(self, numbered: Numbered, settings: ClassicalSettings) -> None:
        types, self._type_of_word = np.unique(numbered.ids, return_inverse=True)
        self._numbered, self._settings = numbered, settings
        self._by_type = [character_ngrams(word, settings) for word in numbered.lexicon.spell(types)]

    def _by_line(self) -> Iterator[list[str]]:
        lines = cut_into(self._numbered.words(), self._numbered.lengths.tolist())
        return (line_features(words, self._settings) for words in lines)

    def __iter__(self) -> Iterator[list[str]]:
        yield from self._by_type
        yield from self._by_line()

    def counts(self, vocabulary: dict[str, int]) -> Sparse:
        """(lines, features): 1 + log(count), so that a repeated word does not drown the rest."""
        from scipy.sparse import csr_matrix

        lengths, ones = self._numbered.lengths, np.ones(len(self._type_of_word), np.float32)
        types_by_line = csr_matrix((ones, (owners(lengths), self._type_of_word)), (len(lengths), len(self._by_type)))
        counts = types_by_line @ count_matrix(self._by_type, vocabulary) + count_matrix(self._by_line(), vocabulary)
        counts.data = 1 + np.log(counts.data)
        return counts


def count_matrix(rows: Iterable[Iterable[str]], vocabulary: dict[str, int]) -> Sparse:
    """(rows, features). A feature that the vocabulary lacks is left out."""
    from scipy.sparse import csr_matrix

    known = [[vocabulary[feature] for feature in row if feature in vocabulary] for row in rows]
    columns = np.array([column for row in known for column in row], np.int32)
    starts = np.array(list(accumulate(map(len, known), initial=0)), np.int32)
    counts = csr_matrix((np.ones(len(columns), np.float32), columns, starts), (len(known), len(vocabulary)))
    counts.sum_duplicates()
    return counts


def unit_rows(matrix: Sparse, power: int) -> Sparse:
    """Each row scaled to length 1 in the L1 or the L2 norm."""
    norms = np.asarray(matrix.power(power).sum(axis=1)) ** (1 / power)
    return matrix.multiply(1 / np.maximum(norms, 1e-9)).tocsr().astype(np.float32)


def weighted(counts: Sparse, idf: np.ndarray | None) -> Sparse:
    """TF-IDF, or the counts themselves for a model without it."""
    return counts if idf is None else unit_rows(counts.multiply(idf).tocsr(), 2)
