"""cslid models"""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import click

from lidcore.bundled.loading import BUNDLED_NAMES, find_folder
from lidcore.languages import english_name
from lidcore.models.manifest import read_manifest

from . import options
from .terminal import console_for, percent, table, write_json


def _describe(name: str) -> dict[str, Any]:
    folder = find_folder(name)
    manifest = read_manifest(folder)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    facts: dict[str, Any] = {
        "kind": manifest.kind,
        "task": manifest.task,
        "languages": manifest.languages,
        "labels": manifest.labels,
    }
    if manifest.kind == "multilingual":
        facts["scripts"] = manifest.settings["languages"]
    return manifest.about | facts | {"name": name, "bytes": size}


def _paragraph(text: str) -> str:
    from textwrap import fill

    return fill(" ".join(text.split()), 100)


def _languages(model: dict[str, Any], in_full: bool) -> list[str]:
    """A paragraph of the model's languages, or one for each script if it knows them by script."""

    def listed(codes: list[str], measured: Collection[str] = ()) -> str:
        with_names = in_full or len(model["languages"]) < 15
        names = (f"{english_name(code)} ({code})" if with_names else code for code in codes)
        return ", ".join(name + "*" * (code in measured) for code, name in zip(codes, names, strict=True))

    if "scripts" not in model:
        return [f"Languages: {listed(model['languages'])}"] if model["languages"] else []
    measured = model.get("measured", {})
    heading = "Languages, by ISO 15924 script" + (". Those with * were measured on real text:" if measured else ":")
    by_script = model["scripts"].items()
    return [heading, *(f"{script}: {listed(sorted(codes), measured.get(script, ()))}" for script, codes in by_script)]


def _show(console: Any, model: dict[str, Any], in_full: bool) -> None:
    console.print(f"{model['name']} ({model['kind']}, {model['bytes'] / 1e6:.1f} MB)", style="bold")
    for text in (model.get("summary"), *_languages(model, in_full), model.get("limits")):
        if text:
            console.print(_paragraph(text))
    for source in model.get("sources", ()):
        console.print(_paragraph("- {data}. By {authors}. Labels: {labels}. Terms: {terms}.".format(**source)))
    if scores := model.get("scores"):
        rows = ([name, percent(row["weighted_f1"]), percent(row["macro_f1"])] for name, row in scores.items())
        console.print(table(["dev set", "weighted F1", "macro F1"], rows))
        console.print(_paragraph(model.get("scores_note", "")))
    console.print()


@click.command("models")
@click.argument("names", nargs=-1, metavar="[MODEL]...")
@options.as_json
@options.output
def command(names: tuple[str, ...], as_json: bool, output: str) -> None:
    """Describe the bundled models, or those named: languages, data, terms and scores.

    \b
    Example:
      cslid models dravidian
    """
    models = list(map(_describe, names or BUNDLED_NAMES))
    if as_json:
        write_json(output, models)
        return
    with console_for(output) as console:
        for model in models:
            _show(console, model, in_full=bool(names))
