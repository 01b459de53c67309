"""The kinds of model, and opening a folder of any kind."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from .folder import verify
from .manifest import damaged, read_manifest

if TYPE_CHECKING:
    from .tagger import Tagger

BUNDLED = Path(__file__).parent.parent / "bundled"
# Kind to module. Each has `load(folder, manifest, languages) -> Tagger` and is imported on demand.
KINDS = {
    "compact": ".compact.tagger",
    "switch-penalty": ".compact.switch_penalty",
    "multilingual": ".multilingual.tagger",
    "transformer": ".transformer.tagger",
    "classical": ".classical.tagger",
    "adapted": ".adapted.tagger",
    "ensemble": ".ensemble",
}


def open_model(folder: Path, languages: Sequence[str] = ()) -> Tagger:
    """The tagger saved in a folder, told to expect the languages (ISO 639-3 codes)."""
    manifest = read_manifest(folder)
    if folder.parent != BUNDLED:  # the installer has checked those
        verify(folder, manifest)
    try:
        return import_module(KINDS[manifest.kind], __package__).load(folder, manifest, languages)
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(folder, f"{type(error).__name__}: {error}") from error
