"""Tagging without `--lang`: `world` finds each line's languages, and hands a specialist the lines that are its own."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..languages import DRAVIDIAN, ENGLISH
from ..models.multilingual.line_languages import BORROWED, MAIN, SECOND, Candidates
from ..models.multilingual.segments import Segments
from ..models.tagger import Choice
from ..text.lexicon import Numbered
from ..text.ragged import owners
from ..text.scripts import LATIN, SCRIPTS
from .specialists import SPECIALISTS
from .team import PlaceFinder, Team, overwrite

NO_SPECIALIST = -1
# A stray word that `world` gives to one of these is likelier a specialist's word than a third language.
_NEIGHBOURS = (*DRAVIDIAN, "hin", "urd", "nep", "mar", "guj", "pan", "ben", "sin", "ory", "asm", "snd", "kok")


class Router(Team):
    def __init__(self) -> None:
        super().__init__(["world", "dravidian", "lince"])
        self._world = self.member("world")[0]  # its labels come first among the team's, so their numbers hold
        self._english = self.labels.index(ENGLISH)
        # [labels + 1, scripts] who takes a segment of this language; the last row is for no language
        self._specialists = np.full((len(self.labels) + 1, len(SCRIPTS)), NO_SPECIALIST)
        for number, specialist in enumerate(SPECIALISTS):
            for code in set(specialist.languages) - {ENGLISH}:
                self._specialists[self.labels.index(code)] = number
        # In Devanagari, `world` knows more Hindi and Nepali.
        self._specialists[:, SCRIPTS.index("Deva")] = NO_SPECIALIST
        self._spanish = self.labels.index("spa")
        self._find_places = PlaceFinder(self)
        self._is_minor = np.array([*(label in (ENGLISH, *_NEIGHBOURS) for label in self.labels), True])
        self._can_read = np.array([*(own.readable_scripts() for own in SPECIALISTS), np.zeros(len(SCRIPTS), bool)])
        self._can_read[:, SCRIPTS.index("Deva")] = False

    def choose(self, numbered: Numbered, scores: bool = False, languages_only: bool = False) -> Choice:
        reading = self._world.read(numbered, scores)
        segments, candidates = reading.segments, reading.candidates
        if segments is None:
            return self._world.conclude(reading, scores, languages_only)
        routes, certainty = self._routes(segments, candidates, len(numbered.lengths))
        is_handed = self._can_read[routes.take(segments.lines), segments.scripts]
        if not is_handed.any():
            return self._world.conclude(reading, scores, languages_only)

        kept = (~is_handed).nonzero()[0]
        rest = replace(
            reading, segments=segments.select(kept)[0] if len(kept) else None, candidates=candidates.select(kept)
        )
        choice = self._world.conclude(rest, scores, languages_only)
        is_theirs = np.zeros(len(numbered.ids), bool)
        is_theirs[segments.places] = is_handed.take(segments.owners)
        for route in set(routes.tolist()) - {NO_SPECIALIST}:
            tagger, numbers = self.member(SPECIALISTS[route].model)
            lines = (routes == route).nonzero()[0]
            part, places = numbered.select(lines)
            answer = tagger.expecting(SPECIALISTS[route].languages).choose(part, scores, languages_only)
            if answer.scores is not None:
                answer.scores[:] *= certainty.take(lines).take(owners(part.lengths))
            answer.labels[:] = numbers.take(answer.labels)
            if not SPECIALISTS[route].knows_places:
                self._find_places(answer.labels, part)
            overwrite(choice, places, answer, is_theirs[places])
        return choice

    def _routes(self, segments: Segments, candidates: Candidates, lines: int) -> tuple[np.ndarray, np.ndarray]:
        """Each line's specialist, or NO_SPECIALIST; and, if scores are wanted, how sure its language is."""
        labels = self._world.candidate_labels(segments, candidates)  # [segments, candidates]
        slots = np.where(labels[:, MAIN] == self._english, SECOND, MAIN)
        every = np.arange(len(labels))
        hosts = labels[every, slots]
        specialists = self._specialists[hosts, segments.scripts]
        has_english = (labels[:, MAIN] == self._english) | (labels[:, BORROWED] >= 0)
        is_plain_spanish = (hosts == self._spanish) & ~has_english
        has_third = ~(self._is_minor.take(labels) | (labels == hosts[:, None])).all(axis=1) & (
            segments.scripts == LATIN
        )
        specialists[is_plain_spanish | has_third] = NO_SPECIALIST

        # The longest segment with a language other than English speaks for its line: it is written last.
        voters = (hosts >= 0).nonzero()[0]
        voters = voters.take(segments.lengths.take(voters).argsort(kind="stable"))
        routes, certainty = np.full(lines, NO_SPECIALIST), np.ones(lines)
        routes[segments.lines.take(voters)] = specialists.take(voters)
        # Words in Latin letters that are some other language's stay with `world`, and so does their line.
        is_foreign = (segments.scripts == LATIN) & ~self._is_minor.take(hosts) & (specialists == NO_SPECIALIST)
        routes[segments.lines[is_foreign]] = NO_SPECIALIST
        if candidates.certainty is not None:
            certainty[segments.lines.take(voters)] = candidates.certainty[every, slots].take(voters)
        return routes, certainty
