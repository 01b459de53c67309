"""The bundled models that beat `world` on their own languages, and what each of them can read."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..languages import DRAVIDIAN, ENGLISH
from ..text.scripts import SCRIPTS

# The languages that the writers of Dravidian comments live among. `dravidian` calls those that it lacks `other`.
NEIGHBOURS = (*DRAVIDIAN, "hin", "urd", "nep", "mar", "guj", "pan", "ben", "sin", "ory", "asm", "snd", "kok", "zsm")


class Specialist(NamedTuple):
    model: str
    languages: tuple[str, ...]
    scripts: tuple[str, ...]  # words in any other are left to `world`

    @property
    def knows_places(self) -> bool:
        return self.model != "lince"

    @property
    def expected(self) -> tuple[str, ...]:
        """What it is told without --lang. `dravidian` tells its own languages apart better than `world` does."""
        return () if self.languages == DRAVIDIAN else self.languages

    def readable_scripts(self) -> np.ndarray:
        """A flag for each of SCRIPTS."""
        return np.array([script in self.scripts for script in SCRIPTS])


SPECIALISTS = (
    Specialist("dravidian", DRAVIDIAN, ("Latn", "Taml", "Mlym", "Knda", "Telu", "Deva")),
    Specialist("lince", ("spa", ENGLISH), ("Latn",)),
    Specialist("lince", ("hin", ENGLISH), ("Latn", "Deva")),
    Specialist("lince", ("nep", ENGLISH), ("Latn", "Deva")),
    Specialist("lince", ("arb", "arz"), ("Latn", "Arab")),
)


def specialist_for(languages: Iterable[str]) -> Specialist | None:
    """The one that answers for a --lang, if any does."""
    asked = set(languages)
    if asked & set(DRAVIDIAN) and asked <= {*DRAVIDIAN, ENGLISH, "hin"}:
        return SPECIALISTS[0]
    return next((specialist for specialist in SPECIALISTS if asked == set(specialist.languages)), None)
