"""Models that label text for another to learn from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from ..models.adapted.gate import is_among
from ..models.ensemble import EnsembleTagger
from ..models.manifest import Manifest, read_manifest
from ..models.registry import open_model
from ..models.tagger import Tagger
from ..text.lexicon import Lexicon, Numbered
from .data import IGNORED, Dataset, Example, as_examples
from .job import Job

LINES_AT_ONCE = 4096
MANY_LABELS = 50  # of a teacher with more, a student takes only those that it gives the text


def open_teachers(folders: Sequence[Path], languages: Sequence[str]) -> list[Tagger]:
    """Those that know all the languages; or all of them, if none does."""
    fit = [own for own in folders if all(is_among(code, read_manifest(own).languages) for code in languages)]
    return [open_model(folder, languages) for folder in fit or folders]


def taught_labels(job: Job) -> list[str]:
    """The labels that a student needs in order to follow the job's teachers."""
    labels = []
    for dataset in job.unlabelled + (job.training if job.recipe.transliterate == "pseudo" else []):
        for teacher in open_teachers(job.teachers, job.languages_of(dataset)):
            if len(teacher.manifest.labels) <= MANY_LABELS:
                labels += teacher.manifest.labels
            else:
                given = {number for part in _parts(dataset) for number in teacher.choose(part).labels.tolist()}
                labels += [teacher.labels[number] for number in sorted(given)]
    return labels


def taught_examples(job: Job, dataset: Dataset, student: Manifest) -> list[Example]:
    """Examples with the teachers' mean probabilities, or with those of their labels that pass the threshold."""
    recipe, source, languages = job.recipe, job.source_for(dataset), job.languages_of(dataset)
    teacher = EnsembleTagger(student, open_teachers(job.teachers, languages), languages)
    answers = (np.asarray(teacher.predict(part, probabilities=True).probabilities) for part in _parts(dataset))
    targets = np.concatenate(
        [answer[:, : len(student.labels)].copy() for answer in answers]
    )  # the student's come first
    if recipe.threshold == 0 and recipe.head != "crf":
        return as_examples(dataset, targets, source)
    chosen = np.where(targets.max(axis=1) >= recipe.threshold, targets.argmax(axis=1), IGNORED)
    return [example for example in as_examples(dataset, chosen, source) if (example.targets != IGNORED).any()]


def _parts(dataset: Dataset) -> Iterator[Numbered]:
    numbered, lines = Lexicon().number(dataset.batch), len(dataset.batch)
    for part in np.array_split(np.arange(lines), lines // LINES_AT_ONCE + 1):
        yield numbered.select(part)[0]
