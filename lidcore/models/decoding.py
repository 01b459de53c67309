"""From a network's scores to labels: pooling, calibration, labels by rule, and best paths through a sentence."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ..tokenizer import KINDS, kind_of
from .tagger import Prediction

FORBIDDEN = -1e4


def softmax(logits: np.ndarray) -> np.ndarray:
    weights = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


def sentence_sums(values: np.ndarray, lengths: np.ndarray, dtype: type = np.float32) -> np.ndarray:
    """The sum of each sentence's rows; zero for an empty sentence."""
    sums: np.ndarray = np.zeros((len(lengths), *values.shape[1:]), dtype)
    starts = np.cumsum(lengths) - lengths
    # Sentences of one length form a box, and summing a box is several times faster than np.add.reduceat.
    order, counts = np.argsort(lengths), np.bincount(lengths)
    ends = counts.cumsum()
    for length in np.flatnonzero(counts).tolist():
        alike = order[ends[length] - counts[length] : ends[length]]
        sums[alike] = values.take(starts[alike] + np.arange(length)[:, None], axis=0).sum(axis=0, dtype=dtype)
    return sums


def rule_labels(words: Sequence[str], rules: Mapping[str, str], labels: Sequence[str]) -> np.ndarray:
    """For each word, the label that its form alone decides, or -1."""
    by_kind = {kind: labels.index(rules[kind]) if kind in rules else -1 for kind in KINDS}
    return np.fromiter(map(by_kind.__getitem__, map(kind_of, words)), np.int16, len(words))


def overrule(prediction: Prediction, ruled: np.ndarray) -> Prediction:
    fixed = np.flatnonzero(ruled >= 0)
    prediction.labels[fixed] = ruled[fixed]
    if prediction.probabilities is not None:
        prediction.probabilities[fixed] = 0
        prediction.probabilities[fixed, ruled[fixed]] = 1
    return prediction


def _steps(lengths: np.ndarray) -> Iterator[np.ndarray]:
    """The places of all first words, then of all second words, and so on, with the longest sentence first."""
    order = np.argsort(-lengths, kind="stable")
    starts = (np.cumsum(lengths) - lengths)[order]
    for step, count in enumerate(np.bincount(lengths)[::-1].cumsum()[::-1][1:].tolist()):
        yield starts[:count] + step


def viterbi(emissions: np.ndarray, transitions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The best path through every sentence at once. `transitions[a, b]` scores a move from a to b."""
    steps = list(_steps(lengths))
    best = emissions.astype(np.float64)  # of any path from this word to the end
    for places in reversed(steps[1:]):
        best[places - 1] += (best[places].T[:, None, :] + transitions.T[:, :, None]).max(axis=0).T
    path = np.zeros(len(emissions), int)
    for step, places in enumerate(steps):
        path[places] = (best[places] + (transitions[path[places - 1]] if step else 0)).argmax(axis=1)
    return path


def marginals(emissions: np.ndarray, transitions: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Each state's probability at each word, over all paths."""
    steps = list(_steps(lengths))[1:]
    own, moves = softmax(emissions.astype(np.float64)) + 1e-100, np.exp(transitions - transitions.max())
    forward, backward = own.copy(), np.ones_like(own)

    def carried(weights: np.ndarray, matrix: np.ndarray) -> np.ndarray:
        return (weights[:, :, None] * matrix).sum(axis=1) / weights.sum(axis=1, keepdims=True)

    for places in steps:
        forward[places] *= carried(forward[places - 1], moves)
    for places in reversed(steps):
        backward[places - 1] = carried(backward[places] * own[places], moves.T)
    joint = forward * backward
    return joint / joint.sum(axis=1, keepdims=True)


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
    logits[(np.cumsum(lengths) - lengths)[lengths > 0]] += first
    prediction = Prediction(viterbi(logits, transitions, lengths) // 2)
    if probabilities:
        shares = marginals(logits, transitions, lengths).reshape(-1, labels, 2).sum(axis=2)
        prediction.probabilities = softmax(np.log(shares + 1e-30) / temperature)
    return prediction
