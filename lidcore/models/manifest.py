"""The manifest: what a model folder says about itself."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import CslidError

FORMAT_VERSION = 1
MANIFEST = "cslid.json"


@dataclass
class Manifest:
    """What every kind of model records about itself."""

    kind: str
    labels: list[str]  # in cslid's spellings, in the order of the model's outputs
    task: str = "word"  # or "sentence"
    languages: list[str] = field(default_factory=list)  # what --lang may name
    tagset: dict[str, Any] | None = None  # the training file's label spellings
    settings: dict[str, Any] = field(default_factory=dict)  # the kind's own
    about: dict[str, Any] = field(default_factory=dict)  # for people: summary, data, terms, scores, recipe
    checksums: dict[str, int] = field(default_factory=dict)  # CRC-32 of each data file
    format_version: int = FORMAT_VERSION


def damaged(folder: Path, cause: object) -> CslidError:
    return CslidError(f"{folder}: the model is damaged ({cause}); copy or train it again, or change --model")


def read_manifest(folder: Path) -> Manifest:
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
        if content["format_version"] > FORMAT_VERSION:
            raise CslidError(
                f"{folder}: the model has format version {content['format_version']}, "
                f"and this cslid reads up to {FORMAT_VERSION}; upgrade cslid"
            )
        return Manifest(**content)
    except (FileNotFoundError, NotADirectoryError):
        raise CslidError(f"{folder}: no {MANIFEST} here; give --model a folder from cslid train") from None
    except (ValueError, TypeError, KeyError) as error:
        raise damaged(folder, f"{MANIFEST}: {error}") from None
