"""What the loop needs from a network in training."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from ..models.manifest import Manifest
from ..models.tagger import Tagger


class Learner(nn.Module, ABC):
    def __init__(self, manifest: Manifest) -> None:
        super().__init__()
        self.manifest = manifest

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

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

    def precision(self) -> AbstractContextManager[Any]:
        return nullcontext()

    def parameter_groups(self, rate: float) -> list[dict[str, Any]]:
        return [{"params": [parameter for parameter in self.parameters() if parameter.requires_grad], "lr": rate}]

    def clip_gradients(self) -> None:
        """Most networks here need no clipping."""
