"""Which languages each script has, in which columns, and how likely each is before any word is read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...errors import CslidError
from ...labels import NON_LANGUAGES
from ...models.multilingual.line_languages import NEVER
from ...models.multilingual.settings import FIRST_LANGUAGE, MIXED, NAME, PLACE, SHARED
from ...models.multilingual.word_scores import COLUMN_SCRIPT
from ...sentence import NO_LABEL
from ...text.scripts import KANA, SCRIPTS, UNKNOWN
from ...text.strings import Coded
from .counts import Counts, read_table

NO_COLUMN = -1
LEAST_SHARE = 0.05  # of a language's words; a script with fewer holds only its quotations
MOST_COLUMNS = 256  # a column's number is a byte
_SPECIAL_COLUMNS = {"name": NAME, "location": PLACE, "mixed": MIXED, "other": SHARED}
Priors = dict[tuple[str, str], float]  # nats, by language and script


def priors_from_counts(counts: Counts) -> Priors:
    """A language is as likely as its share of the training words, in each script that it is really written in."""
    labels = Coded.of(counts.labels.tolist())
    names = list(labels.table)
    totals = np.zeros((len(names), len(SCRIPTS)))
    np.add.at(totals, (labels.ids, COLUMN_SCRIPT[counts.scripts]), counts.counts)
    totals[:, UNKNOWN] = 0
    is_written = totals > LEAST_SHARE * totals.sum(axis=1, keepdims=True)
    return {
        (names[label], SCRIPTS[script]): float(np.log(totals.max() / totals[label, script]))
        for label, script in zip(*is_written.nonzero(), strict=True)
        if names[label] not in (*NON_LANGUAGES, NO_LABEL)
    }


def read_priors(path: Path) -> Priors:
    """A file of `language<TAB>script<TAB>nats`. A row for `hin-eng` says how unlikely `eng` is in a line of `hin`."""
    priors = {(code, script): nats for code, script, nats in read_table(path, "language<TAB>script<TAB>nats")}
    for _, script in priors:
        if script not in SCRIPTS:
            raise CslidError(f"{path}: no script {script!r}; write one of {' '.join(SCRIPTS[1:])}")
    return priors


class Layout:
    def __init__(self, languages: dict[str, list[str]]) -> None:
        self.languages = languages
        self.width = FIRST_LANGUAGE + max(map(len, languages.values()), default=1)
        if self.width > MOST_COLUMNS:
            raise CslidError(f"one script may have {MOST_COLUMNS - FIRST_LANGUAGE} languages at most; train on fewer")

    @classmethod
    def of(cls, priors: Priors) -> Layout:
        languages: dict[str, list[str]] = {}
        for code, script in sorted(priors, key=lambda key: (SCRIPTS.index(key[1]), priors[key], key[0])):
            if "-" not in code:
                languages.setdefault(script, []).append(code)
        return cls(languages)

    def columns(self, labels: Sequence[str], scripts: np.ndarray) -> np.ndarray:
        """The column of each label in its word's script, or NO_COLUMN."""
        coded = Coded.of(labels)
        table = np.full((len(SCRIPTS), len(coded.table)), NO_COLUMN)
        for script, shared in enumerate(COLUMN_SCRIPT):
            if own := self.languages.get(SCRIPTS[shared]):
                known = _SPECIAL_COLUMNS | {code: FIRST_LANGUAGE + n for n, code in enumerate(own)}
                table[script] = [known.get(label, NO_COLUMN) for label in coded.table]
        return table[scripts, coded.ids]

    def possible(self, counts: Counts, columns: np.ndarray) -> np.ndarray:
        """[scripts, columns] whether a word of the script can have the column at all."""
        possible = np.zeros((len(SCRIPTS), self.width), bool)
        for script, shared in enumerate(COLUMN_SCRIPT):
            possible[script, : FIRST_LANGUAGE + len(self.languages.get(SCRIPTS[shared], [None]))] = True
        # Of the languages that share Han's columns, kana belongs to the one that has most.
        in_kana = Counter(columns[(counts.scripts == KANA) & (columns >= FIRST_LANGUAGE)].tolist())
        for column, _ in in_kana.most_common(1):
            possible[KANA] = np.arange(self.width) == column
        return possible

    def prior_table(self, priors: Priors) -> np.ndarray:
        """[scripts, columns] in nats, with each script's likeliest language at 0."""
        table = np.full((len(SCRIPTS), self.width), NEVER, np.float32)
        for script, shared in enumerate(COLUMN_SCRIPT):
            name, rarest = SCRIPTS[shared], max(priors.values(), default=0)
            costs = np.array([priors.get((code, name), rarest) for code in self.languages.get(name, [""])])
            table[script, FIRST_LANGUAGE : FIRST_LANGUAGE + len(costs)] = costs - costs.min()
        return table
