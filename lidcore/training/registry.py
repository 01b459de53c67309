"""How each kind of model is trained."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from ..models.manifest import Manifest
from .job import Job

Save = Callable[[Path], None]

# Kind to module. Each has a `fit` like the one below, and is imported on demand.
TRAINERS = {
    "compact": ".neural",
    "switch-penalty": ".neural",
    "multilingual": ".multilingual.fit",
    "transformer": ".neural",
    "adapted": ".adapted",
    "classical": ".classical",
}


def fit(job: Job, manifest: Manifest, checkpoint: Path) -> Save:
    """Train, complete the manifest, and return what writes the data files into a folder.

    The manifest comes with its labels, languages and rules. `checkpoint` is a file for the trainer's own use,
    which is still there when an interrupted run is resumed.
    """
    return import_module(TRAINERS[manifest.kind], __package__).fit(job, manifest, checkpoint)
