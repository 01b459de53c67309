"""Which model answers for a `--lang` and a `--model`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import CslidError, UsageError
from ..languages import DRAVIDIAN, ENGLISH, LINCE_PAIRS, UNNAMED_PAIR, english_name, parse_languages, stand_in_code
from ..models.manifest import MANIFEST, read_manifest
from ..models.registry import BUNDLED, open_model
from ..models.tagger import Tagger

BUNDLED_NAMES = ("dravidian", "lince", "world", "router")


def find_folder(model: str | os.PathLike[str]) -> Path:
    """A bundled model's folder, or the folder named. Write `./lince` for a folder with a bundled model's name."""
    if isinstance(model, str) and model.lower() in BUNDLED_NAMES:
        return BUNDLED / model.lower()
    if not Path(model).exists():
        raise CslidError(f"{model}: no such model; name a folder, or one of {', '.join(BUNDLED_NAMES[:3])}")
    return Path(model)


def bundled_name(languages: Iterable[str]) -> str:
    asked = set(languages)
    if asked & set(DRAVIDIAN):
        return "dravidian"
    return "lince" if asked in map(set, LINCE_PAIRS) else "world"


def load(lang: str | Iterable[str] | None = None, *, model: str | os.PathLike[str] | None = None) -> Tagger:
    """The tagger that `cslid tag` would use for this `--lang` and `--model`."""
    languages = parse_languages(lang)
    if model is None and not languages:
        from .router import Router

        return Router()
    model = bundled_name(languages) if model is None else model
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
        if code not in known and stand_in_code(code) not in known and code != ENGLISH:
            listed = ", ".join(known) if len(known) < 15 else "those that cslid models lists"
            remedy = (
                "change --lang, or add --model world for the usual scripts" if name == "dravidian" else "change --lang"
            )
            raise UsageError(f"the model {name} does not know {english_name(code)} ({code}), only {listed}; {remedy}")
