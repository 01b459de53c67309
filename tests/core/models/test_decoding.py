"""Paths through a sentence, checked against trying them all."""

from itertools import pairwise, product

import numpy as np
import pytest
import torch

from lidcore.models.decoding import decode, marginals, viterbi
from lidcore.training.objectives import crf_loss, log_partition

LENGTHS = np.array([3, 0, 1, 4])


def problem(seed, states):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(LENGTHS.sum(), states)).astype(np.float32), rng.normal(size=(states, states)).astype(
        np.float32
    )


def all_paths(emissions, transitions, legal=lambda path: True):
    paths = filter(legal, product(range(len(transitions)), repeat=len(emissions)))
    return {
        p: sum(emissions[i, s] for i, s in enumerate(p)) + sum(transitions[move] for move in pairwise(p)) for p in paths
    }


def is_bio(path):
    return all(state % 2 == 0 or (at > 0 and path[at - 1] // 2 == state // 2) for at, state in enumerate(path))


def sentences(rows):
    return [part for part in np.split(rows, LENGTHS.cumsum()) if len(part)]


@pytest.mark.parametrize("seed", range(5))
def test_best_paths_and_marginals(seed):
    emissions, transitions = problem(seed, 3)
    found = viterbi(emissions, transitions, LENGTHS), marginals(emissions, transitions, LENGTHS)
    for own, path, shares in zip(*map(sentences, (emissions, *found)), strict=True):
        paths = all_paths(own, transitions)
        assert tuple(path) == max(paths, key=paths.get)
        weights = np.exp(list(paths.values()))
        assert shares[-1, 0] == pytest.approx(weights[[p[-1] == 0 for p in paths]].sum() / weights.sum(), abs=1e-5)
        assert shares[0, 1] == pytest.approx(weights[[p[0] == 1 for p in paths]].sum() / weights.sum(), abs=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_the_crf_head_counts_only_legal_paths(seed):
    emissions, transitions = problem(seed, 4)
    tensors, lengths = (torch.tensor(emissions), torch.tensor(transitions)), [3, 1, 4]
    labels = decode(emissions, LENGTHS, False, 1.0, transitions).labels
    totals = []
    for own, found in zip(sentences(emissions), sentences(labels), strict=True):
        paths = all_paths(own, transitions, is_bio)
        assert list(found) == [state // 2 for state in max(paths, key=paths.get)]
        totals.append(np.logaddexp.reduce(list(paths.values())))
    assert log_partition(*tensors, lengths).tolist() == pytest.approx(totals, abs=1e-4)
    gold = [(0, 1, 2), (2,), (2, 0, 1, 1)]
    best = sum(all_paths(own, transitions)[path] for own, path in zip(sentences(emissions), gold, strict=True))
    loss = crf_loss(*tensors, np.concatenate(gold) // 2, lengths)
    assert loss.item() == pytest.approx((sum(totals) - best) / 8, abs=1e-4)
