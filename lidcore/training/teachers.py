"""Models that label text for another to learn from."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ..languages import UNNAMED_PAIR
from ..models.adapted.gate import is_among
from ..models.manifest import read_manifest
from ..models.registry import open_model
from ..models.tagger import Tagger
from .job import Job


def open_teachers(folders: Sequence[Path], languages: Sequence[str]) -> list[Tagger]:
    """Those that know all the languages; or all of them, if none does."""
    fit = [own for own in folders if all(is_among(code, read_manifest(own).languages) for code in languages)]
    return [open_model(folder, languages) for folder in fit or folders]


def taught_labels(job: Job) -> list[str]:
    """The labels that the job's teachers may give its text. A model of many languages gives only those expected."""
    texts = job.unlabelled + (job.training if job.recipe.transliterate == "pseudo" else [])
    labels = []
    for languages in dict.fromkeys(map(job.languages_of, texts)):
        for teacher in open_teachers(job.teachers, languages):
            names_no_pair = UNNAMED_PAIR[0] in teacher.manifest.labels  # and so neither does its student
            labels += teacher.manifest.labels if names_no_pair else teacher.labels
    return labels
