"""Tagging without `--lang`: `world` finds each line's languages, and hands a specialist the lines that are its own."""

from __future__ import annotations

import numpy as np

from ..languages import ENGLISH
from ..models.multilingual.line_languages import MAIN, SECOND, Candidates
from ..models.multilingual.segments import Segments
from ..models.multilingual.tagger import MultilingualTagger
from ..models.tagger import Choice
from ..text.lexicon import Numbered
from ..text.scripts import LATIN, SCRIPTS
from .specialists import NEIGHBOURS, SPECIALISTS, Specialist
from .team import PlaceFinder, Team, overwrite

NO_SPECIALIST = -1


class Router(Team):
    def __init__(self) -> None:
        super().__init__(["world", "dravidian", "lince"])
        self._world: MultilingualTagger = self.member("world")[0]  # its labels are the team's first, in order
        self._find_places = PlaceFinder(self)
        self._english, self._spanish = self.labels.index(ENGLISH), self.labels.index("spa")
        # In each table, the last row answers for -1: no language, or no specialist.
        self._specialist_of = np.full(len(self.labels) + 1, NO_SPECIALIST)
        for number, specialist in enumerate(SPECIALISTS):
            self._specialist_of[[self.labels.index(code) for code in specialist.languages if code != ENGLISH]] = number
        self._has_specialist = self._specialist_of != NO_SPECIALIST
        # A stray word that `world` gives to a neighbour is likelier a specialist's word than a third language.
        self._is_neighbour = np.array([*(label in (ENGLISH, *NEIGHBOURS) for label in self.labels), True])
        self._is_handed = np.array([*(own.readable_scripts() for own in SPECIALISTS), np.zeros(len(SCRIPTS), bool)])
        self._is_handed[:, SCRIPTS.index("Deva")] = False  # there, `world` knows more Hindi and Nepali
        self._is_handed[self._specialist_of[self.labels.index("arb")], LATIN] = False  # and more English beside Arabic

    def choose(self, numbered: Numbered, scores: bool = False, languages_only: bool = False) -> Choice:
        reading = self._world.read(numbered, scores)
        segments, candidates = reading.segments, reading.candidates
        if segments is None or candidates is None:
            return self._world.conclude(reading, scores, languages_only)
        labels = self._world.candidate_labels(segments, candidates)  # [segments, candidates]
        if not np.count_nonzero(self._has_specialist.take(labels)):
            return self._world.conclude(reading, scores, languages_only)

        routes, certainty = self._routes(segments, candidates, labels, len(numbered.lengths))
        is_handed = self._is_handed[routes.take(segments.lines), segments.scripts]
        choice = self._world.conclude(reading.select((~is_handed).nonzero()[0]), scores, languages_only)
        is_theirs = np.zeros(len(numbered.ids), bool)
        is_theirs[segments.places] = is_handed.take(segments.owners)
        for route in set(routes.tolist()) - {NO_SPECIALIST}:
            lines = (routes == route).nonzero()[0]
            part, places = numbered.select(lines)
            answer = self._ask(SPECIALISTS[route], part, scores, languages_only)
            if answer.scores is not None:
                answer.scores[:] *= certainty.take(lines).repeat(part.lengths)
            overwrite(choice, places, answer, is_theirs[places])
        return choice

    def _ask(self, specialist: Specialist, numbered: Numbered, scores: bool, languages_only: bool) -> Choice:
        """A specialist's answer, in the team's labels."""
        tagger, numbers = self.member(specialist.model)
        labels, confidence = tagger.expecting(specialist.expected).choose(numbered, scores, languages_only)
        labels = numbers.take(labels)
        if not specialist.knows_places:
            self._find_places(labels, numbered)
        return Choice(labels, confidence)

    def _routes(
        self, segments: Segments, candidates: Candidates, labels: np.ndarray, lines: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each line's specialist, or NO_SPECIALIST; and, if scores are wanted, how sure its language is."""
        routes, certainty = np.full(lines, NO_SPECIALIST), np.ones(lines)
        # A segment's host is its first language other than English.
        every, slots = np.arange(len(labels)), np.where(labels[:, MAIN] == self._english, SECOND, MAIN)
        hosts = labels[every, slots]
        specialists = self._specialist_of.take(hosts)

        is_latin = segments.scripts == LATIN
        has_english = (labels == self._english).any(axis=1)
        has_stranger = ~(self._is_neighbour.take(labels) | (labels == hosts[:, None])).all(axis=1)
        specialists[~self._is_handed[specialists, segments.scripts]] = NO_SPECIALIST
        specialists[(is_latin & has_stranger) | ((hosts == self._spanish) & ~has_english)] = NO_SPECIALIST

        # Of a line's segments that have a host, the longest speaks for it: it is written last.
        speakers = (hosts >= 0).nonzero()[0]
        speakers = speakers.take(segments.lengths.take(speakers).argsort(kind="stable"))
        routes[segments.lines.take(speakers)] = specialists.take(speakers)
        if candidates.certainty is not None:
            certainty[segments.lines.take(speakers)] = candidates.certainty[every, slots].take(speakers)
        # A specialist would take a line's Latin letters too, so it gets no line where they are a stranger's.
        is_strangers = is_latin & (specialists == NO_SPECIALIST) & (has_stranger | ~self._is_neighbour.take(hosts))
        routes[segments.lines[is_strangers]] = NO_SPECIALIST
        return routes, certainty
