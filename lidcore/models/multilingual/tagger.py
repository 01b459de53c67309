"""The multilingual model's tagger, which puts its three parts together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...text.growing import distinct
from ...text.lexicon import Numbered
from ...text.type_cache import TypeCache
from ...text.words import Words
from ..compact.network import on_grid
from ..decoding import rule_labels, softmax
from ..manifest import Manifest
from ..tagger import Choice, Prediction, Tagger
from ..weights import WEIGHTS, map_weights
from . import columns, word_kinds
from .line_languages import Candidates, LanguageFinder
from .perceptron import Inputs, logits_of
from .segments import Segments, cells
from .settings import STEPS, MultilingualSettings
from .switching import Margins, switching_inputs
from .word_kinds import WORD_KINDS
from .word_scores import BEST, NAME_CAP, TWO_SCRIPTS, WordScorer, WordScores

ROWS_AT_ONCE = 1024  # so that a network's arrays stay in the processor's cache
MIXED_KIND = WORD_KINDS.index("mixed")


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
    """The multilingual model saved in a folder."""
    return MultilingualTagger(manifest, map_weights(folder / WEIGHTS), languages)


@dataclass(slots=True)
class Reading:
    """A batch after the first two parts: its words' scores, and the languages that each line may hold."""

    ruled: np.ndarray  # [words] the label of each number and symbol; -1 for a word
    segments: Segments | None = None  # absent if there is no word
    candidates: Candidates | None = None

    def select(self, chosen: np.ndarray) -> Reading:
        """The same, with only some of its segments."""
        if not (len(chosen) and self.segments and self.candidates):
            return Reading(self.ruled)
        return Reading(self.ruled, self.segments.select(chosen)[0], self.candidates.select(chosen))


@dataclass(slots=True)
class Decisions:
    """One row for each word of the segments. The probabilities are present when asked for."""

    columns: np.ndarray  # its language, one of its segment's candidates
    kinds: np.ndarray  # which of WORD_KINDS
    slot_probabilities: np.ndarray | None  # [words, candidates]
    kind_probabilities: np.ndarray | None  # [words, kinds]


class MultilingualTagger(Tagger):
    def __init__(self, manifest: Manifest, weights: Mapping[str, np.ndarray], languages: Sequence[str] = ()) -> None:
        super().__init__(manifest, languages)
        self.weights = weights
        self.settings = settings = MultilingualSettings.from_json(manifest.settings)
        by_script, names = columns.languages_by_script(settings), columns.asked_names(manifest.labels, languages)
        self.labels = list(dict.fromkeys(names.get(label, label) for label in manifest.labels))
        places = {label: number for number, label in enumerate(self.labels)}
        numbers = {label: places[names.get(label, label)] for label in manifest.labels}
        self._label_table = columns.label_table(by_script, numbers, weights["priors"].shape[1])
        name = numbers.get("name", -1)  # -1 is the word's language, also for a kind that training did not mark
        self._kind_labels = np.array([-1, name, numbers.get("location", name), numbers.get("mixed", -1)])
        self._unreadable = numbers[columns.UNREADABLE_LABEL]
        self._english = settings.english_column
        asked = columns.asked_columns(by_script, names, languages)
        is_asked = np.isin(self._label_table, [numbers[label] for label in names])
        self._find_languages = LanguageFinder(settings, weights, asked, is_asked)
        self.score_words = WordScorer(settings, weights)
        self._types = TypeCache(self._describe)
        self._networks = {
            network: {name.split(".")[1]: array for name, array in weights.items() if name.startswith(f"{network}.")}
            for network in ("switching", "kinds")
        }

    def _describe(self, words: Words) -> tuple[np.ndarray, ...]:
        return rule_labels(words, self.rules), *self.score_words(words)

    def read(self, numbered: Numbered, with_certainty: bool = False) -> Reading:
        """Score the words, and find each line's candidates."""
        rows, (ruled, *scores) = self._types.lookup(numbered)
        reading = Reading(ruled.take(rows).astype(int))
        is_word = reading.ruled < 0
        if np.count_nonzero(is_word):
            reading.segments = Segments.of(WordScores(*scores), rows, is_word, numbered.lengths)
            reading.candidates = self._find_languages(reading.segments, with_certainty)
        return reading

    def candidate_labels(self, segments: Segments, candidates: Candidates) -> np.ndarray:
        """[segments, candidates] their labels' numbers; -1 where there is none."""
        return self._label_table[segments.scripts[:, None], candidates.columns]

    def choose(self, numbered: Numbered, scores: bool = False, languages_only: bool = False) -> Choice:
        return self.conclude(self.read(numbered, scores), scores, languages_only)

    def conclude(self, reading: Reading, scores: bool, languages_only: bool) -> Choice:
        """Give each word one of its line's candidates, unless it is a name, a place or a mixed word."""
        return self._choice(reading, self._decide(reading, scores, with_kinds=not languages_only), scores)

    def _choice(self, reading: Reading, decisions: Decisions | None, scores: bool) -> Choice:
        choice = Choice(reading.ruled.copy(), np.ones(len(reading.ruled)) if scores else None)
        segments, candidates = reading.segments, reading.candidates
        if segments is None or candidates is None or decisions is None:
            return choice
        languages = self._label_table[segments.scripts.take(segments.owners), decisions.columns]
        kinds = self._kind_labels.take(decisions.kinds)
        choice.labels[segments.places] = np.where(kinds < 0, languages, kinds)
        if choice.scores is not None:
            # Two varieties of one asked language count together.
            options = self.candidate_labels(segments, candidates)[segments.owners]
            in_language = (decisions.slot_probabilities * (options == languages[:, None])).sum(axis=1)
            of_kind = np.asarray(decisions.kind_probabilities)[np.arange(len(kinds)), decisions.kinds]
            choice.scores[segments.places] = (
                np.where(kinds < 0, in_language, 1) * of_kind * (languages != self._unreadable)
            )
        return choice

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        reading = self.read(numbered, probabilities)
        decisions = self._decide(reading, probabilities, with_kinds=True)
        prediction = Prediction(self._choice(reading, decisions, scores=False).labels)
        if probabilities:
            prediction.probabilities = self._all_probabilities(reading, decisions)
        return prediction

    def _all_probabilities(self, reading: Reading, decisions: Decisions | None) -> np.ndarray:
        """[words, labels]. What is left over for the languages that are no candidates is spread evenly."""
        table = np.zeros((len(reading.ruled), len(self.labels)), np.float32)
        ruled = np.flatnonzero(reading.ruled >= 0)
        table[ruled, reading.ruled[ruled]] = 1
        if decisions and (segments := reading.segments) and (candidates := reading.candidates):
            by_slot, by_kind = np.asarray(decisions.slot_probabilities), np.asarray(decisions.kind_probabilities)
            options = self.candidate_labels(segments, candidates)[segments.owners]
            for labels, shares in zip(options.T, by_slot.T, strict=True):
                table[segments.places, labels] += shares * by_kind[:, 0]
            for label, shares in zip(self._kind_labels[1:], by_kind.T[1:], strict=True):
                table[segments.places, label] += shares * (label >= 0)
        is_other = table == 0
        left_over = (1 - table.sum(axis=1, keepdims=True)).clip(0) / is_other.sum(axis=1, keepdims=True).clip(1)
        return np.where(is_other, left_over.astype(np.float32), table)

    def _decide(self, reading: Reading, scores: bool, with_kinds: bool) -> Decisions | None:
        """None if there is no word to decide on."""
        segments, candidates = reading.segments, reading.candidates
        if segments is None or candidates is None:
            return None
        slots, by_slot = self._switch(segments, candidates, scores)
        languages, kinds = candidates.columns[segments.owners, slots], np.zeros(len(slots), int)
        by_kind = np.eye(len(WORD_KINDS))[kinds] if scores else None
        if with_kinds:
            self._find_kinds(segments, languages, kinds, by_kind)
        return Decisions(languages, kinds, by_slot, by_kind)

    def _switch(self, segments: Segments, candidates: Candidates, scores: bool) -> tuple[np.ndarray, np.ndarray | None]:
        """Each word's candidate, and on request the probability of each."""
        slots = np.zeros(len(segments.rows), int)
        shares = self._shares_alone(segments, candidates) if scores else None
        if np.count_nonzero(further := candidates.columns[:, 1:]):
            mixed = distinct(further.nonzero()[0])
            part, words = segments.select(mixed)
            margins = Margins.of(part, candidates.columns.take(mixed, axis=0))
            logits = margins.leads.T / np.float32(2 * STEPS)  # [words, candidates]; enough for a word that is certain
            doubtful = margins.doubtful_words(self.settings.certain_margin)
            asked_slots, which = margins.possible_slots(doubtful).nonzero()
            if len(which):
                inputs = switching_inputs(part, margins, asked_slots, doubtful[which], self.weights)
                logits[doubtful] = -np.inf
                logits[doubtful[which], asked_slots] = self._run("switching", inputs)[:, 0]
            slots[words] = logits.argmax(axis=1)
            if shares is not None:
                shares[words] = softmax(logits / self.manifest.temperature)
        if shares is not None:
            shares *= np.asarray(candidates.certainty)[segments.owners]
        return slots, shares

    def _shares_alone(self, segments: Segments, candidates: Candidates) -> np.ndarray:
        """In a line of one language, a word is the more doubtful the better another language suits it."""
        surprisals = cells(segments.scores.surprisals, segments.rows, candidates.columns[segments.owners, 0])
        excess = (np.minimum(surprisals, segments.facts[:, NAME_CAP]) - segments.facts[:, BEST].astype(int)) / STEPS
        shares = np.zeros((len(excess), candidates.columns.shape[1]))
        shares[:, 0] = 1 / (1 + np.exp(self.settings.stray_slope * excess.clip(0) - self.settings.stray_cost))
        return shares

    def _find_kinds(
        self, segments: Segments, languages: np.ndarray, kinds: np.ndarray, probabilities: np.ndarray | None
    ) -> None:
        """Fill in `kinds` and `probabilities`. `languages` has each word's column."""
        words = word_kinds.may_be_special(segments, languages, self.settings.name_margin)
        if len(words) and self._networks["kinds"]:
            rows = self.weights["embedding_rows"]
            logits = self._run("kinds", word_kinds.kind_inputs(segments, languages, words, rows, self._english))
            logits[~word_kinds.can_be_mixed(segments, words), MIXED_KIND] = -np.inf
            kinds[words] = logits.argmax(axis=1)
            if probabilities is not None:
                probabilities[words] = softmax(logits / self.manifest.temperature)
        joined = segments.facts[:, TWO_SCRIPTS].nonzero()[0]
        if len(joined) and self._kind_labels[MIXED_KIND] >= 0:
            kinds[joined] = MIXED_KIND
            if probabilities is not None:
                probabilities[joined] = np.eye(len(WORD_KINDS))[MIXED_KIND] * self.settings.two_scripts_certainty

    def _run(self, network: str, inputs: Inputs) -> np.ndarray:
        parts = (slice(start, start + ROWS_AT_ONCE) for start in range(0, len(inputs.own), ROWS_AT_ONCE))
        blocks = (Inputs(inputs.features[:, part], inputs.own[part], inputs.rival[part]) for part in parts)
        return np.concatenate([logits_of(self._networks[network], block, on_grid) for block in blocks])
