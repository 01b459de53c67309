"""The model folder: a manifest, a card and data-only files, which appear whole or not at all."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from ..errors import CslidError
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


def check_destination(folder: Path) -> None:
    """Refuse, before any work is done, a place where saving would fail or destroy other files."""
    if not folder.resolve().parent.is_dir():
        raise CslidError(f"{folder}: its parent folder does not exist; create it, or change -o")
    if not folder.exists():
        return
    if not folder.is_dir():
        raise CslidError(f"{folder}: this is a file, and a model is a folder; change -o")
    own = set(read_manifest(folder).checksums) if (folder / MANIFEST).is_file() else None
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and (own is None or (name not in own and path.name not in (MANIFEST, CARD))):
            raise CslidError(f"{folder}: it holds {name}, which is no part of a model; move it, or change -o")


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """An empty folder to fill, which takes the place of `folder` only if the block succeeds."""
    import shutil

    check_destination(folder)
    folder = folder.resolve()
    new, old = (folder.with_name(f".{folder.name}.{os.getpid()}.{suffix}") for suffix in ("new", "old"))
    new.mkdir()
    try:
        yield new
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)
