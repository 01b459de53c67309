"""Tagging without `--lang`: a sentence model picks each line's tagger, which is loaded when first needed."""

from __future__ import annotations

from collections import defaultdict
from typing import cast

import numpy as np

from ..languages import ENGLISH, parse_languages
from ..models.compact.tagger import CompactTagger
from ..models.manifest import Manifest, read_manifest
from ..models.registry import BUNDLED, open_model
from ..models.tagger import Prediction, Tagger
from ..text.lexicon import Numbered, TypeCache
from ..text.ragged import owners
from ..text.tokenizer import ADDRESS, kind_of
from .loading import bundled_name

ANY_OTHER = "world"
# The router's training lines are mostly in other languages and few are Dravidian, unlike the lines it will meet.
PRIOR_WEIGHTS = {"dravidian": 2.5, "lince": 1.0, "world": 0.02}


def _are_addresses(words: list[str]) -> tuple[np.ndarray]:
    return (np.array([kind_of(word) == ADDRESS for word in words], bool),)


class Router(Tagger):
    """The router's labels are `--lang` values, or `world` for any other language."""

    def __init__(self) -> None:
        self._picker = open_model(BUNDLED / "router")
        self._expected = [() if label == ANY_OTHER else parse_languages(label) for label in self._picker.labels]
        self._classes: dict[str, list[int]] = defaultdict(list)
        for number, languages in enumerate(self._expected):
            self._classes["lince" if languages == (ENGLISH,) else bundled_name(languages)].append(number)
        self._taggers: dict[str, CompactTagger] = {}
        self._addresses = TypeCache(_are_addresses)
        labels = (label for name in self._classes for label in read_manifest(BUNDLED / name).labels)
        super().__init__(Manifest("router", list(dict.fromkeys(labels))))

    def _tagger(self, name: str) -> CompactTagger:
        if name not in self._taggers:
            self._taggers[name] = cast(CompactTagger, open_model(BUNDLED / name))
        return self._taggers[name]

    def _without_addresses(self, numbered: Numbered) -> Numbered:
        """A link's or a tag's many n-grams would outvote the words."""
        rows, (is_address,) = self._addresses.lookup(numbered)
        kept = ~is_address.take(rows)
        lengths = np.bincount(owners(numbered.lengths).compress(kept), minlength=len(numbered.lengths))
        return Numbered(numbered.lexicon, numbered.ids.compress(kept), lengths)

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        odds = np.asarray(self._picker.predict(self._without_addresses(numbered), probabilities=True).probabilities)
        totals = [odds[:, classes].sum(axis=1) for classes in self._classes.values()]
        weighed = [total * PRIOR_WEIGHTS[name] for name, total in zip(self._classes, totals, strict=True)]
        picked = np.where(numbered.lengths > 0, np.argmax(weighed, axis=0), -1)
        result = Prediction(np.zeros(len(numbered.ids), int))
        scores = np.zeros(len(numbered.ids))
        for number, (name, classes) in enumerate(self._classes.items()):
            lines = np.flatnonzero(picked == number)
            if len(lines):
                tagger = self._tagger(name)
                part, places = numbered.select(lines)
                # Where the router is torn between languages, so is the hint.
                hints = np.stack([tagger.language_shares(self._expected[own]) for own in classes])
                shares = (odds[lines][:, classes, None] * hints).sum(axis=1) / totals[number][lines, None]
                prediction = tagger.predict_expecting(part, shares, probabilities)
                result.labels[places] = np.array(list(map(self.labels.index, tagger.labels)))[prediction.labels]
                scores[places] = prediction.scores if probabilities else 0
        result.scores = scores if probabilities else None
        return result
