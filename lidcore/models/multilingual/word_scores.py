"""The first part of the model: what a word alone says about its language. All of it is cached by word type."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...text.letters import Letters, ngram_hashes, sum_vectors, to_buckets
from ...text.scripts import HAN, KANA, LATIN, SCRIPTS
from ...text.words import CASED, UPPER_CASE, Words
from ..compact.network import on_grid
from .dictionary import Dictionary
from .settings import FIRST_LANGUAGE, IMPOSSIBLE, NAME, PLACE, SHARED, STEPS, MultilingualSettings
from .stems import find_stems

# The columns of a word's facts
FACTS = 9
SCRIPT, LENGTH, CASE, BEST, NAME_CAP, EVIDENCE, TWO_SCRIPTS, LEADING_STEM, INNER_STEM = range(FACTS)
LOWER, CAPITALISED, UPPER = range(3)
# Kana and Han share their columns, since Japanese is written in both.
COLUMN_SCRIPT = np.array([HAN if script == KANA else script for script in range(len(SCRIPTS))], np.uint8)
_ABOVE_ZERO = 500  # nats added to every logit, so that cutting off a fraction always rounds down
_STRETCH = re.compile(r"(.)\1\1+", re.IGNORECASE)


class WordScores(NamedTuple):
    """A row of bytes for each word type."""

    surprisals: np.ndarray  # [words, columns] of the word in each language
    spellings: np.ndarray  # [words, columns] how much less its letters look like each language than like the likeliest
    facts: np.ndarray  # [words, FACTS]


def spelling_features(letters: Letters, longest: int, bits: int) -> tuple[np.ndarray, np.ndarray]:
    """The n-grams' buckets, and the weight of each word's summed vector, so that long words do not shout."""
    buckets = to_buckets(ngram_hashes(letters.codes, letters.sizes, longest), bits)
    return buckets, (0.5 / np.sqrt(letters.sizes)).astype(np.float32)


class WordScorer:
    """A word's surprisal is its frequency where a language's list has it, and else a guess from its spelling."""

    def __init__(self, settings: MultilingualSettings, weights: Mapping[str, np.ndarray]) -> None:
        self._settings, self.weights = settings, weights
        self._dictionary = Dictionary(*(weights[f"dictionary.{part}"] for part in Dictionary._fields))
        self._bits = len(weights["spelling.ngrams"]).bit_length() - 1
        self._output, self._biases = (
            STEPS * weights["spelling.output"],
            STEPS * (weights["spelling.biases"] + _ABOVE_ZERO),
        )
        self._bans = np.where(weights["least_unlisted"] == IMPOSSIBLE, IMPOSSIBLE, 0).astype(np.uint8)

    def __call__(self, words: Words) -> WordScores:
        settings, width = self._settings, self._output.shape[1]
        facts = np.zeros((len(words), FACTS), np.uint8)
        if not words:
            return WordScores(np.zeros((0, width), np.uint8), np.zeros((0, width), np.uint8), facts)
        letters = Letters.of(words)
        scripts, character_scripts = letters.scripts()
        running = letters.running_hashes()
        spellings = self._spelling_costs(letters, scripts)
        listed, columns, values = self._listings(words, letters, running)
        by_length = STEPS * (settings.unlisted_cost + settings.letter_cost * np.minimum(letters.sizes - 2, 12))
        rarity = by_length.astype(np.uint8)
        np.minimum.at(rarity, listed, values + round(STEPS * settings.kinship_cost))
        surprisals = self._unlisted_surprisals(spellings, rarity, scripts)
        np.minimum.at(surprisals.ravel(), listed * width + columns, values)

        bans = self._bans.take(scripts, axis=0)
        np.maximum(surprisals, bans, out=surprisals)  # a fingerprint may have matched by chance
        as_shared = np.minimum(surprisals[:, SHARED], 150) + round(STEPS * settings.shared_cost)
        best = np.minimum(surprisals[:, FIRST_LANGUAGE:].min(axis=1), as_shared)
        as_name = np.minimum(surprisals[:, NAME], surprisals[:, PLACE]).astype(int) + round(STEPS * settings.name_cost)
        most = np.minimum(best + round(STEPS * settings.max_word_cost), as_shared)
        np.minimum(surprisals[:, FIRST_LANGUAGE:], most[:, None], out=surprisals[:, FIRST_LANGUAGE:])
        np.maximum(surprisals, bans, out=surprisals)

        facts[:, SCRIPT], facts[:, LENGTH], facts[:, BEST] = scripts, np.minimum(letters.sizes - 2, 30), best
        facts[:, NAME_CAP] = np.minimum(as_name, IMPOSSIBLE)
        facts[:, CASE] = _letter_cases(words)
        facts[:, EVIDENCE] = self._evidence(words.initials, letters, facts)
        facts[:, TWO_SCRIPTS] = _joins_two_scripts(letters, scripts, character_scripts)
        rare = ((best > STEPS * settings.rare_word) & (scripts == LATIN) & (letters.sizes > 7)).nonzero()[0]
        if len(rare):
            facts[rare, LEADING_STEM:] = find_stems(self.weights["stems"], letters, running, rare)
        return WordScores(surprisals, spellings, facts)

    def _listings(self, words: Words, letters: Letters, running: np.ndarray) -> tuple[np.ndarray, ...]:
        """The words' entries in the dictionary. A stretched letter may stand for two, or at a cost for one."""
        entries = self._dictionary.find(letters.word_hashes(running))
        if not len(letters.stretched):
            return entries
        shortened = Letters.of([_STRETCH.sub(r"\1", word) for word in words.pick(letters.stretched)])
        listed, columns, values = self._dictionary.find(shortened.word_hashes(shortened.running_hashes()))
        more = letters.stretched.take(listed), columns, values + round(STEPS * self._settings.stretching_cost)
        return tuple(map(np.concatenate, zip(entries, more, strict=True)))

    def _evidence(self, initials: np.ndarray, letters: Letters, facts: np.ndarray) -> np.ndarray:
        """The most that each word may do to bring a further language into its line. Rare words are least sure."""
        settings, least = self._settings, STEPS * self._settings.least_evidence
        evidence = np.maximum(STEPS * settings.evidence - settings.evidence_slope * facts[:, BEST], least)
        evidence[facts[:, CASE] != LOWER] *= settings.capitalised_evidence
        has_digit = np.logical_or.reduceat(letters.codes - ord("0") < 10, letters.starts) & (facts[:, LENGTH] < 5)
        evidence[has_digit | (initials == ord("#"))] = least
        # Without spaces, a word is a whole phrase.
        return np.where(COLUMN_SCRIPT.take(facts[:, SCRIPT]) == HAN, IMPOSSIBLE, evidence)

    def _spelling_costs(self, letters: Letters, scripts: np.ndarray) -> np.ndarray:
        buckets, scale = spelling_features(letters, self._settings.longest_ngram, self._bits)
        vectors = sum_vectors(self.weights["spelling.ngrams"], buckets, letters.starts, letters.sizes)
        vectors *= (scale * self.weights["spelling.scale"])[:, None]
        logits = on_grid(vectors) @ self._output
        logits += self._biases.take(scripts, axis=0)
        steps = logits.astype(np.int16)  # the rest then moves half as many bytes
        costs = np.subtract(steps.max(axis=1, keepdims=True), steps, out=steps)
        return np.minimum(costs, round(STEPS * self._settings.max_spelling_cost), out=costs).astype(np.uint8)

    def _unlisted_surprisals(self, spellings: np.ndarray, rarity: np.ndarray, scripts: np.ndarray) -> np.ndarray:
        """What the words would cost in languages whose lists lack them: more than any word on the list."""
        surprisals = spellings + self.weights["unlisted"].take(scripts, axis=0)
        surprisals += rarity[:, None]
        return np.maximum(surprisals, self.weights["least_unlisted"].take(scripts, axis=0), out=surprisals)


def _letter_cases(words: Words) -> np.ndarray:
    is_capitalised = (words.initial_traits & UPPER_CASE) > 0
    is_upper = is_capitalised & (words.traits & CASED == UPPER_CASE) & (words.sizes > 3)
    return np.where(is_upper, UPPER, is_capitalised)


def _joins_two_scripts(letters: Letters, scripts: np.ndarray, character_scripts: np.ndarray) -> np.ndarray:
    """Whether a word of another script begins or ends with Latin letters: three, or they may be mere look-alikes."""
    is_latin = character_scripts == LATIN
    three_from_here = is_latin[:-2] & is_latin[1:-1] & is_latin[2:]
    if not len(three_from_here):
        return np.zeros(len(scripts), bool)
    begins = three_from_here.take(letters.starts + 1, mode="clip")
    ends = three_from_here.take(letters.starts + letters.sizes - 4, mode="clip")
    return (scripts > LATIN) & (letters.sizes > 5) & (begins | ends)
