"""Taggers that share each line's words among the bundled models, which are opened when first needed."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..models.manifest import Manifest, read_manifest
from ..models.registry import BUNDLED, open_model
from ..models.tagger import Choice, Prediction, Tagger
from ..text.letters import Letters
from ..text.lexicon import Numbered
from ..text.type_cache import TypeCache
from ..text.ragged import owners
from ..text.tokenizer import WORD, kind_of
from .specialists import Specialist


class Team(Tagger):
    def __init__(self, models: Sequence[str], languages: Sequence[str] = ()) -> None:
        labels = (label for name in models for label in read_manifest(BUNDLED / name).labels)
        super().__init__(Manifest("team", list(dict.fromkeys(labels))), languages)
        self._members: dict[str, tuple[Any, np.ndarray]] = {}

    @abstractmethod
    def choose(self, numbered: Numbered, scores: bool = False, languages_only: bool = False) -> Choice: ...

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        """The members' labels differ, so all but the chosen label share what it leaves."""
        labels, scores = self.choose(numbered, probabilities)
        if scores is None:
            return Prediction(labels)
        table = np.tile(((1 - scores) / (len(self.labels) - 1)).astype(np.float32)[:, None], len(self.labels))
        table[np.arange(len(labels)), labels] = scores
        return Prediction(labels, table)

    def _member(self, name: str) -> tuple[Any, np.ndarray]:
        """A model's tagger, and the team's number for each of its labels."""
        if name not in self._members:
            tagger = open_model(BUNDLED / name, self.languages)
            numbers = {label: number for number, label in enumerate(self.labels)}
            self._members[name] = tagger, np.array([numbers[label] for label in tagger.labels])
        return self._members[name]


def overwrite(whole: Choice, places: np.ndarray, part: Choice, chosen: np.ndarray, numbers: np.ndarray) -> None:
    """Put the chosen words of a member's answer into the team's. `places` has the place of each word of `part`."""
    whole.labels[places[chosen]] = numbers.take(part.labels[chosen])
    if whole.scores is not None and part.scores is not None:
        whole.scores[places[chosen]] = part.scores[chosen]


class SpecialistTagger(Team):
    """A specialist, with `world` for the words in scripts that it cannot read."""

    def __init__(self, specialist: Specialist, languages: Sequence[str]) -> None:
        super().__init__([specialist.model, "world"], languages)
        self._specialist = specialist
        self._types = TypeCache(self._are_unreadable)

    def _are_unreadable(self, words: list[str]) -> tuple[np.ndarray]:
        flags = np.zeros(len(words), bool)
        if others := [at for at, word in enumerate(words) if not word.isascii() and kind_of(word) == WORD]:
            scripts, _ = Letters.of([words[at] for at in others]).scripts()
            flags[others] = ~self._specialist.readable_scripts().take(scripts)
        return (flags,)

    def choose(self, numbered: Numbered, scores: bool = False, languages_only: bool = False) -> Choice:
        # Its labels come first among the team's, so their numbers hold.
        choice = self._member(self._specialist.model)[0].choose(numbered, scores, languages_only)
        rows, (flags,) = self._types.lookup(numbered)
        is_unreadable = flags.take(rows)
        if is_unreadable.any():
            world, numbers = self._member("world")
            part, places = numbered.select(np.unique(owners(numbered.lengths)[is_unreadable]))
            overwrite(choice, places, world.choose(part, scores, languages_only), is_unreadable[places], numbers)
        return choice
