"""A network in training that labels words or lines."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path

from torch import Tensor

from ..models.manifest import Manifest
from ..models.tagger import Tagger
from .trainable import Trainable


class Learner(Trainable, ABC):
    def __init__(self, manifest: Manifest) -> None:
        super().__init__()
        self.manifest = manifest

    @property
    @abstractmethod
    def transitions(self) -> Tensor | None:
        """A CRF head's scores for moves between states."""

    @abstractmethod
    def forward(
        self, sentences: Sequence[list[str]], sources: Sequence[int], with_states: bool = False
    ) -> tuple[list[Tensor], Tensor | None]:
        """The sets of logits that should each match the targets; and on request a vector for each word."""

    @abstractmethod
    def tagger(self, languages: Sequence[str]) -> Tagger:
        """The network as it would tag if it were saved now."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write the data files of a model folder."""
