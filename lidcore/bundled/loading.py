"""Which model answers for a `--lang` and a `--model`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import CslidError, UsageError
from ..languages import ENGLISH, UNNAMED_PAIR, covers, english_name, parse_languages
from ..models.manifest import MANIFEST, read_manifest
from ..models.registry import BUNDLED, open_model
from ..models.tagger import Tagger
from .specialists import specialist_for
from .team import SpecialistTagger

BUNDLED_NAMES = ("dravidian", "lince", "world")
AUTOMATIC = "router"  # as a --model, it leaves the choice to cslid


def find_folder(model: str | os.PathLike[str]) -> Path:
    """A bundled model's folder, or the folder named. Write `./lince` for a folder with a bundled model's name."""
    if isinstance(model, str) and model.lower() == AUTOMATIC:
        return BUNDLED / "world"  # it is what finds a line's languages
    if isinstance(model, str) and model.lower() in BUNDLED_NAMES:
        return BUNDLED / model.lower()
    if not Path(model).exists():
        raise CslidError(f"{model}: no such model; name a folder, or one of {', '.join(BUNDLED_NAMES)}")
    return Path(model)


def load(lang: str | Iterable[str] | None = None, *, model: str | os.PathLike[str] | None = None) -> Tagger:
    """The tagger that `cslid tag` would use for this `--lang` and `--model`."""
    languages = parse_languages(lang)
    if model is None or (isinstance(model, str) and model.lower() == AUTOMATIC):
        if not languages:
            from .router import Router

            return Router()
        if specialist := specialist_for(languages):
            return SpecialistTagger(specialist, languages)
        model = "world"
    if _is_plain_transformer(model):
        from ..models.transformer.tagger import load_plain

        return load_plain(os.fspath(model), languages)
    folder = find_folder(model)
    _check_languages(folder, languages, str(model))
    return open_model(folder, languages)


def _is_plain_transformer(model: str | os.PathLike[str]) -> bool:
    """A folder that transformers saved, or `owner/name` where no such path begins."""
    path = Path(model)
    if path.exists():
        return (path / "config.json").is_file() and not (path / MANIFEST).exists()
    return isinstance(model, str) and bool(re.fullmatch(r"\w[\w.-]*/[\w.-]+", model)) and not path.parent.exists()


def _check_languages(folder: Path, languages: tuple[str, ...], name: str) -> None:
    known = read_manifest(folder).languages
    if not set(known) - {ENGLISH, *UNNAMED_PAIR} or set(known) & set(UNNAMED_PAIR):
        return  # its labels name no language, so --lang can only bear on reading and writing
    for code in languages:
        if code != ENGLISH and not any(covers(code, label) or covers(label, code) for label in known):
            listed = ", ".join(known) if len(known) < 15 else "those that cslid models lists"
            remedy = "change --lang, or leave out --model" if name in ("dravidian", "lince") else "change --lang"
            raise UsageError(f"the model {name} does not know {english_name(code)} ({code}), only {listed}; {remedy}")
