"""The one training loop. A run is a list of stages, each with its batches, its loss and its dev score."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from ..errors import CslidError
from ..streams.files import open_output
from .processes import process_rank
from .progress import Progress
from .recipe import Recipe
from .trainable import Trainable

CHECKPOINT_SECONDS = 120
EPOCH_CHECKPOINT_SECONDS = 10


@dataclass
class Stage:
    name: str
    epochs: int
    rate: float
    batches: Callable[[random.Random], Sequence[Sequence[Any]]]  # as many every epoch
    loss: Callable[[Sequence[Any], random.Random], Tensor]
    score: Callable[[], float] | None = None  # higher is better
    measure: str = "dev weighted F1"
    parameters: list[nn.Parameter] | None = None  # all of the learner's if absent


@dataclass
class Position:
    """How far a run has come."""

    stage: int = 0
    epoch: int = 0
    step: int = 0
    best_epoch: int = 0
    best_score: float | None = None
    best_weights: dict[str, Tensor] = field(default_factory=dict)


def rate_share(schedule: str, done: float) -> float:
    """The share of the peak rate when this share of the steps is done."""
    if schedule == "constant":
        return 1.0
    peak, floor = (0.1, 1 / 32) if schedule == "slanted" else (0.04, 0.0)
    return floor + (1 - floor) * min(done / peak, (1 - done) / (1 - peak))


class _Step(nn.Module):
    """A stage's loss as a module, which is what DistributedDataParallel wraps."""

    def __init__(self, learner: Trainable, stage: Stage) -> None:
        super().__init__()
        self.learner, self.stage = learner, stage

    def forward(self, batch: Sequence[Any], rng: random.Random) -> Tensor:
        with self.learner.precision():
            return self.stage.loss(batch, rng)


class Loop:
    def __init__(self, learner: Trainable, recipe: Recipe, checkpoint: Path, progress: Progress) -> None:
        self.learner, self.recipe, self.checkpoint, self.progress = learner, recipe, checkpoint, progress
        self.position = Position()
        self._saved_at = time.monotonic() - EPOCH_CHECKPOINT_SECONDS

    def run(self, stages: Sequence[Stage]) -> None:
        """Train through the stages, going on from the checkpoint if there is one."""
        torch.set_flush_denormal(True)  # a confident softmax is full of them, and they are very slow
        optimizer_state = None
        if self.checkpoint.exists():
            saved = self._load()
            self.learner.load_state_dict(saved["weights"], strict=False)
            self.position, optimizer_state = Position(**saved["position"]), saved["optimizer"]
            self.progress.note(f"resuming in epoch {self.position.epoch + 1} of {stages[self.position.stage].name}")
        while self.position.stage < len(stages):
            self._run_stage(stages[self.position.stage], optimizer_state)
            self.position, optimizer_state = Position(self.position.stage + 1), None

    def _run_stage(self, stage: Stage, optimizer_state: dict[str, Any] | None) -> None:
        recipe, at, learner = self.recipe, self.position, self.learner
        groups = (
            [{"params": stage.parameters, "lr": stage.rate}]
            if stage.parameters
            else learner.parameter_groups(stage.rate)
        )
        peaks: list[Any] = [group["lr"] for group in groups]
        optimizer = torch.optim.AdamW(groups, weight_decay=recipe.weight_decay, fused=True)
        if optimizer_state:
            optimizer.load_state_dict(optimizer_state)
        rank, processes = process_rank()
        step: nn.Module = _Step(learner, stage)
        if processes > 1:
            step = nn.parallel.DistributedDataParallel(step, find_unused_parameters=True)
        while at.epoch < stage.epochs and not (stage.score and 0 < recipe.patience < at.epoch - at.best_epoch):
            # Seeds depend on the position alone, so a resumed run is the run that was interrupted.
            batches = stage.batches(random.Random(f"{recipe.seed} {at.stage} {at.epoch}"))
            self.progress.start(f"{stage.name}, epoch {at.epoch + 1}/{stage.epochs}", at.step, len(batches))
            learner.train()
            total, first = torch.zeros((), device=learner.device), at.step
            for batch in batches[first:]:
                rng = random.Random(f"{recipe.seed} {at.stage} {at.epoch} {at.step} {rank}")
                _seed_torch(rng.getrandbits(32), learner.device)
                share = rate_share(recipe.schedule, (at.epoch + (at.step + 0.5) / len(batches)) / stage.epochs)
                for group, peak in zip(optimizer.param_groups, peaks, strict=True):
                    group["lr"] = peak * share
                learner.zero_grad()
                loss = step(batch[rank::processes] or batch, rng)
                loss.backward()
                learner.clip_gradients()
                optimizer.step()
                total += loss.detach()
                at.step += 1
                self.progress.advance()
                self._save(optimizer, CHECKPOINT_SECONDS)
            self._end_epoch(stage, float(total) / max(at.step - first, 1))
            self._save(optimizer, EPOCH_CHECKPOINT_SECONDS)
        if at.best_weights:
            learner.load_state_dict(at.best_weights, strict=False)

    def _end_epoch(self, stage: Stage, loss: float) -> None:
        at = self.position
        if loss != loss:
            raise CslidError("the loss is no longer a number; lower it with --set learning_rate=...")
        summary = f"loss {loss:.4f}"
        if stage.score and stage.epochs > 1:  # a single epoch leaves nothing to choose
            score = stage.score()
            summary += f", {stage.measure} {abs(score):.2f}"
            if at.best_score is None or score > at.best_score:
                at.best_score, at.best_epoch = score, at.epoch
            if score == at.best_score and self.recipe.keep == "best":  # of equals, the longest trained
                at.best_weights = {name: value.clone() for name, value in self._weights().items()}
        at.epoch, at.step = at.epoch + 1, 0
        self.progress.finish(summary)

    def _weights(self) -> dict[str, Tensor]:
        return {name: value.detach() for name, value in self.learner.named_parameters() if value.requires_grad}

    def _load(self) -> dict[str, Any]:
        try:
            return torch.load(self.checkpoint, map_location="cpu", weights_only=True)
        except Exception:  # torch raises a different kind for each place at which a file may be cut
            raise CslidError(
                f"{self.checkpoint}: the checkpoint is damaged; delete it, or leave out --resume to start afresh"
            ) from None

    def _save(self, optimizer: torch.optim.Optimizer, interval: float) -> None:
        if time.monotonic() - self._saved_at < interval or process_rank()[0]:
            return
        state = {"weights": self._weights(), "optimizer": optimizer.state_dict(), "position": vars(self.position)}
        with open_output(self.checkpoint) as file:
            try:
                torch.save(state, file)
            except RuntimeError as error:  # torch hides the failed write behind an error of its own
                raise error.__context__ or error from None
        self._saved_at = time.monotonic()


def _seed_torch(seed: int, device: torch.device) -> None:
    torch.default_generator.manual_seed(seed)  # torch.manual_seed also visits every absent device, slowly
    if device.type != "cpu":
        torch.get_device_module(device).manual_seed(seed)
