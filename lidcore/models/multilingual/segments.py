"""A batch's words, grouped by line and script. A script rules out most languages, so each group is judged alone."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...text.ragged import owners, spans, starts_of
from ...text.scripts import SCRIPTS
from .word_scores import COLUMN_SCRIPT, SCRIPT, WordScores


@dataclass(slots=True)
class Segments:
    """A segment is those words of one line that are in one script. Numbers and symbols are left out."""

    scores: WordScores  # by word type
    # One entry a word, segment after segment
    places: np.ndarray  # among all the batch's words
    rows: np.ndarray  # in `scores`
    facts: np.ndarray  # [words, facts]
    owners: np.ndarray  # which segment
    # One entry a segment
    lengths: np.ndarray
    starts: np.ndarray
    scripts: np.ndarray
    lines: np.ndarray

    @classmethod
    def of(cls, scores: WordScores, rows: np.ndarray, is_word: np.ndarray, line_lengths: np.ndarray) -> Segments:
        """`rows` and `is_word` have an entry for each of the batch's words, of which one at least is a word."""
        places = is_word.nonzero()[0]
        facts = scores.facts.take(rows.take(places), axis=0)
        lines, scripts = owners(line_lengths).take(places), COLUMN_SCRIPT.take(facts[:, SCRIPT])
        if len(line_lengths) == 1 and not np.count_nonzero(scripts != scripts[:1]):  # one segment, with nothing to sort
            by_segment = np.array([len(places)]), lines[:1], scripts[:1].astype(int), lines[:1]
            return cls(scores, places, rows.take(places), facts, lines, *by_segment)
        keys = lines * len(SCRIPTS) + scripts
        order = keys.argsort(kind="stable")
        places, keys, facts = places.take(order), keys.take(order), facts.take(order, axis=0)
        bounds = np.concatenate([[True], keys[1:] != keys[:-1], [True]]).nonzero()[0]
        starts, lengths = bounds[:-1], bounds[1:] - bounds[:-1]
        lines, scripts = np.divmod(keys.take(starts), len(SCRIPTS))
        return cls(scores, places, rows.take(places), facts, owners(lengths), lengths, starts, scripts, lines)

    def select(self, chosen: np.ndarray) -> tuple[Segments, np.ndarray]:
        """Some of the segments, in order, and where their words stand among these."""
        if len(chosen) == len(self.lengths):
            return self, np.arange(len(self.rows))
        lengths = self.lengths.take(chosen)
        words = spans(self.starts.take(chosen), lengths)
        by_word = self.places.take(words), self.rows.take(words), self.facts.take(words, axis=0), owners(lengths)
        by_segment = lengths, starts_of(lengths), self.scripts.take(chosen), self.lines.take(chosen)
        return Segments(self.scores, *by_word, *by_segment), words

    def around(self, words: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """[offsets, words] the words at these distances from each, and whether they are in its segment."""
        neighbours = words + offsets[:, None]
        segments = self.owners.take(words)
        within = neighbours - self.starts.take(segments)
        inside = (within >= 0) & (within < self.lengths.take(segments))
        return neighbours * inside, inside

    def are_apart(self, words: np.ndarray, neighbours: np.ndarray) -> np.ndarray:
        """Whether punctuation or another script stands between each word and its next neighbours."""
        return np.abs(self.places.take(neighbours) - self.places.take(words)) > 1

    def sums(self, values: np.ndarray) -> np.ndarray:
        """Each segment's sum of its words' small whole numbers."""
        return np.add.reduceat(values, self.starts, dtype=np.int32)


def cells(table: np.ndarray, rows: np.ndarray, columns: np.ndarray | int) -> np.ndarray:
    """`table[rows, columns]` as signed numbers."""
    return table.ravel().take(rows * table.shape[1] + columns).astype(np.int16)
