"""How often each word occurs with each label: all that the word scores are learnt from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...errors import input_error
from ...streams.files import read_lines
from ...text.letters import Letters

WORDS_AT_ONCE = 200_000


@dataclass
class Counts:
    """One entry for each word and label. The same pair may recur."""

    words: np.ndarray  # of str
    labels: np.ndarray  # of str
    counts: np.ndarray
    hashes: np.ndarray
    scripts: np.ndarray

    @classmethod
    def of(cls, words: Sequence[str], labels: Sequence[str], counts: Sequence[float] | np.ndarray) -> Counts:
        hashes, scripts = [np.zeros(0, np.uint64)], [np.zeros(0, np.uint8)]
        for start in range(0, len(words), WORDS_AT_ONCE):
            letters = Letters.of(words[start : start + WORDS_AT_ONCE])
            hashes.append(letters.word_hashes(letters.running_hashes()))
            scripts.append(letters.scripts()[0])
        columns = np.array(words, object), np.array(labels, object), np.array(counts, float)
        return cls(*columns, np.concatenate(hashes), np.concatenate(scripts))

    def __add__(self, other: Counts) -> Counts:
        return Counts(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def take(self, chosen: np.ndarray) -> Counts:
        return Counts(*(column[chosen] for column in vars(self).values()))


def read_table(path: Path, shape: str) -> Iterator[tuple[str, str, float]]:
    """The rows of a file of two texts and a number from 0 up, with tabs between. `shape` names the three."""
    for number, line in enumerate(read_lines(path), 1):
        try:
            if line.strip():
                first, second, value = line.split("\t")
                if not 0 <= float(value) < np.inf:
                    raise ValueError
                yield first, second.strip(), float(value)
        except ValueError:
            raise input_error(str(path), number, f"it is not {shape}; mend the line") from None


def read_counts(path: Path) -> Counts:
    """A file of `word<TAB>label<TAB>count`."""
    labels: dict[str, str] = {}  # so that millions of rows share a few strings
    rows = [
        (word, labels.setdefault(label, label), count)
        for word, label, count in read_table(path, "word<TAB>label<TAB>count")
    ]
    return Counts.of(*([row[column] for row in rows] for column in range(3)))  # type: ignore[arg-type]
