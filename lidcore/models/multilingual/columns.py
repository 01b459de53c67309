"""From the columns of a word's scores to labels, and from --lang to columns."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...languages import covering_code, covers
from ...text.scripts import SCRIPTS
from .settings import ABSENT, FIRST_LANGUAGE, MultilingualSettings
from .word_scores import COLUMN_SCRIPT

UNREADABLE_LABEL = "other"  # for a word in a script that the model has no language in


def languages_by_script(settings: MultilingualSettings) -> list[list[str]]:
    """For each script's number, the labels of its language columns."""
    return [settings.languages.get(SCRIPTS[script], [UNREADABLE_LABEL]) for script in COLUMN_SCRIPT]


def asked_names(labels: Sequence[str], asked: Sequence[str]) -> dict[str, str]:
    """The code to write for each label that --lang stands for: `ara` for `arz`, and `arz` for Arabizi's `ara`."""
    if not asked:
        return {}
    names = {label: covering_code(label, asked) for label in labels}
    names |= {label: code for code in reversed(asked) for label in labels if not names[label] and covers(label, code)}
    return {label: code for label, code in names.items() if code}


def label_table(languages: list[list[str]], numbers: dict[str, int], width: int) -> np.ndarray:
    """[scripts, columns] each language column's label, as one of `numbers`; -1 for the other columns."""
    table = np.full((len(languages), width), -1)
    for script, own in enumerate(languages):
        table[script, FIRST_LANGUAGE : FIRST_LANGUAGE + len(own)] = [numbers[label] for label in own]
    return table


def asked_columns(languages: list[list[str]], names: dict[str, str], asked: Sequence[str]) -> np.ndarray:
    """[scripts, n] for each asked language that a script has, the column of its likeliest variety; then ABSENT."""
    table = np.full((len(languages), max(len(asked), 1)), ABSENT)
    for script, own in enumerate(languages if asked else ()):
        varieties = ([label for label in own if names.get(label) == code] for code in asked)
        # A variety that is asked for by name goes before one that merely falls under the name.
        labels = [code if code in found else found[0] for code, found in zip(asked, varieties, strict=True) if found]
        table[script, : len(labels)] = [FIRST_LANGUAGE + own.index(label) for label in labels]
    return table[:, : max(1, (table != ABSENT).sum(axis=1).max())]
