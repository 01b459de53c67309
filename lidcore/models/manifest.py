"""The manifest: what a model folder says about itself."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from ..errors import CslidError
from .migration import from_version_1

FORMAT_VERSION = 2
MANIFEST = "cslid.json"


@dataclass
class Manifest:
    """What every kind of model records about itself."""

    kind: str
    labels: list[str]  # in cslid's spellings, in the order of the model's outputs
    task: str = "word"  # or "sentence"
    languages: list[str] = field(default_factory=list)  # what --lang may name
    tagset: dict[str, Any] | None = None  # the training file's label spellings
    rules: dict[str, str] = field(default_factory=dict)  # the fixed label of a symbol, a number or an address
    barred_from_words: list[str] = field(default_factory=list)  # the labels that a word of letters never gets
    temperature: float = 1.0  # logits are divided by it, which calibrates the probabilities
    settings: dict[str, Any] = field(default_factory=dict)  # the kind's own `Settings`, as JSON
    about: dict[str, Any] = field(default_factory=dict)  # for people: summary, data, terms, scores, recipe
    checksums: dict[str, int] = field(default_factory=dict)  # CRC-32 of each data file
    format_version: int = FORMAT_VERSION


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Each kind subclasses this with whatever decides its answers, so that later code cannot change them."""

    @classmethod
    def from_json(cls, values: dict[str, Any]) -> Self:
        """The settings that a manifest holds."""
        return cls(**values)

    def to_json(self) -> dict[str, Any]:
        """The settings as a manifest holds them."""
        return asdict(self)


def damaged(folder: Path, cause: object) -> CslidError:
    """The error for a folder that is no longer what was saved."""
    return CslidError(f"{folder}: the model is damaged ({cause}); copy or train it again, or change --model")


def read_manifest(folder: Path) -> Manifest:
    """A folder's manifest, brought up to the current format version."""
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
        if content["format_version"] > FORMAT_VERSION:
            raise CslidError(
                f"{folder}: the model has format version {content['format_version']}, "
                f"and this cslid reads up to {FORMAT_VERSION}; upgrade cslid"
            )
        manifest = Manifest(**(from_version_1(content) if content["format_version"] == 1 else content))
        _check_types(manifest)
        return manifest
    except (FileNotFoundError, NotADirectoryError):
        raise CslidError(f"{folder}: no {MANIFEST} here; name a folder from cslid train") from None
    except (ValueError, TypeError, KeyError) as error:
        raise damaged(folder, f"{MANIFEST}: {error}") from None


def _check_types(manifest: Manifest) -> None:
    types: dict[str, Any] = {"kind": str, "task": str, "labels": list, "languages": list, "tagset": dict | None}
    types |= {"rules": dict, "temperature": int | float, "settings": dict, "about": dict, "checksums": dict}
    types |= {"barred_from_words": list}
    for name, wanted in types.items():
        if not isinstance(value := getattr(manifest, name), wanted):
            raise TypeError(f"{name} cannot be {json.dumps(value):.30}")
