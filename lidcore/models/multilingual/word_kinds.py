"""Telling names, places and mixed words from plain words, once each word has its language."""

from __future__ import annotations

import numpy as np

from ...text.scripts import LATIN
from .perceptron import FLAG, TYPICAL, Inputs
from .segments import Segments, cells
from .settings import MIXED, NAME, PLACE, SHARED, STEPS
from .word_scores import BEST, CAPITALISED, CASE, INNER_STEM, LEADING_STEM, LENGTH, UPPER

WORD_KINDS = ("word", "name", "location", "mixed")
_OFFSETS = np.array([-1, 1, -2, 2])
_LEAST_STEM, _CLEAR_STEM = 3, 5  # strengths
_SPECIAL_COLUMNS = np.array([[NAME], [PLACE], [MIXED]])


def kind_leads(segments: Segments, columns: np.ndarray) -> np.ndarray:
    """[3, words] how much likelier each word is as a name, a place and a mixed word than in its language."""
    table = segments.scores.surprisals
    as_special = cells(table, segments.rows, _SPECIAL_COLUMNS)
    return (cells(table, segments.rows, columns) - as_special).clip(-48, 48)


def _stem_strengths(facts: np.ndarray) -> np.ndarray:
    return np.maximum(facts[:, LEADING_STEM], facts[:, INNER_STEM])


def can_be_mixed(segments: Segments, words: np.ndarray) -> np.ndarray:
    """Without an English stem, a strange word is only strange."""
    return _stem_strengths(segments.facts.take(words, axis=0)) >= _LEAST_STEM


def may_be_special(segments: Segments, leads: np.ndarray, margin: float) -> np.ndarray:
    """The words worth asking the network about. The rest are plain words."""
    facts = segments.facts
    has_stem = _stem_strengths(facts) >= _CLEAR_STEM
    # A capital says little at the start of a line, and much anywhere else.
    needed = np.where(facts[:, CASE] == CAPITALISED, -3 * margin, margin / 2)
    needed[segments.starts] = needed.take(segments.starts).clip(min=-margin / 2)
    return (has_stem | (leads.max(axis=0) > STEPS * needed)).nonzero()[0]


def kind_inputs(
    segments: Segments,
    columns: np.ndarray,
    leads: np.ndarray,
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
    is_capitalised = facts[:, CASE] == CAPITALISED
    others = segments.lengths.take(owners) - 1
    capitalised_others = segments.sums(facts[:, CASE] > 0).take(owners) - (own[CASE] > 0)
    gaps = segments.are_apart(words, neighbours[:2])

    features = np.concatenate(
        [
            leads.take(words, axis=1),
            cells(scores.surprisals, rows, compared).clip(max=100) - TYPICAL,
            cells(scores.spellings, rows, compared),
            [
                own[BEST] - TYPICAL,
                cells(scores.surprisals, rows, SHARED).clip(max=100) - TYPICAL,
                4 * own[LENGTH].clip(max=15),
                4 * own[LEADING_STEM],
                4 * own[INNER_STEM],
                FLAG * (own[CASE] == CAPITALISED),
                FLAG * (own[CASE] == UPPER),
                FLAG * is_latin,
                FLAG * capitalised_others // np.maximum(others, 1),
            ],
            np.maximum(leads[0], leads[1]).take(neighbours) * inside,
            FLAG * (is_capitalised.take(neighbours) & inside),
            FLAG * inside[:2],
            FLAG * (gaps & inside[:2]),
            (facts[:, BEST].take(neighbours[:2]).astype(np.int16) - TYPICAL) * inside[:2],
            FLAG * ((columns.take(neighbours[:2]) == column) & inside[:2]),
        ],
        dtype=np.float32,
    )
    embedding = cells(embedding_rows, scripts, column)
    return Inputs(features, embedding, np.zeros_like(embedding))
