"""Several models as one: their probabilities are averaged. Each member is a model folder inside this one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..text.lexicon import Numbered
from .manifest import Manifest, Settings
from .registry import open_model
from .tagger import Prediction, Tagger


@dataclass(frozen=True, kw_only=True)
class EnsembleSettings(Settings):
    members: list[str]  # the names of their folders


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
    """The ensemble saved in a folder."""
    settings = EnsembleSettings.from_json(manifest.settings)
    members = [open_model(folder / Path(name).name, languages) for name in settings.members]
    return EnsembleTagger(manifest, members, languages)


class EnsembleTagger(Tagger):
    def __init__(self, manifest: Manifest, members: list[Tagger], languages: Sequence[str] = ()) -> None:
        super().__init__(manifest, languages)
        self.members = members
        self.forks_well = all(member.forks_well for member in members)

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        rows = len(numbered.ids if self.manifest.task == "word" else numbered.lengths)
        mean = np.zeros((rows, len(self.labels)), np.float32)
        for member in self.members:
            columns = [self.manifest.labels.index(label) for label in member.manifest.labels]
            mean[:, columns] += np.asarray(member.predict(numbered, probabilities=True).probabilities)
        mean /= len(self.members)
        return Prediction(mean.argmax(axis=1), mean)
