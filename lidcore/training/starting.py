"""What `--init` means for a recipe: a correction over the frozen model, or further training of its weights."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import UsageError
from ..models.manifest import Manifest, read_manifest
from .recipe import NEURAL, Recipe, applies_to, make_recipe

_FINE_TUNING_RATE = 3e-3  # of a compact model


def recipe_for(given: Mapping[str, Any], start: Path | None, needs_gradients: bool = False) -> Recipe:
    """The user's settings over what the starting model fixes, if there is one."""
    method = given.get("adapt", "auto")
    if start is None:
        if method != "auto":
            raise UsageError("the setting adapt needs a model to start from: add --init")
        return make_recipe(given)
    manifest = read_manifest(start)
    if given.get("classifier") or given.get("multilingual"):
        raise UsageError("this recipe cannot start from another model: leave out --init or --recipe")
    if method == "weights" and manifest.kind not in NEURAL:
        raise UsageError(f"the weights of a model of kind {manifest.kind} cannot be trained further; leave out adapt")
    if method == "auto":
        method = _method(given, manifest, needs_gradients)
    settings = {"task": manifest.task, **given, "adapt": method}
    if method != "weights":
        return make_recipe(settings)
    if manifest.kind == "transformer":
        inherited = {name: manifest.settings[name] for name in ("head", "pooling", "context")}
        return make_recipe(inherited | settings | {"encoder": str(start)})
    if manifest.kind == "switch-penalty":
        settings = {"switch_cost": manifest.settings["switch_penalty"], "context": False} | settings
    return make_recipe({"learning_rate": _FINE_TUNING_RATE} | settings)


def _method(given: Mapping[str, Any], start: Manifest, needs_gradients: bool) -> str:
    """A correction does no harm, so it is chosen unless something was asked for that only a network can do."""
    if start.task != "word" or start.kind == "transformer":
        return "weights"
    needs_gradients |= not all(applies_to("adapted", name) for name in given)
    return "weights" if needs_gradients and start.kind in NEURAL else "correction"
