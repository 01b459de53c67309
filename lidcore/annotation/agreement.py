"""How far annotators agree: Cohen's kappa (1960), Fleiss' kappa (1971) and Krippendorff's alpha, on words.

Each coefficient is 1 - observed disagreement / disagreement expected by chance. Both terms are sums over labels, and
one label's two terms give the coefficient for that label against all the rest.
"""

from __future__ import annotations

from collections import Counter
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from ..errors import CslidError
from .votes import NO_VOTE, Votes

COEFFICIENTS = {
    "observed": "observed",
    "cohen_kappa": "Cohen's kappa",
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Kripp. alpha",
}
RESAMPLES = 1000
MAX_BLOCKS = 1000  # more sentences than this are resampled in random blocks, which estimates the same spread
EXAMPLE_WORDS = 5


class Tallies(NamedTuple):
    """Sums over words, each of shape (..., labels). A word has m votes, of which n are for the label."""

    votes: np.ndarray  # n
    shares: np.ndarray  # n / m
    split_pairs: np.ndarray  # n (m - n) / (m (m - 1)): the share of pairs of votes with the label first, another second
    coincidences: np.ndarray  # n (m - n) / (m - 1), Krippendorff's weighting of the same pairs
    first_votes: np.ndarray  # the first annotator's alone

    @classmethod
    def of(cls, votes: np.ndarray, label_count: int) -> Tallies:
        """A row for each row of `votes[word, annotator]`, which must hold two votes or more."""
        is_for = votes[:, :, None] == np.arange(label_count)
        n = is_for.sum(axis=1).astype(float)
        m = n.sum(axis=1, keepdims=True)
        coincidences = n * (m - n) / (m - 1)
        return cls(n, n / m, coincidences / m, coincidences, is_for[:, 0].astype(float))

    def weighted(self, weights: np.ndarray) -> Tallies:
        """The sums in which each row counts `weights[..., row]` times."""
        return Tallies(*(weights @ tally for tally in self))


def _disagreements(tallies: Tallies, annotators: int) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each coefficient, each label's observed disagreement and what that is measured against."""
    words = tallies.shares.sum(axis=-1, keepdims=True)
    votes = tallies.votes.sum(axis=-1, keepdims=True)
    terms = {"observed": (tallies.split_pairs, tallies.shares)}
    if annotators == 2:
        first, second = tallies.first_votes, tallies.votes - tallies.first_votes
        terms["cohen_kappa"] = (tallies.split_pairs, (first * (words - second) + second * (words - first)) / words / 2)
    terms["fleiss_kappa"] = (tallies.split_pairs, tallies.shares * (words - tallies.shares) / words)
    terms["krippendorff_alpha"] = (tallies.coincidences, tallies.votes * (votes - tallies.votes) / (votes - 1))
    return terms


def coefficients(tallies: Tallies, annotators: int) -> dict[str, np.ndarray]:
    """Each of shape (..., 1 + labels): over all labels, and then for each. NaN where chance could not disagree."""
    results = {}
    for name, terms in _disagreements(tallies, annotators).items():
        observed, expected = (np.concatenate([term.sum(axis=-1, keepdims=True), term], axis=-1) for term in terms)
        results[name] = 1 - observed / np.where(expected > 1e-9, expected, np.nan)
    return results


def _is_compared(votes: np.ndarray) -> np.ndarray:
    return (votes != NO_VOTE).sum(axis=1) > 1


def _distinct_rows(votes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The few patterns that `votes[word, annotator]` shows, and each word's pattern."""
    patterns = np.zeros(len(votes), int)
    for column in votes.T:  # many times faster than np.unique with an axis
        keys = patterns * (column.max() + 2) + column + 1
        _, examples, patterns = np.unique(keys, return_index=True, return_inverse=True)
    return votes[examples], patterns


def _tallies_by_block(votes: np.ndarray, blocks: np.ndarray, label_count: int) -> Tallies:
    """A row for each block of words; `blocks` gives each word's."""
    distinct, patterns = _distinct_rows(votes)
    counts = np.bincount(blocks * len(distinct) + patterns, minlength=(blocks.max() + 1) * len(distinct))
    return Tallies.of(distinct, label_count).weighted(counts.reshape(-1, len(distinct)))


def _number(value: float) -> float | None:
    return None if np.isnan(value) else float(value)


def _interval(resampled: np.ndarray) -> list[float] | None:
    defined = resampled[~np.isnan(resampled)]
    return np.quantile(defined, [0.025, 0.975]).tolist() if len(defined) else None


def _commonest_disagreements(votes: Votes, most: int) -> list[dict[str, Any]]:
    """The pairs of labels that are most often given to one word, each with its commonest words."""
    is_split = ((votes.table != votes.table.max(axis=1, keepdims=True)) & (votes.table != NO_VOTE)).any(axis=1)
    words_by_pair: dict[tuple[int, int], Counter[str]] = {}
    for place, row in zip(np.flatnonzero(is_split).tolist(), votes.table[is_split].tolist(), strict=True):
        for pair in combinations(sorted(set(row) - {NO_VOTE}), 2):
            words_by_pair.setdefault(pair, Counter())[votes.words[place]] += 1
    return [
        {
            "labels": [votes.labels[label] for label in pair],
            "count": words.total(),
            "words": [word for word, _ in words.most_common(EXAMPLE_WORDS)],
        }
        for pair, words in sorted(words_by_pair.items(), key=lambda entry: -entry[1].total())[:most]
    ]


def _pairs_of_annotators(votes: Votes) -> list[dict[str, Any]]:
    pairs = []
    for pair in combinations(range(len(votes.files)), 2):
        table = votes.table[:, pair]
        if len(table := table[_is_compared(table)]):
            found = coefficients(_tallies_by_block(table, np.zeros(len(table), int), len(votes.labels)), 2)
            figures = {name: _number(found[name][0, 0]) for name in ("observed", "cohen_kappa")}
            pairs.append({"files": [votes.files[number] for number in pair], **figures, "words": len(table)})
    return pairs


def agreement_report(votes: Votes, disagreements: int = 10, seed: int = 0) -> dict[str, Any]:
    """Everything that `cslid agree` reports, over the words that two or more annotators labelled."""
    compared = _is_compared(votes.table)
    if not compared.any():
        raise CslidError(f"{' and '.join(votes.files)} share no labelled sentence, word for word; compare other files")
    table, annotators, rng = np.asfortranarray(votes.table[compared]), len(votes.files), np.random.default_rng(seed)

    # The bootstrap draws whole sentences, since the words of one are not independent.
    sentences, sentence_of_word = np.unique(votes.sentence_of_word[compared], return_inverse=True)
    block_count = min(len(sentences), MAX_BLOCKS)
    blocks = (rng.permutation(len(sentences)) % block_count)[sentence_of_word]
    tallies = _tallies_by_block(table, blocks, len(votes.labels))
    draws = rng.multinomial(block_count, np.full(block_count, 1 / block_count), RESAMPLES)
    whole = coefficients(tallies.weighted(np.ones(block_count)), annotators)
    resampled = coefficients(tallies.weighted(draws), annotators)

    def figures(column: int, words: int) -> dict[str, Any]:
        intervals = {name: _interval(values[:, column]) for name, values in resampled.items()}
        return {name: _number(whole[name][column]) for name in whole} | {"words": words, "interval": intervals}

    words_with = Counter({label: int((table == label).any(axis=1).sum()) for label in range(len(votes.labels))})
    return {
        "files": votes.files,
        "sentences": len(sentences),
        "unshared_sentences": sum(bool(sentence.tokens) for sentence in votes.sentences) - len(sentences),
        **figures(0, len(table)),
        "labels": {votes.labels[label]: figures(1 + label, words) for label, words in (+words_with).most_common()},
        "pairs": _pairs_of_annotators(votes),
        "disagreements": _commonest_disagreements(votes, disagreements),
    }
