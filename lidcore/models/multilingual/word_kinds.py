"""Telling names, places and mixed words from plain words, once each word has its language."""

from __future__ import annotations

from functools import cache

import numpy as np

from ...text.scripts import LATIN
from .perceptron import FLAG, TYPICAL, Inputs, between, centred
from .segments import Segments, cells
from .settings import MIXED, NAME, PLACE, SHARED, STEPS
from .word_scores import AS_SPECIAL, BEST, CAPITALISED, CASE, INNER_STEM, LEADING_STEM, LENGTH, UPPER

WORD_KINDS = ("word", "name", "location", "mixed")
_OFFSETS = np.array([-1, 1, -2, 2])
_LEAST_STEM, _CLEAR_STEM = 3, 5  # strengths
_SPECIAL_COLUMNS = np.array([[NAME], [PLACE], [MIXED]])


def _stem_strengths(facts: np.ndarray) -> np.ndarray:
    return np.maximum(facts[:, LEADING_STEM], facts[:, INNER_STEM])


def can_be_mixed(segments: Segments, words: np.ndarray) -> np.ndarray:
    """Without an English stem, a strange word is only strange."""
    return _stem_strengths(segments.facts.take(words, axis=0)) >= _LEAST_STEM


@cache
def _needed_leads(margin: float) -> tuple[np.ndarray, np.ndarray]:
    """By letter case, within a line and at its start, where a capital says little."""
    return STEPS * margin * np.array([0.5, -3, 0.5]), STEPS * margin * np.array([0.5, -0.5, 0.5])


def may_be_special(segments: Segments, columns: np.ndarray, margin: float) -> np.ndarray:
    """The words worth asking the network about. The rest are plain words. `columns` has each word's language."""
    facts, (within, at_start) = segments.facts, _needed_leads(margin)
    leads = cells(segments.scores.surprisals, segments.rows, columns) - facts[:, AS_SPECIAL]
    needed = within.take(facts[:, CASE])
    needed[segments.starts] = at_start.take(facts[:, CASE][segments.starts])
    return ((leads > needed) | (_stem_strengths(facts) >= _CLEAR_STEM)).nonzero()[0]


def _leads(segments: Segments, columns: np.ndarray, words: np.ndarray) -> np.ndarray:
    """[3, ...] how much likelier these words are as a name, a place and a mixed word than in their language."""
    table, rows = segments.scores.surprisals, segments.rows.take(words)
    return between(cells(table, rows, columns.take(words)) - cells(table, rows, _SPECIAL_COLUMNS[..., None]), -48, 48)


def kind_inputs(
    segments: Segments,
    columns: np.ndarray,
    words: np.ndarray,
    embedding_rows: np.ndarray,
    english: int,
) -> Inputs:
    """A row for each of these words. `columns` has the language of every word of the segments."""
    facts, scores = segments.facts, segments.scores
    own, rows, owners = (
        facts.take(words, axis=0).T.astype(np.int16),
        segments.rows.take(words),
        segments.owners.take(words),
    )
    scripts, column = segments.scripts.take(owners), columns.take(words)
    is_latin = scripts == LATIN
    compared = np.concatenate(
        [[column, np.where(is_latin, english, column)], _SPECIAL_COLUMNS.repeat(len(words), axis=1)]
    )
    neighbours, inside = segments.around(words, _OFFSETS)
    leads = _leads(segments, columns, np.concatenate([words[None], neighbours]))
    others = segments.lengths.take(owners) - 1
    capitalised_others = segments.sums(facts[:, CASE] > 0).take(owners) - (own[CASE] > 0)
    gaps = segments.are_apart(words, neighbours[:2])

    features = np.concatenate(
        [
            leads[:, 0],
            centred(cells(scores.surprisals, rows, compared)),
            cells(scores.spellings, rows, compared),
            [
                own[BEST] - TYPICAL,
                centred(cells(scores.surprisals, rows, SHARED)),
                4 * np.minimum(own[LENGTH], 15),
                4 * own[LEADING_STEM],
                4 * own[INNER_STEM],
                FLAG * (own[CASE] == CAPITALISED),
                FLAG * (own[CASE] == UPPER),
                FLAG * is_latin,
                FLAG * capitalised_others // np.maximum(others, 1),
            ],
            np.maximum(leads[0, 1:], leads[1, 1:]) * inside,
            FLAG * ((facts[:, CASE][neighbours] == CAPITALISED) & inside),
            FLAG * inside[:2],
            FLAG * (gaps & inside[:2]),
            (facts[:, BEST][neighbours[:2]].astype(np.int16) - TYPICAL) * inside[:2],
            FLAG * ((columns.take(neighbours[:2]) == column) & inside[:2]),
        ],
        dtype=np.float32,
    )
    embedding = cells(embedding_rows, scripts, column)
    return Inputs(features, embedding, np.zeros_like(embedding))
