"""Which lines are like those that an adapted model was shown. The rest keep the base's labels.

A line is alike if the base gives it to a language that was shown. Any other line may be really in another language,
or a mistake of the kind that the correction mends. It counts as a mistake if the words that would change are familiar,
and the base is not sure of them.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...languages import ENGLISH, covers, is_language
from ...text.ragged import owners
from ..tagger import Prediction
from .correction import Ngrams
from .settings import AdaptedSettings

NO_LANGUAGE = -1


def is_among(code: str, languages: Sequence[str]) -> bool:
    """Whether a language, a variety of it or its macrolanguage is listed."""
    return any(covers(code, other) or covers(other, code) for other in languages)


def _used_languages(names: Sequence[str], labels: np.ndarray) -> list[int]:
    """Those of the labels' numbers that stand for a language other than English."""
    return [n for n in np.flatnonzero(np.bincount(labels)).tolist() if names[n] != ENGLISH and is_language(names[n])]


def main_languages(names: Sequence[str], labels: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """(lines,): the commonest language other than English among each line's labels, or NO_LANGUAGE."""
    used = _used_languages(names, labels)
    columns = np.zeros(len(names), int)  # column 0 takes the other labels, and is then emptied
    columns[used] = np.arange(1, len(used) + 1)
    width = len(used) + 1
    counts = np.bincount(owners(lengths) * width + columns[labels], minlength=len(lengths) * width).reshape(-1, width)
    counts[:, 0] = 0
    return np.array([NO_LANGUAGE, *used])[counts.argmax(axis=1)]


def familiarity(ngrams: Ngrams, is_familiar: np.ndarray) -> np.ndarray:
    """(words,) from 0 to 1: half for the whole word being familiar, and half for the share of its n-grams that are."""
    is_long = ngrams.orders >= 3
    long, familiar = (np.add.reduceat(flags, ngrams.starts, dtype=int) for flags in (is_long, is_long & is_familiar))
    return (is_familiar[ngrams.orders == Ngrams.WHOLE_WORD] + familiar / np.maximum(long, 1)) / 2


def word_evidence(words: Sequence[str], familiarities: np.ndarray, settings: AdaptedSettings) -> np.ndarray:
    """(words,): how much each speaks for its line being alike, or against it if negative."""
    weights = np.fromiter(map(len, words), int, len(words)).clip(max=settings.telling_length) / settings.telling_length
    return weights * (familiarities - settings.neutral_familiarity)


def surely_elsewhere(names: Sequence[str], by_base: Prediction, settings: AdaptedSettings) -> np.ndarray:
    """(words,): whether the base is sure that the word is in a language other than English and those shown."""
    is_elsewhere = np.zeros(len(names), bool)
    if settings.shown_languages:  # labels that name no language may stand for any
        for label in _used_languages(names, by_base.labels):
            is_elsewhere[label] = not is_among(names[label], settings.shown_languages)
    return is_elsewhere[by_base.labels] & (np.asarray(by_base.scores) > settings.sure_probability)


def alike_lines(
    names: Sequence[str], base_labels: np.ndarray, evidence: np.ndarray, lengths: np.ndarray, settings: AdaptedSettings
) -> np.ndarray:
    """(lines,). `evidence` is zero for the words that the correction would leave as they are."""
    main = main_languages(names, base_labels, lengths)
    shown = [n for n in set(main.tolist()) - {NO_LANGUAGE} if is_among(names[n], settings.shown_languages)]
    is_in_shown_language = np.isin(main, shown if settings.shown_languages else [NO_LANGUAGE])
    if settings.least_evidence is None:
        return is_in_shown_language
    return is_in_shown_language | (np.bincount(owners(lengths), evidence, len(lengths)) > settings.least_evidence)
