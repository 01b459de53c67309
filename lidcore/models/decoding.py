"""From a network's scores to labels: pooling, calibration, labels by rule, and best paths through a sentence."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from ..text.ragged import owners, spans, starts_of
from ..text.tokenizer import WORD, kind_of
from ..text.words import LETTER, STOP, Words
from .manifest import Manifest
from .tagger import Prediction

FORBIDDEN = -1e4
OUT_OF_REACH = 45.0  # no context lifts a logit that is this far behind
_LETTERS = re.compile(r"(?![xX]+[dDpP]+$|ℹ)[^\d_.:]+")


def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def rule_labels(words: Sequence[str], by_kind: Mapping[str, int]) -> np.ndarray:
    """For each word, the label that its form alone decides, or -1. `by_kind` is a tagger's `rules`."""
    words = Words.of(words)
    ruled = np.full(len(words), by_kind.get(WORD, -1), np.int16)
    # What begins with a letter and has no stop is a word.
    others = ((~words.initial_traits & LETTER) | (words.traits & STOP)).nonzero()[0]
    if len(others):
        ruled[others] = [by_kind.get(kind_of(word), -1) for word in words.pick(others)]
    return ruled


def is_word_of_letters(word: str) -> bool:
    """Whether it begins with a letter, has no digit, and is no address or emoticon (xD, o_O)."""
    if word.isalpha() and word[0] not in "xXℹ":  # most words, and quicker than the pattern
        return True
    return word[:1].isalpha() and _LETTERS.fullmatch(word) is not None


def impossible_labels(words: Sequence[str], barred: Sequence[str], labels: Sequence[str]) -> np.ndarray:
    """(words, labels): true where a word of letters meets a label that is barred from such words."""
    impossible = np.zeros((len(words), len(labels)), bool)
    if columns := [column for column, label in enumerate(labels) if label in barred]:
        impossible[:, columns] = np.fromiter(map(is_word_of_letters, words), bool, len(words))[:, None]
    return impossible


def forbid(logits: np.ndarray, words: Sequence[str], manifest: Manifest) -> np.ndarray:
    """The words' logits, changed in place so that no impossible label can win. A CRF head has two states a label."""
    if set(manifest.barred_from_words) & set(manifest.labels):
        is_barred = np.array([label in manifest.barred_from_words for label in manifest.labels])
        is_barred = is_barred.repeat(logits.shape[1] // len(manifest.labels))
        # Where a script rule has ruled them out already, the word needs no look.
        by_label = logits.T.copy()
        rows = (by_label[is_barred].max(axis=0) > by_label.max(axis=0) - OUT_OF_REACH).nonzero()[0]
        of_letters = rows.compress(list(map(is_word_of_letters, Words.of(words).pick(rows))))
        logits[of_letters[:, None], is_barred.nonzero()[0]] = FORBIDDEN
    return logits


def overrule(prediction: Prediction, ruled: np.ndarray) -> Prediction:
    fixed = (ruled >= 0).nonzero()[0]
    prediction.labels[fixed] = ruled[fixed]
    if prediction.probabilities is not None:
        prediction.probabilities[fixed] = 0
        prediction.probabilities[fixed, ruled[fixed]] = 1
    return prediction


def _by_step(lengths: np.ndarray) -> tuple[np.ndarray, list[tuple[slice, slice]]]:
    """An order of the words: all first words, then all second words, and so on, with the longest sentence first.

    Also, for each move from one step to the next, the words that it leaves and those that it reaches.
    """
    starts = starts_of(lengths)[np.argsort(-lengths, kind="stable")]
    counts = np.bincount(lengths)[::-1].cumsum()[::-1][1:]
    bounds = pairwise(pairwise(accumulate(counts.tolist(), initial=0)))
    moves = [(slice(before, before + end - start), slice(start, end)) for (before, _), (start, end) in bounds]
    return starts.take(spans(np.zeros_like(counts), counts)) + owners(counts), moves


def _restored(values: np.ndarray, order: np.ndarray) -> np.ndarray:
    restored = np.empty_like(values)
    restored[order] = values
    return restored


def viterbi(emissions: np.ndarray, transitions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The best path through every sentence at once. `transitions[a, b]` scores a move from a to b."""
    order, moves = _by_step(lengths)
    best = np.array(emissions.take(order, axis=0).T, np.float64, order="C")  # of any path from here to the end
    into = transitions.T[:, :, None].astype(np.float64)
    for left, reached in reversed(moves):
        best[:, left] += np.maximum.reduce(best[:, None, reached] + into)
    best = best.T.copy()
    path = best.argmax(axis=1)
    for left, reached in moves:
        path[reached] = (best[reached] + transitions.take(path[left], axis=0)).argmax(axis=1)
    return _restored(path, order)


def marginals(emissions: np.ndarray, transitions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Each state's probability at each word, over all paths."""
    order, moves = _by_step(lengths)
    own, odds = softmax(emissions[order].astype(np.float64)) + 1e-100, np.exp(transitions - transitions.max())
    forward, backward = own.copy(), np.ones_like(own)

    def carried(weights: np.ndarray, matrix: np.ndarray) -> np.ndarray:
        return (weights[:, :, None] * matrix).sum(axis=1) / weights.sum(axis=1, keepdims=True)

    for left, reached in moves:
        forward[reached] *= carried(forward[left], odds)
    for left, reached in reversed(moves):
        backward[left] = carried(backward[reached] * own[reached], odds.T)
    joint = forward * backward
    return _restored(joint / joint.sum(axis=1, keepdims=True), order)


def bio_constraints(labels: int) -> tuple[np.ndarray, np.ndarray]:
    """Penalties for first states and for moves. State 2k begins label k; state 2k + 1 may only continue it."""
    states = np.arange(2 * labels)
    inside = states % 2 == 1
    illegal = inside[None, :] & (states[:, None] // 2 != states[None, :] // 2)
    return np.where(inside, FORBIDDEN, 0).astype(np.float32), np.where(illegal, FORBIDDEN, 0).astype(np.float32)


def decode(
    logits: np.ndarray,
    lengths: np.ndarray,
    probabilities: bool,
    temperature: float,
    transitions: np.ndarray | None = None,
) -> Prediction:
    """Each row's best label; with a CRF head's transitions, the best legal path of BIO states."""
    if transitions is None:
        return Prediction(logits.argmax(axis=1), softmax(logits / temperature) if probabilities else None)
    labels = logits.shape[1] // 2
    first, moves = bio_constraints(labels)
    logits, transitions = logits.copy(), transitions + moves
    logits[starts_of(lengths)[lengths > 0]] += first
    prediction = Prediction(viterbi(logits, transitions, lengths) // 2)
    if probabilities:
        shares = marginals(logits, transitions, lengths).reshape(-1, labels, 2).sum(axis=2)
        prediction.probabilities = softmax(np.log(shares + 1e-30) / temperature)
    return prediction
