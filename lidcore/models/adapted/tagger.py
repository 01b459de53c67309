"""The tagger of an adapted model: its base, which is a model folder inside its own, and then the correction."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file

from ...languages import ENGLISH
from ...text.lexicon import Numbered
from ...text.tokenizer import WORD, kind_of
from ...text.type_cache import TypeCache
from ...text.words import Words
from ..decoding import impossible_labels, overrule, rule_labels
from ..manifest import Manifest, read_manifest
from ..registry import open_model
from ..tagger import Prediction, Tagger
from .correction import Correction, Ngrams
from .gate import alike_lines, familiarity, is_among, surely_elsewhere, word_evidence
from .settings import AdaptedSettings

BASE, WEIGHTS = "base", "correction.safetensors"
LARGEST_LOGIT = 50  # so that its exponential fits a float32


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
    """The adapted model saved in a folder; or just its base, for languages that it was not shown."""
    base, settings = open_base(folder / BASE, languages), AdaptedSettings.from_json(manifest.settings)
    if settings.shown_languages and (asked := _were_shown(languages, settings)) and not any(asked):
        return base
    return AdaptedTagger(manifest, base, Correction(**load_file(folder / WEIGHTS)), languages)


def _were_shown(languages: Sequence[str], settings: AdaptedSettings) -> list[bool]:
    """For each language but English."""
    return [is_among(code, settings.shown_languages) for code in languages if code != ENGLISH]


def open_base(folder: Path, languages: Sequence[str]) -> Tagger:
    """A base model, told to expect the languages only if it knows them all."""
    known = read_manifest(folder).languages
    return open_model(folder, languages if all(is_among(code, known) for code in languages) else ())


def script_of(word: str) -> str:
    """The script of a word's first letter, such as `LATIN`; or the kind of what is no word, such as `number`."""
    if (kind := kind_of(word)) != WORD:
        return kind
    return unicodedata.name(next(filter(str.isalpha, word), " "), "UNNAMED").split()[0]


def correctable(words: Sequence[str], settings: AdaptedSettings) -> np.ndarray:
    """(words, shown labels): whether the label was shown in the word's script."""
    scripts = {script: row for row, script in enumerate(settings.labels_by_script)}
    table = [[label in own for label in settings.shown_labels] for own in (*settings.labels_by_script.values(), ())]
    return np.array(table)[[scripts.get(script_of(word), -1) for word in words]]


class WordTypes(NamedTuple):
    """What is known of words out of context. Each table has a row for each word type."""

    scores: np.ndarray  # (types, views, shown labels)
    is_correctable: np.ndarray  # (types, shown labels)
    is_impossible: np.ndarray  # (types, shown labels)
    evidence: np.ndarray  # (types,) for the gate
    ruled: np.ndarray  # (types,) the label that the word's form decides, or -1


class AdaptedTagger(Tagger):
    """Its labels are the base's, in their order, and then any new ones."""

    def __init__(self, manifest: Manifest, base: Tagger, correction: Correction, languages: Sequence[str] = ()) -> None:
        super().__init__(manifest, languages)
        self.settings = AdaptedSettings.from_json(manifest.settings)
        self.base, self.correction, self.forks_well = base, correction, base.forks_well
        shown = [self.labels[manifest.labels.index(label)] for label in self.settings.shown_labels]
        new = [label for label in dict.fromkeys([*shown, *manifest.rules.values()]) if label not in base.labels]
        self.labels = [*base.labels, *new]
        self._shown_columns = np.array([self.labels.index(label) for label in shown])
        asked = _were_shown(languages, self.settings)
        self._corrects_every_line = bool(asked) and all(asked)
        self._types = TypeCache(self._describe)

    def _describe(self, words: Words) -> WordTypes:
        ngrams = Ngrams.of(words)
        rows = self.correction.rows(ngrams)
        return WordTypes(
            self.correction.word_scores(rows, ngrams.counts),
            correctable(words, self.settings),
            impossible_labels(words, self.manifest.barred_from_words, self.settings.shown_labels),
            word_evidence(words, familiarity(ngrams, self.correction.is_familiar[rows]), self.settings),
            rule_labels(words, self.rules),
        )

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        return self.correct(numbered, self.base.predict(numbered, probabilities=True), probabilities)

    def correct(self, numbered: Numbered, by_base: Prediction, probabilities: bool = False) -> Prediction:
        """From the base's prediction to this model's. The base's probabilities, a large array, are written over."""
        rows, tables = self._types.lookup(numbered)
        types, lengths, odds = WordTypes(*tables), numbered.lengths, np.asarray(by_base.probabilities)
        if new_labels := len(self.labels) - len(self.base.labels):
            odds = np.pad(odds, [(0, 0), (0, new_labels)])  # (words, labels)
        if not self.settings.strength:
            return Prediction(by_base.labels, odds)

        evidence = types.evidence.take(rows)  # (words,)
        if not self._corrects_every_line and self.settings.least_evidence is not None:
            evidence -= self.settings.sure_cost * surely_elsewhere(self.labels, by_base, self.settings)

        shown = odds.take(self._shown_columns, axis=1)  # (words, shown labels)
        odds[:, self._shown_columns] = self._corrected(shown, types, rows, lengths)
        ruled = types.ruled.take(rows)
        labels = np.where(ruled >= 0, ruled, odds.argmax(axis=1))

        is_kept = np.zeros(len(rows), bool)  # as the base has it
        if not self._corrects_every_line:
            evidence *= labels != by_base.labels
            is_kept = ~alike_lines(self.labels, by_base.labels, evidence, lengths, self.settings).repeat(lengths)
        labels = np.where(is_kept, by_base.labels, labels)
        if not probabilities:
            return Prediction(labels)

        odds[np.ix_(is_kept, self._shown_columns)] = shown[is_kept]
        odds /= np.where(is_kept, 1, odds.sum(axis=1))[:, None]
        return overrule(Prediction(labels, odds), np.where(is_kept, -1, ruled))

    def _corrected(self, shown: np.ndarray, types: WordTypes, rows: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """From the base's probabilities of the shown labels to their odds against the other labels."""
        logits = self.correction.logits(types.scores.take(rows, axis=0), shown, lengths)
        factors = np.exp((self.settings.strength * logits).clip(-LARGEST_LOGIT, LARGEST_LOGIT))
        corrected = np.maximum(shown, self.settings.floor) * factors
        odds = np.where(types.is_correctable.take(rows, axis=0), corrected, shown)
        odds[types.is_impossible.take(rows, axis=0)] = 0
        return odds
