"""Word-level language identification for code-switched text.

>>> import lidcore
>>> next(lidcore.load("tam").tag(["semma movie"])).labels
['tam', 'eng']
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .errors import CslidError
from .sentence import Sentence

if TYPE_CHECKING:
    from collections.abc import Iterable
    from os import PathLike

    from .models.tagger import Tagger

__version__ = "0.2.0"
__all__ = ["CslidError", "Sentence", "load"]


def load(lang: str | Iterable[str] | None = None, *, model: str | PathLike[str] | None = None) -> Tagger:
    """The tagger that `cslid tag` would use for this `--lang` and `--model`."""
    from .bundled.loading import choose  # on demand, so that commands without a model start sooner

    return choose(lang, model)
