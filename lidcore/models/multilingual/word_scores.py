"""The first part of the model: what a word alone says about its language. All of it is cached by word type."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ...text.letters import Letters, ngram_hashes, sum_vectors, to_buckets
from ...text.scripts import HAN, KANA, LATIN, SCRIPTS
from ..compact.network import on_grid
from .dictionary import Dictionary
from .settings import FIRST_LANGUAGE, IMPOSSIBLE, NAME, PLACE, STEPS, MultilingualSettings
from .stems import find_stems

# The columns of a word's facts
SCRIPT, LENGTH, CASE, BEST, NAME_CAP, TWO_SCRIPTS, LEADING_STEM, INNER_STEM = range(8)
LOWER, CAPITALISED, UPPER = range(3)
# Kana and Han share their columns, since Japanese is written in both.
COLUMN_SCRIPT = np.array([HAN if script == KANA else script for script in range(len(SCRIPTS))], np.uint8)


class WordScores(NamedTuple):
    """A row of bytes for each word type."""

    surprisals: np.ndarray  # [words, columns] of the word in each language
    spellings: np.ndarray  # [words, columns] how much less its letters look like each language than like the likeliest
    facts: np.ndarray  # [words, 8]


def spelling_features(letters: Letters, longest: int, bits: int) -> tuple[np.ndarray, np.ndarray]:
    """The buckets of the words' n-grams, and the weight of each word's summed vector, so that long words do not shout."""
    buckets = to_buckets(ngram_hashes(letters.codes, letters.sizes, longest), bits)
    return buckets, (0.5 / np.sqrt(letters.sizes)).astype(np.float32)


class WordScorer:
    """A word's surprisal is its frequency where a language's list has it, and else a guess from its spelling."""

    def __init__(self, settings: MultilingualSettings, weights: Mapping[str, np.ndarray]) -> None:
        self._settings, self._weights = settings, weights
        self._dictionary = Dictionary(*(weights[f"dictionary.{part}"] for part in Dictionary._fields))
        self._bits = len(weights["spelling.ngrams"]).bit_length() - 1
        self._output, self._biases = STEPS * weights["spelling.output"], STEPS * weights["spelling.biases"]
        self._bans = np.where(weights["least_unlisted"] == IMPOSSIBLE, IMPOSSIBLE, 0).astype(np.uint8)

    def __call__(self, words: list[str]) -> WordScores:
        settings, width = self._settings, self._output.shape[1]
        facts = np.zeros((len(words), 8), np.uint8)
        if not words:
            return WordScores(np.zeros((0, width), np.uint8), np.zeros((0, width), np.uint8), facts)
        letters = Letters.of(words)
        scripts, character_scripts = letters.scripts()
        running = letters.running_hashes()
        spellings = self._spelling_costs(letters, scripts)
        surprisals = self._unlisted_surprisals(spellings, letters.sizes - 2, scripts)
        listed, columns, values = self._dictionary.find(letters.word_hashes(running))
        places = listed * width + columns
        surprisals.ravel()[places] = np.minimum(values, surprisals.take(places))

        bans = self._bans.take(scripts, axis=0)
        np.maximum(surprisals, bans, out=surprisals)  # a fingerprint may have matched by chance
        best = np.minimum(surprisals[:, FIRST_LANGUAGE:].min(axis=1), 150)
        np.minimum(surprisals, (best + round(STEPS * settings.max_word_cost))[:, None], out=surprisals)
        np.maximum(surprisals, bans, out=surprisals)

        as_name = np.minimum(surprisals[:, NAME], surprisals[:, PLACE]).astype(int) + round(STEPS * settings.name_cost)
        facts[:, SCRIPT], facts[:, LENGTH], facts[:, BEST] = scripts, np.minimum(letters.sizes - 2, 30), best
        facts[:, NAME_CAP] = np.minimum(as_name, IMPOSSIBLE)
        facts[:, CASE] = _letter_cases(words)
        facts[:, TWO_SCRIPTS] = _joins_two_scripts(letters, scripts, character_scripts)
        rare = ((best > STEPS * settings.rare_word) & (scripts == LATIN) & (letters.sizes > 7)).nonzero()[0]
        if len(rare):
            facts[rare, LEADING_STEM:] = find_stems(self._weights["stems"], letters, running, rare)
        return WordScores(surprisals, spellings, facts)

    def _spelling_costs(self, letters: Letters, scripts: np.ndarray) -> np.ndarray:
        buckets, scale = spelling_features(letters, self._settings.longest_ngram, self._bits)
        vectors = sum_vectors(self._weights["spelling.ngrams"], buckets, letters.starts, letters.sizes)
        vectors *= (scale * self._weights["spelling.scale"])[:, None]
        logits = on_grid(vectors) @ self._output
        logits += self._biases.take(scripts, axis=0)
        costs = np.subtract(logits.max(axis=1, keepdims=True), logits, out=logits)
        return np.minimum(costs, STEPS * self._settings.max_spelling_cost, out=costs).astype(np.uint8)

    def _unlisted_surprisals(self, spellings: np.ndarray, lengths: np.ndarray, scripts: np.ndarray) -> np.ndarray:
        """What the words would cost in languages whose lists lack them: more than any word on the list."""
        by_length = STEPS * (self._settings.unlisted_cost + self._settings.letter_cost * np.minimum(lengths, 12))
        surprisals = spellings + self._weights["unlisted"].take(scripts, axis=0)
        surprisals += by_length.astype(np.uint8)[:, None]
        return np.maximum(surprisals, self._weights["least_unlisted"].take(scripts, axis=0), out=surprisals)


def _letter_cases(words: list[str]) -> list[int]:
    return [
        LOWER if not word[:1].isupper() else UPPER if len(word) > 1 and word.isupper() else CAPITALISED
        for word in words
    ]


def _joins_two_scripts(letters: Letters, scripts: np.ndarray, character_scripts: np.ndarray) -> np.ndarray:
    """Whether a word of another script begins or ends with Latin letters: three, or they may be mere look-alikes."""
    is_latin = character_scripts == LATIN
    three_from_here = is_latin[:-2] & is_latin[1:-1] & is_latin[2:]
    if not len(three_from_here):
        return np.zeros(len(scripts), bool)
    begins = three_from_here.take(letters.starts + 1, mode="clip")
    ends = three_from_here.take(letters.starts + letters.sizes - 4, mode="clip")
    return (scripts > LATIN) & (letters.sizes > 5) & (begins | ends)
