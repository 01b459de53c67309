"""Precision, recall and F1 from counts, as scikit-learn defines them. Counts add up, so resampling is cheap."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..labels import NO_LABEL

HEADLINES = ("accuracy", "macro_f1", "weighted_f1")


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    """The quotient, or 0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros(np.shape(above)), where=below > 0)


def headlines(counts: np.ndarray) -> dict[str, np.ndarray]:
    """From `counts[..., (right, gold, predicted), label]`. A label that neither side uses does not count."""
    right, gold, predicted = np.moveaxis(counts, -2, 0)
    f1 = ratio(2 * right, gold + predicted)
    return {
        "accuracy": ratio(right.sum(-1), gold.sum(-1)),
        "macro_f1": ratio(f1.sum(-1), (gold + predicted > 0).sum(-1)),
        "weighted_f1": ratio((f1 * gold).sum(-1), gold.sum(-1)),
    }


@dataclass
class Scores:
    """A confusion matrix, and the scores that follow from it."""

    labels: list[str]
    confusion: np.ndarray  # gold by predicted
    scored: np.ndarray  # which labels count

    @classmethod
    def of(cls, labels: list[str], gold: np.ndarray, predicted: np.ndarray, scored: np.ndarray | None = None) -> Scores:
        """From two parallel arrays of indices into `labels`."""
        size = len(labels)
        confusion = np.bincount(gold * size + predicted, minlength=size * size).reshape(size, size)
        used = confusion.sum(axis=0) + confusion.sum(axis=1) > 0
        return cls(labels, confusion, used if scored is None else scored & used)

    @property
    def counts(self) -> np.ndarray:
        """Words that are right, in the gold and predicted: (3, scored labels)."""
        every = [self.confusion.diagonal(), self.confusion.sum(axis=1), self.confusion.sum(axis=0)]
        return np.stack(every)[:, self.scored]

    @property
    def accuracy(self) -> float:
        return float(headlines(self.counts)["accuracy"])

    @property
    def macro_f1(self) -> float:
        return float(headlines(self.counts)["macro_f1"])

    @property
    def weighted_f1(self) -> float:
        return float(headlines(self.counts)["weighted_f1"])

    def summary(self) -> dict[str, Any]:
        """The headline scores, and the number of gold words behind them."""
        return {name: getattr(self, name) for name in HEADLINES} | {"support": int(self.counts[1].sum())}

    def by_label(self) -> dict[str, dict[str, Any]]:
        """Commonest first."""
        right, gold, predicted = self.counts
        columns = {
            "precision": ratio(right, predicted),
            "recall": ratio(right, gold),
            "f1": ratio(2 * right, gold + predicted),
            "support": gold,
        }
        names = np.array(self.labels, object)[self.scored]
        order = np.argsort(-gold, kind="stable")
        return {names[row]: {key: values[row].item() for key, values in columns.items()} for row in order}

    def confusion_table(self) -> dict[str, Any]:
        """The matrix over every label in use, scored or not, commonest first."""
        gold, predicted = self.confusion.sum(axis=1), self.confusion.sum(axis=0)
        order = [row for row in np.argsort(-gold, kind="stable") if gold[row] or predicted[row]]
        return {"labels": [self.labels[row] for row in order], "counts": self.confusion[np.ix_(order, order)].tolist()}


def number_labels(*columns: Sequence[str]) -> tuple[list[str], list[np.ndarray]]:
    """The labels in use, sorted, and each column as indices into them."""
    labels = sorted(set().union(*columns))
    numbers = {label: number for number, label in enumerate(labels)}
    return labels, [np.fromiter(map(numbers.__getitem__, column), int, len(column)) for column in columns]


def score_labels(gold: Sequence[str], predicted: Sequence[str]) -> Scores:
    """Score two parallel lists of labels. Words with no gold label are left out."""
    labels, (gold_numbers, predicted_numbers) = number_labels(gold, predicted)
    kept = gold_numbers != (labels.index(NO_LABEL) if NO_LABEL in labels else -1)
    return Scores.of(labels, gold_numbers[kept], predicted_numbers[kept])
