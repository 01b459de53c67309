"""Fitting an adapted model's correction by AdaGrad. It is a logistic regression, so numpy is enough."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..models.adapted.correction import (
    LINE,
    NEXT,
    OWN,
    PREVIOUS,
    UNKNOWN,
    VIEWS,
    Correction,
    Ngrams,
    line_means,
    shifted,
)
from ..models.decoding import softmax
from ..text.ragged import owners, spans, starts_of
from .data import IGNORED
from .progress import Progress
from .recipe import Recipe

WORDS_A_STEP = 200
FEWEST_STEPS = 20  # an epoch, so that a small file is learnt too
NGRAM_RATES = np.array([1.0, 0.1, 0.1, 0.3], np.float32)[:, None]  # for each view: a word's own say matters most
BASE_RATE = 0.5
DAMPING = 1.0  # added to AdaGrad's sums, so that what the base already gets right moves nothing
NGRAM_DROPOUT = 0.25


@dataclass
class Lines:
    """Labelled lines with the base's answers. Labels are numbered among those shown."""

    lengths: np.ndarray  # (lines,)
    types: np.ndarray  # (words,) each one's number among the word types
    targets: np.ndarray  # (words,)
    weights: np.ndarray  # (words,) in the loss
    is_shown_language: np.ndarray  # (words,)
    probabilities: np.ndarray  # (words, labels) the base's
    is_correctable: np.ndarray  # (words, labels)

    def take(self, chosen: np.ndarray) -> Lines:
        """Some of the lines."""
        words = spans(starts_of(self.lengths)[chosen], self.lengths[chosen])
        lengths, *by_word = vars(self).values()
        return Lines(lengths[chosen], *(column[words] for column in by_word))


def fit_correction(lines: Lines, ngrams: Ngrams, floor: float, recipe: Recipe, progress: Progress) -> Correction:
    """The correction that best predicts the lines' labels. `ngrams` are those of all the word types."""
    correction = _blank_correction(lines, ngrams)
    all_rows, labels = correction.rows(ngrams), lines.probabilities.shape[1]
    is_heard = np.array([recipe.context or view == OWN for view in VIEWS])[:, None]
    ngram_rates, base_rates = NGRAM_RATES * is_heard, BASE_RATE * is_heard.repeat(labels)
    ngram_squares = np.full_like(correction.ngram_weights, DAMPING)
    base_squares = np.full_like(correction.base_weights, DAMPING)

    rng = np.random.default_rng(recipe.seed)
    steps = min(len(lines.lengths), max(FEWEST_STEPS, len(lines.types) // WORDS_A_STEP))
    for _ in range(recipe.epochs):
        for batch in map(lines.take, np.array_split(rng.permutation(len(lines.lengths)), steps)):
            rows, counts = all_rows[ngrams.places(batch.types)], ngrams.counts[batch.types]
            rows[rng.random(len(rows)) < NGRAM_DROPOUT] = UNKNOWN
            word_scores = correction.word_scores(rows, counts) / (1 - NGRAM_DROPOUT)
            errors = _errors(batch, correction.logits(word_scores, batch.probabilities, batch.lengths), floor)
            by_view = _errors_by_view(errors, batch.lengths)

            touched, gradient = _ngram_gradient(by_view, rows, counts)
            ngram_squares[touched] += gradient**2
            correction.ngram_weights[touched] -= ngram_rates * gradient / np.sqrt(ngram_squares[touched])
            correction.ngram_weights[UNKNOWN] = 0

            gradient = batch.probabilities.T @ by_view.reshape(len(by_view), -1)
            base_squares += gradient**2
            correction.base_weights -= base_rates * gradient / np.sqrt(base_squares)
        progress.advance()
    return correction


def _blank_correction(lines: Lines, ngrams: Ngrams) -> Correction:
    """One that knows the lines' n-grams, and changes nothing yet."""
    labels = lines.probabilities.shape[1]
    hashes = np.union1d(ngrams.hashes[ngrams.places(np.unique(lines.types))], np.uint32(UNKNOWN))
    familiar = ngrams.hashes[ngrams.places(np.unique(lines.types[lines.is_shown_language]))]
    return Correction(
        hashes,
        np.isin(hashes, familiar) & (hashes != UNKNOWN),
        np.zeros((len(hashes), len(VIEWS), labels), np.float32),
        np.zeros((labels, len(VIEWS) * labels), np.float32),
    )


def _errors(lines: Lines, logits: np.ndarray, floor: float) -> np.ndarray:
    """(words, labels): the gradient of the cross-entropy at the correction's logits."""
    corrected = np.where(lines.is_correctable, np.log(np.maximum(lines.probabilities, floor)) + logits, -np.inf)
    # One more column stands for all the labels that keep the base's probability.
    rest = (1 - (lines.probabilities * lines.is_correctable).sum(axis=1)).clip(1e-9)
    errors = softmax(np.column_stack([corrected, np.log(rest)]))[:, :-1]
    errors[np.arange(len(errors)), lines.targets] -= 1
    return (errors * (lines.weights * (lines.targets != IGNORED))[:, None]).astype(np.float32)


def _errors_by_view(errors: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """(words, views, labels): each word answers for the errors of those in whose labels it had a say."""
    by_view = np.empty((len(errors), len(VIEWS), errors.shape[1]), np.float32)
    by_view[:, OWN] = errors
    by_view[:, NEXT] = shifted(errors, lengths, -1)
    by_view[:, PREVIOUS] = shifted(errors, lengths, 1)
    by_view[:, LINE] = line_means(errors, lengths)
    return by_view


def _ngram_gradient(by_view: np.ndarray, rows: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows of n-gram weights in use, and their gradient: (rows, views, labels)."""
    by_ngram = by_view / np.sqrt(counts, dtype=np.float32)[:, None, None]
    order = np.argsort(rows, kind="stable")
    touched, firsts = np.unique(rows[order], return_index=True)
    return touched, np.add.reduceat(by_ngram[owners(counts)[order]], firsts)
