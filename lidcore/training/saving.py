"""Putting a finished model where the user asked. Only the files of an earlier model there are replaced."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import count, filterfalse
from pathlib import Path

from ..errors import CslidError, UsageError
from ..models.card import render_card
from ..models.folder import CARD, own_files
from ..models.manifest import MANIFEST, read_manifest
from ..streams.destinations import STDIO, check_writable, unwritable


def check_destination(folder: Path, sources: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a place where saving would fail or replace one of the run's own `sources`."""
    if str(folder) == STDIO:
        raise UsageError("a model is a folder: give -o a name")
    check_writable(folder)
    if not folder.resolve().parent.is_dir():
        raise CslidError(f"{folder}: its parent folder does not exist; create it, or change -o")
    if not folder.exists():
        return
    if not folder.is_dir():
        raise CslidError(f"{folder}: this is a file, and a model is a folder; change -o")
    for source in sources:
        if source.exists() and source.resolve().is_relative_to(folder.resolve()):
            raise UsageError(f"{source} is an input, and -o would write over it; give -o another name")
    if not (folder.stat().st_mode & 0o222 and os.access(folder, os.W_OK)):
        raise unwritable(folder, "it is read-only")
    if not (folder / MANIFEST).is_file() and (other := next(folder.iterdir(), None)):
        raise CslidError(f"{folder}: it holds {other.name} and no model; give -o a new or empty folder")
    for name in _earlier_files(folder):
        check_writable(folder / name)


def _earlier_files(folder: Path) -> list[str]:
    try:
        return own_files(folder) if (folder / MANIFEST).is_file() else []
    except CslidError:
        raise CslidError(f"{folder}: its {MANIFEST} does not say which files are the model's; change -o") from None


def install(model: Path, folder: Path) -> None:
    """Move a finished model's files to `folder`: all of them or, after a failure, none."""
    folder = folder.resolve()
    if not folder.exists():
        model.rename(folder)
        return
    old, new = _earlier_files(folder), own_files(model)
    if taken := next((name for name in new if name not in old and os.path.lexists(folder / name)), None):
        raise CslidError(f"{folder}: the model would write over your {taken}; move it, and repeat with --resume")
    aside = Path(tempfile.mkdtemp(dir=model.parent))
    # The manifest leaves first and arrives last, so a half-filled folder never passes for a model.
    moves = {folder / name: aside / name for name in reversed(old)}
    if CARD in old and _card_was_edited(folder):
        names = (folder / f"README-edited-{number}.md" for number in count(1))
        moves[folder / CARD] = next(filterfalse(os.path.lexists, names))
    _move_all([*moves.items(), *((model / name, folder / name) for name in new)])
    shutil.rmtree(aside)
    for inner in sorted({parent for name in old for parent in Path(name).parents[:-1]}, reverse=True):
        with suppress(OSError):  # it still holds something
            (folder / inner).rmdir()


def _card_was_edited(folder: Path) -> bool:
    """Whether it has lines that cslid would not write. The line with the format version may be an earlier one's."""
    generated = render_card(read_manifest(folder)).splitlines()
    lines = (folder / CARD).read_text(encoding="utf-8", errors="replace").splitlines()
    return any(line not in generated and not line.startswith("- Kind: ") for line in lines)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    done = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(source, target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            shutil.move(target, source)
        raise
