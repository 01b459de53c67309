"""What the loop needs from any network."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch import nn


class Trainable(nn.Module):
    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def precision(self) -> AbstractContextManager[Any]:
        """The context that a step's forward pass runs in."""
        return nullcontext()

    def parameter_groups(self, rate: float) -> list[dict[str, Any]]:
        """The optimiser's groups, each with its peak learning rate."""
        return [{"params": [parameter for parameter in self.parameters() if parameter.requires_grad], "lr": rate}]

    def clip_gradients(self) -> None:
        """Most networks here need no clipping."""
