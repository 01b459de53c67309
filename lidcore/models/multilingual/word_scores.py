"""The first part of the model: what a word alone says about its language. All of it is cached by word type."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from ...text.letters import Letters, ngram_hashes, sum_vectors, to_buckets, vector_weights
from ...text.scripts import HAN, KANA, LATIN, SCRIPTS
from ...text.words import CASED, DIGIT, UPPER_CASE, Words
from ..compact.network import on_grid
from .dictionary import Dictionary, Listings
from .settings import ABSENT, FIRST_LANGUAGE, IMPOSSIBLE, MIXED, NAME, PLACE, SHARED, STEPS, MultilingualSettings
from .stems import find_stems

# The columns of a word's facts. Rows of 16 bytes are gathered several times faster than shorter ones.
FACTS = 16
SCRIPT, LENGTH, CASE, BEST, EVIDENCE, TWO_SCRIPTS, LEADING_STEM, INNER_STEM = range(8)
# What it costs as a name, as English in a line of another language, and as the likeliest of name, place and mixed word
NAME_CAP, AS_BORROWED, AS_SPECIAL = range(8, 11)
LOWER, CAPITALISED, UPPER = range(3)
# Kana and Han share their columns, since Japanese is written in both.
COLUMN_SCRIPT = np.array([HAN if script == KANA else script for script in range(len(SCRIPTS))], np.uint8)
# Without spaces, a word is a whole phrase, and nothing limits its evidence.
_WHOLE_PHRASES = np.where(COLUMN_SCRIPT == HAN, IMPOSSIBLE, 0).astype(np.uint8)
_LENGTHS = (np.arange(33) - 2).clip(0).astype(np.uint8)  # by a word's size with its marks, up to 30 letters
_LONG_WORD = 12  # letters; a longer word is no rarer
_MOST_SHARED = 150
_ABOVE_ZERO = 500  # nats added to every logit, so that cutting off a fraction always rounds down
_STRETCH = re.compile(r"(.)\1\1+", re.IGNORECASE)


class WordScores(NamedTuple):
    """A row of bytes for each word type."""

    surprisals: np.ndarray  # [words, columns] of the word in each language
    spellings: np.ndarray  # [words, columns] how much less its letters look like each language than like the likeliest
    facts: np.ndarray  # [words, FACTS]


def spelling_buckets(letters: Letters, longest: int, bits: int) -> np.ndarray:
    """[n-gram lengths, characters] rows of the n-gram table."""
    return to_buckets(ngram_hashes(letters.codes, letters.starts, longest), bits)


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
        self._english = settings.english_column
        # By script and column: what an unlisted word pays, the least that it pays, and IMPOSSIBLE for no language
        bans = np.where(weights["least_unlisted"] == IMPOSSIBLE, IMPOSSIBLE, 0).astype(np.uint8)
        self._by_script = np.stack([weights["unlisted"], weights["least_unlisted"], bans])
        self._most_spelling = np.full(self._output.shape[1], round(STEPS * settings.max_spelling_cost), np.int16)
        letters = (np.arange(_LONG_WORD + 3) - 2).clip(0)
        self._rarity_by_size = (STEPS * (settings.unlisted_cost + settings.letter_cost * letters)).astype(np.uint8)
        self._evidence_table = _evidence_table(settings)
        self._cannot_borrow = np.full(len(SCRIPTS), IMPOSSIBLE, np.uint8)
        self._cannot_borrow[LATIN] *= self._english == ABSENT

    def __call__(self, words: Words) -> WordScores:
        if not words:
            nothing = np.zeros((0, self._output.shape[1]), np.uint8)
            return WordScores(nothing, nothing, np.zeros((0, FACTS), np.uint8))
        letters = Letters.of(words)
        scripts, character_scripts = letters.scripts()
        running = letters.running_hashes()
        spellings = self._spelling_costs(letters, scripts)
        surprisals, best = self._surprisals(spellings, letters, scripts, self._listings(words, letters, running))

        facts = np.zeros((len(words), FACTS), np.uint8)
        facts[:, SCRIPT], facts[:, LENGTH], facts[:, BEST] = scripts, _LENGTHS.take(letters.sizes, mode="clip"), best
        facts[:, CASE] = cases = _letter_cases(words)
        facts[:, EVIDENCE] = self._evidence(words, letters, scripts, cases, best)
        facts[:, TWO_SCRIPTS] = _joins_two_scripts(letters, scripts, character_scripts)
        as_name = np.minimum(surprisals[:, NAME], surprisals[:, PLACE])
        facts[:, NAME_CAP] = _dearer_by(self._settings.name_cost).take(as_name)
        facts[:, AS_SPECIAL] = np.minimum(as_name, surprisals[:, MIXED])
        as_english = _dearer_by(self._settings.english_penalty).take(surprisals[:, self._english])
        facts[:, AS_BORROWED] = as_english | self._cannot_borrow.take(scripts)
        rare = (best > STEPS * self._settings.rare_word).nonzero()[0]
        if len(rare) and len(rare := rare.compress((scripts.take(rare) == LATIN) & (letters.sizes.take(rare) > 7))):
            facts[rare, LEADING_STEM : INNER_STEM + 1] = find_stems(self.weights["stems"], letters, running, rare)
        return WordScores(surprisals, spellings, facts)

    def _surprisals(
        self, spellings: np.ndarray, letters: Letters, scripts: np.ndarray, listings: Listings
    ) -> tuple[np.ndarray, np.ndarray]:
        """[words, columns], and each word's least among the languages."""
        settings, (listed, columns, values) = self._settings, listings
        unlisted, least_unlisted, bans = self._by_script.take(scripts, axis=1)
        # In a language whose list lacks it, a word costs more than any word on the list.
        rarity = self._rarity_by_size.take(letters.sizes, mode="clip")
        np.minimum.at(rarity, listed, _dearer_by(settings.kinship_cost).take(values))
        surprisals = spellings + unlisted
        surprisals += rarity[:, None]
        np.maximum(surprisals, least_unlisted, out=surprisals)
        np.minimum.at(surprisals.ravel(), listed * surprisals.shape[1] + columns, values)
        surprisals |= bans  # a fingerprint may have matched by chance

        in_languages = surprisals[:, FIRST_LANGUAGE:]
        as_shared = _dearer_by(settings.shared_cost, _MOST_SHARED).take(surprisals[:, SHARED])
        best = np.minimum(np.minimum.reduce(in_languages, axis=1), as_shared)
        most = np.minimum(_dearer_by(settings.max_word_cost).take(best), as_shared)
        np.minimum(in_languages, most[:, None], out=in_languages)
        surprisals |= bans
        return surprisals, best

    def _listings(self, words: Words, letters: Letters, running: np.ndarray) -> Listings:
        """The words' entries in the dictionary. A stretched letter may stand for two, or at a cost for one."""
        entries = self._dictionary.find(letters.word_hashes(running))
        if not len(letters.stretched):
            return entries
        shortened = Letters.of([_STRETCH.sub(r"\1", word) for word in words.pick(letters.stretched)])
        listed, columns, values = self._dictionary.find(shortened.word_hashes(shortened.running_hashes()))
        more = letters.stretched.take(listed), columns, values + round(STEPS * self._settings.stretching_cost)
        return Listings(*map(np.concatenate, zip(entries, more, strict=True)))

    def _evidence(
        self, words: Words, letters: Letters, scripts: np.ndarray, cases: np.ndarray, best: np.ndarray
    ) -> np.ndarray:
        """The most that each word may do to bring a further language into its line."""
        evidence = self._evidence_table[cases, best]
        is_code = (words.traits & DIGIT).astype(bool) & (letters.sizes < 7)
        evidence[is_code | (words.initials == ord("#"))] = STEPS * self._settings.least_evidence
        return evidence | _WHOLE_PHRASES.take(scripts)

    def _spelling_costs(self, letters: Letters, scripts: np.ndarray) -> np.ndarray:
        buckets = spelling_buckets(letters, self._settings.longest_ngram, self._bits)
        vectors = sum_vectors(self.weights["spelling.ngrams"], buckets, letters.starts, letters.sizes)
        vectors *= vector_weights(letters.sizes) * self.weights["spelling.scale"]
        logits = on_grid(vectors) @ self._output
        logits += self._biases.take(scripts, axis=0)
        steps = logits.astype(np.int16)  # the rest then moves half as many bytes
        costs = np.subtract(np.maximum.reduce(steps, axis=1, keepdims=True), steps, out=steps)
        return np.minimum(costs, self._most_spelling, out=costs).astype(np.uint8)


@cache
def _dearer_by(nats: float, most: int = IMPOSSIBLE) -> np.ndarray:
    """A table from each surprisal, taken as no more than `most`, to one that is so much higher."""
    return (np.arange(IMPOSSIBLE + 1).clip(max=most) + round(STEPS * nats)).clip(max=IMPOSSIBLE).astype(np.uint8)


def _evidence_table(settings: MultilingualSettings) -> np.ndarray:
    """[letter cases, surprisals]. A rare word is least sure, and one with a capital may be a name."""
    by_rarity = STEPS * settings.evidence - settings.evidence_slope * np.arange(IMPOSSIBLE + 1)
    shares = np.array([[1], [settings.capitalised_evidence], [settings.capitalised_evidence]])
    return (shares * by_rarity.clip(min=STEPS * settings.least_evidence)).astype(np.uint8)


def _letter_cases(words: Words) -> np.ndarray:
    """LOWER, CAPITALISED or UPPER."""
    cases = (words.initial_traits & UPPER_CASE).astype(bool).view(np.uint8)
    if np.count_nonzero(cases):
        cases <<= (words.traits & CASED == UPPER_CASE) & (words.sizes > 3)
    return cases


def _joins_two_scripts(letters: Letters, scripts: np.ndarray, character_scripts: np.ndarray) -> np.ndarray | bool:
    """Whether a word of another script begins or ends with Latin letters: three, or they may be mere look-alikes."""
    is_foreign = scripts > LATIN
    if not np.count_nonzero(is_foreign) or np.count_nonzero(is_latin := character_scripts == LATIN) < 3:
        return False
    three_from_here = is_latin[:-2] & is_latin[1:-1] & is_latin[2:]
    begins = three_from_here.take(letters.starts + 1, mode="clip")
    ends = three_from_here.take(letters.starts + letters.sizes - 4, mode="clip")
    return is_foreign & (letters.sizes > 5) & (begins | ends)
