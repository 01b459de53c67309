"""Preparing a data set for adapting: which of its sentences count, and which language they are in."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np

from ..languages import UNNAMED_PAIR, lince_pair, main_languages
from ..models.adapted import gate
from ..models.registry import open_model
from ..sentence import WordBatch
from .data import Dataset
from .progress import Progress

MOST_LINES = 0.6


def without_unchecked(dataset: Dataset, progress: Progress) -> Dataset:
    """Only what a person has checked, if anything is: a model's own labels would teach it its own mistakes."""
    kept = [number for number in range(len(dataset.batch)) if number not in dataset.unchecked]
    if not (kept and dataset.unchecked):
        return dataset
    progress.note(f"{dataset.name}: learning only from the checked sentences, {len(kept):,} of {len(dataset.batch):,}")
    return replace(dataset, batch=dataset.batch.take(kept), unchecked=frozenset())


def leading_languages(batch: WordBatch, share: float) -> list[str]:
    """The languages other than English that lead at least this share of the labelled lines."""
    labels = list(batch.labels or ())
    names = sorted(set(labels))
    by_line = gate.main_languages(names, np.searchsorted(names, labels), np.array(batch.lengths))
    main, counts = np.unique(by_line, return_counts=True)
    return [names[number] for number in main[(main != gate.NO_LANGUAGE) & (counts >= share * counts.sum())]]


def with_languages(dataset: Dataset, start: Path) -> Dataset:
    """If its labels name no language, as though --lang had named the one that the base gives most of its lines to."""
    if dataset.language:
        return dataset
    found = leading_languages(open_model(start, ()).tag_batch(dataset.batch), MOST_LINES)
    if not set(found) - set(UNNAMED_PAIR):
        return dataset
    languages = main_languages(dict.fromkeys(found, 1))
    named = dict(zip(UNNAMED_PAIR, lince_pair(languages) or (), strict=False))
    batch = replace(dataset.batch, labels=[named.get(label, label) for label in dataset.targets])
    tagset = dataset.tagset.expecting(languages) if dataset.tagset else None
    return replace(dataset, batch=batch, languages=languages, tagset=tagset)
