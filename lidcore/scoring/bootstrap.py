"""How far scores would move on another sample of sentences: intervals, and a paired test of two runs."""

from __future__ import annotations

import numpy as np

from .comparison import Comparison
from .scores import headlines

MAX_BLOCKS = 2000  # more sentences than this are resampled in random blocks, which estimates the same spread
Samples = dict[str, np.ndarray]  # each headline score, on each resample


def resampled(comparison: Comparison, chosen: np.ndarray, resamples: int, seed: int) -> list[Samples]:
    """Each run's scores over the chosen labels, on the same bootstrap samples of sentences."""
    rng, kept = np.random.default_rng(seed), comparison.is_scored
    lengths = comparison.words.lengths[comparison.words.lengths > 0]
    blocks, labels = min(len(lengths), MAX_BLOCKS), len(comparison.labels)
    block_of_word = np.repeat(rng.permutation(len(lengths)) % blocks, lengths)[kept]
    draws = rng.integers(blocks, size=(resamples, blocks))
    times_drawn = np.array([np.bincount(row, minlength=blocks) for row in draws], float)  # (resamples, blocks)

    def by_block_and_label(cells: np.ndarray) -> np.ndarray:
        return np.bincount(cells, minlength=blocks * labels).reshape(blocks, labels)[:, chosen]

    gold_cells, results = block_of_word * labels + comparison.gold[kept], []
    for run in comparison.runs:
        predicted_cells = block_of_word * labels + run[kept]
        right_cells = gold_cells[gold_cells == predicted_cells]
        sums = [times_drawn @ by_block_and_label(cells) for cells in (right_cells, gold_cells, predicted_cells)]
        results.append(headlines(np.stack(sums, axis=1)))  # from (resamples, 3, chosen labels)
    return results


def interval(samples: np.ndarray) -> list[float]:
    """The ends of the 95% percentile interval."""
    return np.quantile(samples, [0.025, 0.975]).tolist()


def p_value(difference: float, resampled_differences: np.ndarray) -> float:
    """Two-sided paired bootstrap: how often chance alone moves the difference as far as it is from zero."""
    is_as_far = np.abs(resampled_differences - difference) >= abs(difference) - 1e-12
    return float((is_as_far.sum() + 1) / (len(is_as_far) + 1))
