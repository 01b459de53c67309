"""Everything that one training run is given."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field, replace
from pathlib import Path

from .data import Dataset
from .progress import Progress
from .recipe import Recipe, make_recipe, read_settings


@dataclass
class Job:
    recipe: Recipe
    training: list[Dataset]
    dev: list[Dataset] = field(default_factory=list)
    unlabelled: list[Dataset] = field(default_factory=list)
    word_lists: list[Dataset] = field(default_factory=list)
    init: Path | None = None
    teachers: list[Path] = field(default_factory=list)
    device: str = "auto"
    progress: Progress = field(default_factory=Progress)
    more_encoders: list[str] = field(default_factory=list)  # to try beside the recipe's; the best on dev is kept

    @property
    def models(self) -> list[Path]:
        """The models that it starts from or learns from. An encoder's name may be no path at all."""
        return [Path(model) for model in (self.init, *self.teachers, self.recipe.encoder, *self.more_encoders) if model]

    def languages_of(self, unlabelled: Dataset) -> tuple[str, ...]:
        """What a teacher should expect in a file: the file's own languages, or else the first training file's."""
        return unlabelled.languages or self.training[self.source_for(unlabelled)].languages

    def source_for(self, unlabelled: Dataset) -> int:
        """The number of the training file whose language embedding and head serve this file."""
        return next((number for number, own in enumerate(self.training) if own.language == unlabelled.language), 0)

    def fingerprint(self) -> str:
        """Changes with the settings or the data, so that only the same run resumes."""
        checksum = zlib.crc32(repr((self.recipe, self.init, self.teachers, self.more_encoders)).encode())
        for dataset in (*self.training, *self.dev, *self.unlabelled, *self.word_lists):
            for column in (dataset.batch.words, dataset.targets, dataset.languages):
                checksum = zlib.crc32("\n".join(column).encode(), checksum)
        return f"{checksum:08x}"


def second_job(job: Job) -> Job:
    """The job of the recipe that `ensemble_with` names: the same labelled data, learnt from nothing."""
    shared = {"task": job.recipe.task, "seed": job.recipe.seed, "ensemble_with": ""}
    recipe = make_recipe(read_settings(job.recipe.ensemble_with) | shared)
    return replace(job, recipe=recipe, unlabelled=[], word_lists=[], init=None, teachers=[], more_encoders=[])
