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
        # --lang may have given a member a label of its own: the code under which a language was asked for.
        self.labels += sorted({label for member in members for label in member.labels}.difference(self.labels))
        self.forks_well = all(member.forks_well for member in members)

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        rows = len(numbered.ids if self.manifest.task == "word" else numbered.lengths)
        mean = np.zeros((rows, len(self.labels)), np.float32)
        for member in self.members:
            probabilities_by_label = np.asarray(member.predict(numbered, probabilities=True).probabilities).T
            for label, column in zip(member.labels, probabilities_by_label, strict=True):
                mean[:, self.labels.index(label)] += column
        mean /= len(self.members)
        return Prediction(mean.argmax(axis=1), mean)
