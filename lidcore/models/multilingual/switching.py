"""The third part of the model: which of a segment's languages each word is in, judged from the scores around it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .perceptron import FLAG, TYPICAL, Inputs, between, centred
from .segments import Segments, cells
from .settings import ABSENT, IMPOSSIBLE, SHARED, STEPS
from .word_scores import BEST, CAPITALISED, CASE, EVIDENCE, LENGTH, NAME_CAP, UPPER

_OFFSETS = np.array([-1, 1, -2, 2, -3, 3])
_CLEAR = 3 * STEPS  # a margin that counts as one whole vote in a segment's share of a language


@dataclass(slots=True)
class Margins:
    """[candidates, words] how each candidate does against the best of the others."""

    columns: np.ndarray
    rivals: np.ndarray  # the best other candidate's column
    surprisals: np.ndarray
    rival_surprisals: np.ndarray

    @classmethod
    def of(cls, segments: Segments, candidates: np.ndarray) -> Margins:
        """`candidates` is [segments, candidates], with two at least in each row."""
        columns = candidates.T.take(segments.owners, axis=1)
        surprisals = cells(segments.scores.surprisals, segments.rows, columns)
        surprisals[columns == ABSENT] = IMPOSSIBLE
        # Sorting surprisals with their columns in the low byte finds the two best and says which they are.
        ranked = surprisals.astype(np.int32) << 8 | columns.astype(np.int32)
        best = ranked.min(axis=0)
        runner_up = np.where(ranked == best, IMPOSSIBLE << 8, ranked).min(axis=0)
        rivals = np.where(ranked == best, runner_up, best)
        return cls(columns, rivals & 0xFF, surprisals, (rivals >> 8).astype(np.int16))

    @property
    def leads(self) -> np.ndarray:
        return self.rival_surprisals - self.surprisals

    def doubtful_words(self, certain_margin: float) -> np.ndarray:
        """The words worth asking the network about. The rest take their best candidate."""
        return (self.leads.max(axis=0) < STEPS * certain_margin).nonzero()[0]

    def possible_slots(self, words: np.ndarray) -> np.ndarray:
        """[candidates, words] whether each of these words can be in each candidate."""
        return self.surprisals.take(words, axis=1) < IMPOSSIBLE


def switching_inputs(
    segments: Segments, margins: Margins, slots: np.ndarray, words: np.ndarray, weights: Mapping[str, np.ndarray]
) -> Inputs:
    """A row for each of these pairs of a candidate and a word."""
    facts, spellings, count = segments.facts, segments.scores.spellings, len(segments.rows)
    # [candidates, words]; a name says little about its neighbours
    caps = facts[:, NAME_CAP]
    leads = np.minimum(margins.rival_surprisals, caps) - np.minimum(margins.surprisals, caps)
    spelling_leads = cells(spellings, segments.rows, margins.rivals) - cells(spellings, segments.rows, margins.columns)
    votes = between(leads, -_CLEAR, _CLEAR)

    pairs, owners = slots * count + words, segments.owners.take(words)
    neighbours, inside = segments.around(words, _OFFSETS)
    beside, own = neighbours + slots * count, facts.take(words, axis=0).T.astype(np.int16)
    others = segments.lengths.take(owners) - 1
    all_votes = np.add.reduceat(votes, segments.starts, axis=1, dtype=np.int32)[slots, owners] - votes.take(pairs)
    supporters = np.add.reduceat(votes == _CLEAR, segments.starts, axis=1, dtype=np.int32)[slots, owners]
    columns, rivals = margins.columns.take(pairs), margins.rivals.take(pairs)
    scripts, both = segments.scripts.take(owners), np.array([columns, rivals])
    spelled = cells(spellings, segments.rows.take(words), columns)
    gaps = segments.are_apart(words, neighbours[:2])

    features = np.concatenate(
        [
            [
                between(margins.leads.take(pairs), -64, 64),
                spelling_leads.take(pairs),
                centred(margins.surprisals.take(pairs)),
                centred(margins.rival_surprisals.take(pairs)),
                spelled,
                centred(cells(segments.scores.surprisals, segments.rows.take(words), SHARED)),
                np.minimum(own[EVIDENCE], 64) - TYPICAL,
                own[BEST] - TYPICAL,
                centred(own[NAME_CAP]),
                4 * np.minimum(own[LENGTH], 12),
                FLAG * (own[CASE] == CAPITALISED),
                FLAG * (own[CASE] == UPPER),
                3 * all_votes // np.maximum(others, 1),
                2 * np.minimum(others, 20),
                8 * np.minimum(supporters - (votes.take(pairs) == _CLEAR), 5),
                2 * votes.take(pairs),
            ],
            # Of the two languages: how rare each is, how short its word list, and how seldom it is mixed with the other
            8 * np.minimum(weights["priors"][scripts, both], 5) // 1,
            centred(cells(weights["least_unlisted"], scripts, both)),
            np.minimum(weights["pair_priors"][scripts, both, both[::-1]], 48),
            between(leads.take(beside), -48, 48) * inside,
            2 * votes.take(beside[:4]) * inside[:4],
            spelling_leads.take(beside[:2]) * inside[:2],
            FLAG * inside[:2],
            FLAG * (gaps & inside[:2]),
            4 * np.minimum(facts[:, LENGTH][neighbours[:2]], 12) * inside[:2],
            FLAG * ((facts[:, CASE][neighbours[:2]] == CAPITALISED) & inside[:2]),
        ],
        dtype=np.float32,
    )
    return Inputs(features, *cells(weights["embedding_rows"], scripts, both))
