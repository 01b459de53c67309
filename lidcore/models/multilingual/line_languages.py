"""The second part of the model: which few languages a segment is in.

A set of languages costs its priors, plus each word's surprisal in the one that suits it best, plus a penalty for each
word outside the main one. The set grows greedily, for as long as a further language lowers that cost.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ...text.ragged import boxes, group_sums
from ...text.scripts import LATIN
from ..decoding import softmax
from .segments import Segments, cells
from .settings import ABSENT, IMPOSSIBLE, STEPS, UNREADABLE, MultilingualSettings
from .word_scores import AS_BORROWED, BEST, EVIDENCE, NAME_CAP

OPEN_CANDIDATES = 4  # without --lang
MAIN, BORROWED, SECOND, THIRD = range(OPEN_CANDIDATES)
NEVER = 1 << 24  # the prior cost of a column that is no language of the script


@dataclass(slots=True)
class Candidates:
    """The languages that each segment's words choose among."""

    columns: np.ndarray  # [segments, candidates], the main one first; ABSENT where there is none
    # When scores are wanted: [segments, candidates] the probability that the language is this one and no other
    certainty: np.ndarray | None = None

    def select(self, segments: np.ndarray) -> Candidates:
        return Candidates(self.columns[segments], None if self.certainty is None else self.certainty[segments])


class LanguageFinder:
    def __init__(
        self,
        settings: MultilingualSettings,
        priors: Mapping[str, np.ndarray],
        asked: np.ndarray,
        is_asked: np.ndarray,
    ) -> None:
        """`asked` is [scripts, n]: a column for each language of --lang. `is_asked` marks all their varieties."""
        self._settings, self._asked, self._english = settings, asked, settings.english_column
        self._priors = np.minimum(STEPS * priors["priors"], NEVER).round().astype(np.int32)
        self._has_one_language = (self._priors < NEVER).sum(axis=1) == 1
        self._has_asked = asked[:, 0] != ABSENT
        # In Latin letters, English comes into a line as BORROWED or not at all.
        self._only_borrowed = np.where(np.arange(len(asked)) == LATIN, IMPOSSIBLE, 0).astype(np.uint8)
        self._unasked_cost = round(STEPS * settings.unasked_cost)
        self._is_asked = is_asked & (self._priors < NEVER)
        self._pair_priors = priors["pair_priors"]  # [scripts, main column, other column], in steps

    def __call__(self, segments: Segments, with_certainty: bool) -> Candidates:
        is_asked = self._has_asked.take(segments.scripts)
        count = np.count_nonzero(is_asked)
        if not count:
            return self._found(segments, with_certainty)
        if count == len(is_asked):
            return self._given(segments, with_certainty)
        shape = len(is_asked), max(OPEN_CANDIDATES, self._asked.shape[1] + 1)
        whole = Candidates(np.full(shape, ABSENT), np.ones(shape) if with_certainty else None)
        for chosen in (is_asked.nonzero()[0], (~is_asked).nonzero()[0]):
            part = self(segments.select(chosen)[0], with_certainty)
            whole.columns[chosen, : part.columns.shape[1]] = part.columns
            if whole.certainty is not None:
                whole.certainty[chosen, : part.columns.shape[1]] = part.certainty
        return whole

    def _given(self, segments: Segments, with_certainty: bool) -> Candidates:
        """The languages that --lang names, and one more where the words clearly call for it."""
        asked = self._asked.take(segments.scripts, axis=0)
        filled = np.where(asked == ABSENT, asked[:, :1], asked)
        paid = np.minimum.reduce([self._word_costs(segments, column) for column in filled.T])
        entry_costs = np.minimum.reduce([self._pair_priors[segments.scripts, column] for column in filled.T])
        entry_costs = np.minimum(entry_costs, IMPOSSIBLE - self._unasked_cost) + self._unasked_cost
        entry_costs *= ~self._is_asked.take(segments.scripts, axis=0)  # another variety of an asked language is free
        other = self._best_addition(segments, paid, self._settings.unasked_penalty, entry_costs)
        candidates = Candidates(np.concatenate([asked, other[:, None]], axis=1))
        if with_certainty:
            paid = np.minimum(paid, self._word_costs(segments, np.where(other == ABSENT, asked[:, 0], other)))
            readable = self._readable(segments, segments.sums(paid))
            candidates.certainty = np.broadcast_to(readable[:, None], candidates.columns.shape)
        return candidates

    def _found(self, segments: Segments, with_certainty: bool) -> Candidates:
        """The main language; then English, which any language may borrow from; then up to two more."""
        settings, columns = self._settings, np.zeros((len(segments.lengths), OPEN_CANDIDATES), int)  # all ABSENT
        as_english = segments.facts[:, AS_BORROWED]
        caps = np.minimum(segments.facts[:, NAME_CAP], as_english)  # neither says what the language around it is
        columns[:, MAIN] = main = self._totals(segments, caps).argmin(axis=1)
        as_main = self._word_costs(segments, main)
        paid, entry_costs = np.minimum(as_main, as_english), self._pair_priors[segments.scripts, main]

        saved = np.minimum(as_main - paid, segments.facts[:, EVIDENCE])
        if np.count_nonzero(saved):
            columns[segments.sums(saved) > entry_costs[:, self._english], BORROWED] = self._english
        entry_costs[:, self._english] |= self._only_borrowed.take(segments.scripts)

        columns[:, SECOND] = self._best_addition(segments, paid, settings.switch_penalty, entry_costs)
        mixed = columns[:, SECOND].nonzero()[0]
        if len(mixed):
            part, words = segments.select(mixed)
            columns[mixed], paid[words] = self._completed(part, columns[mixed], caps[words], entry_costs[mixed])
        return Candidates(columns, self._certainty(segments, columns, segments.sums(paid)) if with_certainty else None)

    def _completed(
        self, segments: Segments, columns: np.ndarray, caps: np.ndarray, entry_costs: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """For segments that have a second language: their final columns, and what each word then costs."""
        penalty, surcharge = self._settings.switch_penalty, self._settings.third_language_cost
        # The best single language of a mixed line may be a compromise between its two, so choose it again.
        caps = np.minimum(caps, self._word_costs(segments, columns[:, SECOND]) + round(STEPS * penalty))
        totals = self._totals(segments, caps)
        totals[np.arange(len(columns))[:, None], columns[:, BORROWED:]] = NEVER
        columns[:, MAIN] = totals.argmin(axis=1)
        paid = np.minimum(self._word_costs(segments, columns[:, MAIN]), caps)
        columns[:, THIRD] = self._best_addition(segments, paid, penalty, entry_costs, surcharge)
        return columns, paid

    def _totals(self, segments: Segments, caps: np.ndarray) -> np.ndarray:
        """[segments, columns] the cost of each language as the main one, if no word costs more than its cap."""
        totals, caps = self._priors.take(segments.scripts, axis=0), caps.astype(np.uint8)

        def summed(rows: np.ndarray, caps: np.ndarray) -> np.ndarray:
            costs = segments.scores.surprisals.take(rows, axis=0)
            np.minimum(costs, caps[..., None], out=costs)
            return np.add.reduce(costs, dtype=np.uint16 if len(costs) < 256 else np.int32)

        if len(totals) == 1:
            return totals + summed(segments.rows, caps)
        for alike, words in boxes(segments.lengths):
            totals[alike] += summed(segments.rows.take(words), caps.take(words))
        return totals

    def _word_costs(self, segments: Segments, columns: np.ndarray) -> np.ndarray:
        """Each word's cost in its segment's column, or as a name if that is less."""
        surprisals = cells(segments.scores.surprisals, segments.rows, columns.take(segments.owners))
        return np.minimum(surprisals, segments.facts[:, NAME_CAP])

    def _best_addition(
        self, segments: Segments, paid: np.ndarray, penalty: float, entry_costs: np.ndarray, surcharge: float = 0
    ) -> np.ndarray:
        """The further language that saves each segment most, or ABSENT if none earns its entry cost.

        `entry_costs` is [segments, columns], and `surcharge` is added to all of them.
        """
        to_beat = paid - round(STEPS * penalty)
        # No language saves more on a word than the word's best does. That rules out most words and most segments.
        most_saved = np.minimum(to_beat - np.minimum(to_beat, segments.facts[:, BEST]), segments.facts[:, EVIDENCE])
        is_hopeful = segments.sums(most_saved) - np.minimum.reduce(entry_costs, axis=1) > STEPS * surcharge
        hopeful, additions = is_hopeful.nonzero()[0], np.zeros(len(segments.lengths), int)  # all ABSENT
        if len(hopeful):
            words = ((most_saved > 0) & is_hopeful.take(segments.owners)).nonzero()[0]
            costs = segments.scores.surprisals.take(segments.rows.take(words), axis=0)
            limits = to_beat.take(words).astype(np.uint8)[:, None]
            savings = limits - np.minimum(costs, limits, out=costs)
            np.minimum(savings, most_saved.take(words).astype(np.uint8)[:, None], out=savings)
            counts = np.bincount(segments.owners.take(words)).take(hopeful)
            gains = group_sums(savings, counts, np.int32) - entry_costs.take(hopeful, axis=0)
            gains[entry_costs.take(hopeful, axis=0) == IMPOSSIBLE] = 0
            additions[hopeful] = np.where(gains.max(axis=1) > STEPS * surcharge, gains.argmax(axis=1), ABSENT)
        return additions

    def _certainty(self, segments: Segments, columns: np.ndarray, paid: np.ndarray) -> np.ndarray:
        """For each candidate, its probability against every language that could take its place."""
        certainty = np.ones(columns.shape)
        penalty, scale = round(STEPS * self._settings.switch_penalty), -1 / (STEPS * self._settings.temperature)
        for slot in range(columns.shape[1]):
            chosen = columns[:, slot].nonzero()[0]
            if not len(chosen):
                continue
            part = segments.select(chosen)[0]
            caps = part.facts[:, NAME_CAP].astype(np.int16)
            others = np.delete(columns[chosen], slot, axis=1)
            for other in others.T:
                costs = self._word_costs(part, other) + (penalty if slot == 0 else -penalty)
                caps = np.where(other.take(part.owners) == ABSENT, caps, np.minimum(caps, costs))
            totals = self._totals(part, caps.clip(0))
            totals[np.arange(len(chosen))[:, None], others] = NEVER
            shares = softmax((scale * (totals - totals.min(axis=1, keepdims=True))).astype(np.float32))
            certainty[chosen, slot] = shares[np.arange(len(chosen)), columns[chosen, slot]]
        return certainty * self._readable(segments, paid)[:, None]

    def _readable(self, segments: Segments, paid: np.ndarray) -> np.ndarray:
        """The probability that a segment is in its candidates, and is not noise or a language that the model lacks."""
        as_noise = segments.sums(self._word_costs(segments, np.full(len(paid), UNREADABLE)))
        log_odds = (as_noise - paid) / STEPS + self._settings.unreadable_cost
        readable = 0.5 + 0.5 * np.tanh(log_odds / (2 * self._settings.temperature))
        return np.where(self._has_one_language.take(segments.scripts), 1, readable)
