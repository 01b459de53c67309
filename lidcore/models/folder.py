"""The model folder: a manifest, a card and data-only files, which appear whole or not at all."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path

from .card import render_card
from .manifest import MANIFEST, Manifest, damaged, read_manifest

CARD = "README.md"


def _checksum(path: Path) -> int:
    import zlib

    checksum = 0
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            checksum = zlib.crc32(block, checksum)
    return checksum


def verify(folder: Path, manifest: Manifest) -> None:
    """Refuse a folder whose data files are missing or changed."""
    for name, checksum in manifest.checksums.items():
        if not (folder / name).is_file():
            raise damaged(folder, f"{name} is missing")
        if _checksum(folder / name) != checksum:
            raise damaged(folder, f"{name} has changed since it was saved")


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Finish a folder that already holds its data files: add the manifest and the card."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name not in (MANIFEST, CARD))
    manifest.checksums = {path.relative_to(folder).as_posix(): _checksum(path) for path in files}
    content = json.dumps(asdict(manifest), ensure_ascii=False, indent=1)
    (folder / MANIFEST).write_text(content + "\n", encoding="utf-8")
    (folder / CARD).write_text(render_card(manifest), encoding="utf-8")


def own_files(folder: Path) -> list[str]:
    """The files that cslid put in a model folder, as paths within it. The manifest comes last."""
    data = [Path(name) for name in read_manifest(folder).checksums]
    data = [path for path in data if not path.is_absolute() and ".." not in path.parts]
    inner = {parent for path in data for parent in path.parents[:-1] if (folder / parent / MANIFEST).is_file()}
    described = [model / name for model in (*sorted(inner), Path()) for name in (CARD, MANIFEST)]
    return [path.as_posix() for path in data + described if (folder / path).is_file()]
