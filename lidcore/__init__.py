"""Word-level language identification for code-switched text.

>>> import lidcore
>>> lidcore.load("tam")("semma movie").labels
['tam', 'eng']
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import CslidError
from .sentence import Sentence

if TYPE_CHECKING:
    from .bundled.loading import load
    from .models.tagger import Tagger

__version__ = "0.3.0"
__all__ = ["CslidError", "Sentence", "Tagger", "evaluate", "load", "measure", "read", "train", "write"]

# Each is imported when first used, so that a command loads only what it runs.
_MODULES = {
    "Tagger": ".models.tagger",
    "load": ".bundled.loading",
    "read": ".formats.api",
    "write": ".formats.api",
    "evaluate": ".scoring.api",
    "measure": ".scoring.api",
    "train": ".training.api",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
