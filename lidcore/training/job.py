"""Everything that one training run is given."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field
from pathlib import Path

from .data import Dataset
from .progress import Progress
from .recipe import Recipe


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

    def fingerprint(self) -> str:
        """Changes with the settings or the data, so that only the same run resumes."""
        checksum = zlib.crc32(repr((self.recipe, self.init, self.teachers, self.more_encoders)).encode())
        for dataset in (*self.training, *self.dev, *self.unlabelled, *self.word_lists):
            for column in (dataset.batch.words, dataset.targets, dataset.languages):
                checksum = zlib.crc32("\n".join(column).encode(), checksum)
        return f"{checksum:08x}"
