"""Taggers that share each line's words among the bundled models, which are opened when first needed."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..labels import NON_LANGUAGES
from ..languages import ENGLISH
from ..models.manifest import Manifest, read_manifest
from ..models.multilingual.settings import NAME, PLACE, STEPS
from ..models.registry import BUNDLED, open_model
from ..models.tagger import Choice, Prediction, Tagger
from ..text.letters import Letters
from ..text.lexicon import Numbered
from ..text.ragged import owners
from ..text.tokenizer import WORD, kind_of
from ..text.type_cache import TypeCache
from ..text.words import Words
from .specialists import NEIGHBOURS, Specialist

# A line may hold a third language if its labels add up to this. `other` is also laughter and noise.
SUSPICIOUS = 3
SUSPICION = {"foreign": 3, "other": 1}
PLACE_MARGIN = 2.0  # nats by which a word must be likelier as a place than as any other name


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

    def member(self, name: str) -> tuple[Any, np.ndarray]:
        """A model's tagger, and the team's number for each of its labels."""
        if name not in self._members:
            tagger = open_model(BUNDLED / name, self.languages)
            numbers = {label: number for number, label in enumerate(self.labels)}
            self._members[name] = tagger, np.array([numbers[label] for label in tagger.labels])
        return self._members[name]


def overwrite(whole: Choice, places: np.ndarray, part: Choice, chosen: np.ndarray) -> None:
    """Put the chosen words of a member's answer into the team's. `places` has the place of each word of `part`."""
    whole.labels[places[chosen]] = part.labels[chosen]
    if whole.scores is not None and part.scores is not None:
        whole.scores[places[chosen]] = part.scores[chosen]


class PlaceFinder:
    """LinCE has one label for every kind of name. The word scores of `world` say which of them are places."""

    def __init__(self, team: Team) -> None:
        self._team, self._name, self._place = team, team.labels.index("name"), team.labels.index("location")
        self._types = TypeCache(self._are_places)

    def _are_places(self, words: Words) -> tuple[np.ndarray]:
        surprisals = self._team.member("world")[0].score_words(words).surprisals.astype(int)
        return (surprisals[:, PLACE] + STEPS * PLACE_MARGIN < surprisals[:, NAME],)

    def __call__(self, labels: np.ndarray, numbered: Numbered) -> None:
        """Relabel the places, unless a name of several words holds them, as `Real Madrid` does."""
        names = (labels == self._name).nonzero()[0]
        if len(names):
            rows, (are_places,) = self._types.lookup(numbered.some_words(names))
            # Names in a row keep the same distance from their own number among the names.
            runs = (names - np.arange(len(names))) + owners(numbered.lengths).take(names)
            has_other_name = np.bincount(runs, ~are_places.take(rows)) > 0
            labels[names[~has_other_name.take(runs)]] = self._place


class SpecialistTagger(Team):
    """A specialist, with `world` for the scripts that it cannot read and the languages that it calls foreign."""

    def __init__(self, specialist: Specialist, languages: Sequence[str]) -> None:
        super().__init__([specialist.model, "world"], languages)
        self._specialist = specialist
        self._types = TypeCache(self._are_unreadable)
        self._find_places = PlaceFinder(self)
        self._suspicion = np.array([SUSPICION.get(label, 0) for label in self.labels], np.uint8)
        familiar = {*NON_LANGUAGES, *NEIGHBOURS, *specialist.languages, ENGLISH}
        self._is_stranger = np.array([label not in familiar for label in self.labels])

    def _are_unreadable(self, words: Words) -> tuple[np.ndarray]:
        flags = np.zeros(len(words), bool)
        if others := [at for at, word in enumerate(words) if not word.isascii() and kind_of(word) == WORD]:
            scripts, _ = Letters.of([words[at] for at in others]).scripts()
            flags[others] = ~self._specialist.readable_scripts().take(scripts)
        return (flags,)

    def choose(self, numbered: Numbered, scores: bool = False, languages_only: bool = False) -> Choice:
        # Its labels come first among the team's, so their numbers hold.
        choice = self.member(self._specialist.model)[0].choose(numbered, scores, languages_only)
        if not self._specialist.knows_places:
            self._find_places(choice.labels, numbered)
        is_unreadable, lines = self._suspects(choice.labels, numbered, check_all=languages_only)
        if len(lines):
            world, numbers = self.member("world")
            part, places = numbered.select(lines)
            answer = world.choose(part, scores, languages_only)
            answer.labels[:] = numbers.take(answer.labels)
            overwrite(choice, places, answer, is_unreadable[places] | self._is_stranger.take(answer.labels))
        return choice

    def _suspects(self, labels: np.ndarray, numbered: Numbered, check_all: bool) -> tuple[np.ndarray, np.ndarray]:
        """Which words are in a script that the specialist cannot read, and which lines `world` should see.

        The specialist calls such words `other` or `foreign`, unless it was made to give them a language.
        """
        suspicion, is_unreadable = self._suspicion.take(labels), np.zeros(len(labels), bool)
        words = np.arange(len(labels)) if check_all else suspicion.nonzero()[0]
        if not len(words):
            return is_unreadable, words
        rows, (flags,) = self._types.lookup(numbered.some_words(words))
        is_unreadable[words] = flags.take(rows)
        lines = numbered.lengths.cumsum().searchsorted(words, side="right")
        totals = np.bincount(lines, suspicion.take(words) + SUSPICIOUS * flags.take(rows))
        return is_unreadable, (totals >= SUSPICIOUS).nonzero()[0]
