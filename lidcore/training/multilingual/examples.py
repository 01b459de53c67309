"""Labelled sentences as the rows of numbers that the switching and word-kind networks learn from."""

from __future__ import annotations

import random
from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ...labels import NON_LANGUAGES
from ...models.multilingual import word_kinds
from ...models.multilingual.perceptron import Inputs
from ...models.multilingual.segments import Segments
from ...models.multilingual.settings import ABSENT, FIRST_LANGUAGE, MultilingualSettings
from ...models.multilingual.switching import Margins, switching_inputs
from ...models.multilingual.word_kinds import WORD_KINDS
from ...models.multilingual.word_scores import WordScorer
from ...sentence import NO_LABEL, Sentence
from ...text.scripts import LATIN
from ...text.strings import Coded
from ...text.tokenizer import WORD, kind_of
from ...text.words import Words
from ..data import Dataset
from .layout import Layout

MOST_CANDIDATES = 3
PAIR_SHARE = 0.8  # of a file's language words, for its --lang to be the candidates of all its sentences
LEAST_KIND_SHARE = 2e-4  # of a file's words, for it to count as marking a kind


@dataclass
class Examples:
    """Each example has a few alternatives, and any of those that are right will do."""

    inputs: Inputs
    alternatives: np.ndarray  # [examples, alternatives] places among the network's outputs, flattened; -1 for none
    are_right: np.ndarray  # [examples, alternatives]
    weight: float  # of each example


class ExampleMaker:
    def __init__(self, settings: MultilingualSettings, layout: Layout, english: int, lowered: float) -> None:
        """`lowered` is the share of sentences that are shown in lower case."""
        self._settings, self._layout, self._english = settings, layout, english
        self._lowered, self._rng = lowered, random.Random(0)

    def __call__(
        self, scorer: WordScorer, dataset: Dataset, sentences: list[Sentence]
    ) -> tuple[Examples | None, Examples | None]:
        """The switching examples and the word-kind examples of some of a data set's sentences."""
        self._weights = scorer.weights
        segments, labels = self._segments(scorer, sentences)
        if segments is None:
            return None, None
        gold = self._layout.columns(labels, segments.scripts[segments.owners])
        totals = Counter(dataset.targets)
        candidates = self._candidates(segments, gold, _common_languages(dataset, totals))
        # A small corpus counts for more than its size, since each shows its own way of mixing.
        weight = len(dataset.batch.words) ** -0.6
        margins = Margins.of(segments, candidates)
        languages = np.take_along_axis(margins.columns, margins.leads.argmax(axis=0)[None], axis=0)[0]
        kinds = self._kinds(segments, languages, labels, totals, weight)
        return self._switching(segments, margins, gold, weight), kinds

    def _segments(self, scorer: WordScorer, sentences: list[Sentence]) -> tuple[Segments | None, list[str]]:
        """The words, and their labels in the same order."""
        shown = (map(str.lower, s.tokens) if self._rng.random() < self._lowered else s.tokens for s in sentences)
        words = Coded.of(list(chain.from_iterable(shown)))
        types = list(words.table)
        is_word = np.array([kind_of(word) == WORD for word in types], bool).take(words.ids)
        if not is_word.any():
            return None, []
        segments = Segments.of(
            scorer(Words.of(types)), words.ids, is_word, np.array([len(s.tokens) for s in sentences])
        )
        labels = np.array([label for sentence in sentences for label in sentence.labels], object)
        return segments, labels[segments.places].tolist()

    def _candidates(self, segments: Segments, gold: np.ndarray, common: tuple[str, ...]) -> np.ndarray:
        """[segments, MOST_CANDIDATES] the file's languages, and then any others that the segment holds."""
        named = {
            script: self._layout.columns(common, np.full(len(common), script)).tolist()
            for script in set(segments.scripts.tolist())
        }
        candidates = np.full((len(segments.lengths), MOST_CANDIDATES), ABSENT)
        for row, script, own in zip(candidates, segments.scripts, np.split(gold, segments.starts[1:]), strict=True):
            found = [column for column in dict.fromkeys(named[script] + own.tolist()) if column >= FIRST_LANGUAGE]
            found = found[:MOST_CANDIDATES] or [FIRST_LANGUAGE]
            if script == LATIN and len(found) == 1 and self._english not in (ABSENT, *found):
                found.append(self._english)  # a line that borrows nothing teaches too
            row[: len(found)] = found
        return candidates

    def _switching(self, segments: Segments, margins: Margins, gold: np.ndarray, weight: float) -> Examples | None:
        words = margins.doubtful_words(self._settings.certain_margin)
        possible = margins.possible_slots(words)
        are_right = possible & (margins.columns[:, words] == gold[words])
        usable = are_right.any(axis=0) & (possible.sum(axis=0) > 1)
        if not usable.any():
            return None
        slots, which = possible[:, usable].nonzero()
        alternatives = np.full((usable.sum(), MOST_CANDIDATES), -1)
        alternatives[which, slots] = np.arange(len(which))
        inputs = switching_inputs(segments, margins, slots, words[usable][which], self._weights)
        return Examples(inputs, alternatives, are_right[:, usable].T, weight)

    def _kinds(
        self, segments: Segments, languages: np.ndarray, labels: list[str], totals: Counter[str], weight: float
    ) -> Examples | None:
        """A file that marks no names teaches nothing of them. One that marks no places calls them names."""
        marked = {kind for kind in WORD_KINDS if totals[kind] > LEAST_KIND_SHARE * totals.total()}
        if not marked:
            return None

        def right_kinds(label: str) -> list[bool]:
            if label == "name":
                return [False, True, "location" not in marked, False]
            if label in WORD_KINDS[1:]:
                return [kind == label for kind in WORD_KINDS]
            if label in (*NON_LANGUAGES, NO_LABEL):
                return [False] * len(WORD_KINDS)
            return [True, "name" not in marked, not marked & {"name", "location"}, "mixed" not in marked]

        coded = Coded.of(labels)
        are_right = np.array(list(map(right_kinds, coded.table)))[coded.ids]
        words = word_kinds.may_be_special(segments, languages, self._settings.name_margin)
        words = words[are_right[words].any(axis=1)]
        if not len(words):
            return None
        inputs = word_kinds.kind_inputs(segments, languages, words, self._weights["embedding_rows"], self._english)
        return Examples(
            inputs, np.arange(len(words) * len(WORD_KINDS)).reshape(len(words), -1), are_right[words], weight
        )


def _common_languages(dataset: Dataset, totals: Counter[str]) -> tuple[str, ...]:
    """The data set's --lang, unless it is a file of many pairs."""
    in_languages = sum(count for label, count in totals.items() if label not in (*NON_LANGUAGES, NO_LABEL))
    is_one_pair = sum(totals[code] for code in dataset.languages) > PAIR_SHARE * in_languages
    return dataset.languages if is_one_pair else ()
