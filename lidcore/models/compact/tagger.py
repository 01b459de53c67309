"""The compact model's tagger: numpy alone, and whatever depends on one word is cached by word type."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ...text.letters import sum_vectors, vector_weights
from ...text.lexicon import Numbered
from ...text.ragged import group_sums, owners
from ...text.type_cache import TypeCache
from ...text.words import Words
from ..decoding import decode, forbid, overrule, rule_labels, softmax
from ..manifest import Manifest
from ..tagger import Prediction, Tagger
from ..weights import WEIGHTS, map_weights
from . import network
from .features import extract
from .network import on_grid
from .settings import CompactSettings

WORDS_AT_ONCE = 1024  # so that the context layer's arrays stay in the processor's cache
UNDECIDED = -1


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
    """The compact model saved in a folder."""
    return CompactTagger(manifest, map_weights(folder / WEIGHTS), languages)


class WordTypes(NamedTuple):
    """What is known of words out of context. Each table has a row for each word type."""

    logits: np.ndarray  # (types, outputs)
    ruled: np.ndarray  # (types,) the label that the word's form decides, or UNDECIDED
    certain: np.ndarray  # (types,) that, or else the label that the word alone makes certain
    centres: np.ndarray  # (types, hidden) what the word brings to its own context layer
    messages: np.ndarray  # (types, message) what it tells the other words


class CompactTagger(Tagger):
    settings_class: type[CompactSettings] = CompactSettings

    def __init__(self, manifest: Manifest, weights: dict[str, np.ndarray], languages: Sequence[str] = ()) -> None:
        super().__init__(manifest, languages)
        self.weights = weights
        self.settings = self.settings_class.from_json(manifest.settings)
        self.shape = self.settings.shape
        self._outputs = len(self.labels) * (2 if "transitions" in weights else 1)
        for name, shape in self.shape.weight_shapes(self._outputs, len(self.settings.embedded_languages)).items():
            if weights[name].shape != shape:
                raise ValueError(f"{name} does not fit the manifest")
        self._types = TypeCache(self._describe)
        self._expectations: dict[tuple[str, ...], tuple[np.ndarray, np.ndarray]] = {}

    def expecting(self, languages: Sequence[str]) -> Self:
        """The same model and cache, told to expect other languages. The two must not run at once."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), languages=tuple(languages))
        return other

    def language_shares(self, languages: Sequence[str]) -> np.ndarray:
        """How to mix the language embeddings: the expected languages equally, or all if none is expected."""
        chosen = np.array([code in languages for code in self.settings.embedded_languages], np.float32)
        return chosen / chosen.sum() if chosen.any() else (chosen + 1) / len(chosen)

    def word_states(self, words: Words) -> np.ndarray:
        """(words, hidden): each word's vector, from its character n-grams."""
        features = extract(words, self.shape.bucket_bits, self.shape.shortest_ngram)
        vectors = sum_vectors(self.weights["ngrams"], features.buckets.T, features.starts, features.sizes)
        vectors *= vector_weights(features.sizes) * self.weights["ngram_scale"]
        return network.word_states(self.weights, vectors, on_grid)

    def script_penalties(self, words: Words, columns: Sequence[int] | slice = slice(None)) -> np.ndarray | float:
        """(words, columns): what the script rules add to these labels' logits."""
        if not self.settings.scripts:
            return 0.0
        bounds, penalties = self._script_table
        return penalties[:, columns].take(bounds.searchsorted(words.initials, "right"), axis=0)

    @cached_property
    def _script_table(self) -> tuple[np.ndarray, np.ndarray]:
        """The code points at which the rule changes, and the penalties before the first and after each."""
        rules, labels = self.settings.scripts, self.manifest.labels
        bounds = sorted({bound for rule in rules for first, last in rule.ranges for bound in (first, last + 1)})
        penalties = np.zeros((len(bounds) + 1, len(labels)), np.float32)
        for rule in rules:
            row = [0 if label in rule.labels else -rule.cost for label in labels]
            for first, last in rule.ranges:
                penalties[bounds.index(first) + 1 : bounds.index(last + 1) + 1] = row
        states = 2 if "transitions" in self.weights else 1  # a CRF head has two a label
        return np.array(bounds, np.uint32), penalties.repeat(states, axis=1)

    def _describe(self, words: Words) -> tuple[np.ndarray, ...]:
        states = self.word_states(words)
        logits = forbid(network.own_logits(self.weights, states) + self.script_penalties(words), words, self.manifest)
        ruled = rule_labels(words, self.rules)
        if not self.shape.context:
            return WordTypes(logits, ruled, ruled, states[:, :0], states[:, :0])
        is_sure = softmax(logits).max(axis=1) > self.settings.certainty
        certain = np.where(ruled >= 0, ruled, np.where(is_sure, logits.argmax(axis=1), UNDECIDED)).astype(np.int16)
        return WordTypes(logits, ruled, certain, *network.context_inputs(self.weights, states, on_grid))

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        language_shares, trusted = self._expectation()
        rows, tables = self._types.lookup(numbered)  # rows: (words,), each word's row in the tables
        types, lengths = WordTypes(*tables), numbered.lengths
        temperature, transitions = self.manifest.temperature, self.weights.get("transitions")

        labels = trusted.take(types.certain.take(rows))
        undecided = (labels == UNDECIDED).nonzero()[0]
        logits = types.logits.take(rows.take(undecided), axis=0)  # (undecided words, outputs)
        if self.shape.context and len(undecided):
            self._add_context(logits, undecided, types, rows, lengths, language_shares)

        if self.manifest.task == "sentence":
            pooled = group_sums(logits, lengths) / np.sqrt(np.maximum(lengths, 1))[:, None]
            return decode(pooled, lengths, probabilities, temperature)

        labels[undecided] = decode(logits, lengths, False, temperature, transitions).labels
        prediction = Prediction(labels)
        if probabilities:
            all_logits = types.logits.take(rows, axis=0)
            all_logits[undecided] = logits
            prediction.probabilities = decode(all_logits, lengths, True, temperature, transitions).probabilities
        return overrule(prediction, types.ruled.take(rows))

    def _expectation(self) -> tuple[np.ndarray, np.ndarray]:
        """The language shares, and what a word that is certain of each label gets: that label, or UNDECIDED."""
        if self.languages not in self._expectations:
            shares, trusted = self.language_shares(self.languages), np.array([*range(self._outputs), UNDECIDED])
            if self.manifest.task == "sentence" or "transitions" in self.weights or not self.shape.context:
                trusted[:] = UNDECIDED  # every word's logits are needed
            # Languages share words, so being sure of one that is not expected decides nothing.
            for code, share in zip(self.settings.embedded_languages, shares.tolist(), strict=True):
                if code in self.labels and share <= self.settings.trusted_share:
                    trusted[self.labels.index(code)] = UNDECIDED
            self._expectations[self.languages] = shares, trusted
        return self._expectations[self.languages]

    def _add_context(
        self,
        logits: np.ndarray,
        chosen: np.ndarray,
        types: WordTypes,
        rows: np.ndarray,
        lengths: np.ndarray,
        language_shares: np.ndarray,
    ) -> None:
        """Add to the chosen words' logits what their neighbours, sentence and language embedding say."""
        mean_messages = group_sums(types.messages, lengths, rows=rows)  # (sentences, message)
        mean_messages /= np.maximum(lengths, 1)[:, None].astype(np.float32)
        sentences = network.sentence_inputs(self.weights, mean_messages, language_shares.copy(), on_grid)
        sentence_of = owners(lengths)
        neighbours = network.neighbour_rows(rows, sentence_of, chosen, self.shape.window)  # (chosen, 2 * window)
        rows, sentence_of = rows.take(chosen), sentence_of.take(chosen)
        for start in range(0, len(chosen), WORDS_AT_ONCE):
            part = slice(start, start + WORDS_AT_ONCE)
            logits[part] += network.correction(
                self.weights,
                types.centres.take(rows[part], axis=0),
                types.messages.take(neighbours[part], axis=0),
                sentences.take(sentence_of[part], axis=0),
                on_grid,
            )
