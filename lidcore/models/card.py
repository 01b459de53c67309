"""A model's card, generated from its manifest."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..errors import CslidError
from .manifest import Manifest


def _text(value: object) -> str:
    """A user's label or file name, safe from being read as Markdown or HTML."""
    return re.sub(r"([\\`*<>\[\]|&])", r"\\\1", " ".join(str(value).split()))


def _table(names: list[str], rows: Iterable[Iterable[object]]) -> list[str]:
    return ["", *(f"| {' | '.join(map(_text, row))} |" for row in (names, ["---"] * len(names), *rows))]


def read_toml(path: Path) -> dict[str, Any]:
    """A file of settings, or of texts for a card."""
    import tomllib  # tagging never needs it

    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise CslidError(f"{path}: not valid TOML ({error}); mend it") from None


def read_card(path: Path) -> dict[str, Any]:
    """What a user adds to a card. It is checked before training, so that a slip in it costs no time."""
    about = read_toml(path)
    try:
        json.dumps(about)
        render_card(Manifest("", [], about=about))
    except (KeyError, TypeError, AttributeError):
        raise CslidError(f"{path}: --card takes texts, and sources with data, authors, labels and terms") from None
    return about


def render_card(manifest: Manifest) -> str:
    """The folder's README.md."""
    about = manifest.about
    lines = [f"# {_text(about.get('name', 'A cslid model'))}", ""]
    if "summary" in about:
        lines += [about["summary"].strip(), ""]
    command = "tag" if manifest.task == "word" else "classify"
    lines += [
        f"- Use: `cslid {command} --model {about.get('name', 'FOLDER')} FILE`",
        f"- Kind: {manifest.kind}, one label a {manifest.task}, format version {manifest.format_version}",
        f"- Labels: {_text(' '.join(manifest.labels))}",
    ]
    if about.get("sources"):
        keys = ["data", "authors", "labels", "terms"]
        lines += ["", "## Data and terms", *_table(keys, ([row[key] for key in keys] for row in about["sources"]))]
    elif about.get("files"):
        lines += ["", "## Training data", *_table(["file", "sentences", "words"], about["files"])]
    if about.get("scores"):
        keys = ["weighted_f1", "macro_f1", "accuracy"]
        rows = ([name, *(f"{100 * row[key]:.2f}" for key in keys)] for name, row in about["scores"].items())
        lines += ["", "## Scores", *_table(["dev set", "weighted F1", "macro F1", "accuracy"], rows)]
        lines += ["", about["scores_note"].strip()] if "scores_note" in about else []
    if held_out := about.get("held_out"):
        before, after = (f"{100 * held_out[key]:.2f}" for key in ("before", "after"))
        lines += ["", "## Adapting", "", f"Weighted F1 on held-out training sentences went from {before} to {after}."]
    if "limits" in about:
        lines += ["", "## Limits", "", about["limits"].strip()]
    if about.get("recipe"):
        settings = [f"{key} = {json.dumps(value)}" for key, value in about["recipe"].items()]
        lines += ["", "## Recipe", "", "```toml", *settings, "```"]
    return "\n".join(lines) + "\n"


def encoder_table(about: dict[str, Any]) -> tuple[list[str], list[list[str]]]:
    """The column names and rows of a comparison of encoders."""
    styles = {"parameters": ",", "vocabulary": ",", "vocabulary_used": ".1%", "subwords_per_word": ".2f"}
    rows = [
        [row["encoder"], f"{row['weighted_f1']:.2f}", *(format(row[fact], style) for fact, style in styles.items())]
        for row in about["encoders"]
    ]
    found = {fact: f"{value:+.2f}" for fact, value in about["correlations"].items()}
    rows.append(["correlation with F1", "", *(found.get(fact, "–") for fact in styles)])
    return ["encoder", "weighted F1", *(fact.replace("_", " ") for fact in styles)], rows
