"""The bundled models that beat `world` on their own languages, and what each of them can read."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..languages import DRAVIDIAN, ENGLISH
from ..text.scripts import SCRIPTS


class Specialist(NamedTuple):
    model: str
    languages: tuple[str, ...]  # what --lang is for it
    scripts: tuple[str, ...]  # words in any other are left to `world`

    @property
    def knows_places(self) -> bool:
        return self.model != "lince"

    def readable_scripts(self) -> np.ndarray:
        """A flag for each of SCRIPTS."""
        return np.array([script in self.scripts for script in SCRIPTS])


_DRAVIDIAN_SCRIPTS = ("Latn", "Taml", "Mlym", "Knda", "Telu", "Deva")
SPECIALISTS = (
    *(Specialist("dravidian", (code, ENGLISH), _DRAVIDIAN_SCRIPTS) for code in DRAVIDIAN),
    Specialist("lince", ("spa", ENGLISH), ("Latn",)),
    Specialist("lince", ("hin", ENGLISH), ("Latn", "Deva")),
    Specialist("lince", ("nep", ENGLISH), ("Latn", "Deva")),
    Specialist("lince", ("arb", "arz"), ("Latn", "Arab")),
)


def specialist_for(languages: Iterable[str]) -> Specialist | None:
    """The one that answers for a --lang, if any does."""
    asked = set(languages)
    if asked & set(DRAVIDIAN) and asked <= {*DRAVIDIAN, ENGLISH, "hin"}:
        return SPECIALISTS[0]._replace(languages=tuple(languages))
    return next((specialist for specialist in SPECIALISTS if asked == set(specialist.languages)), None)
