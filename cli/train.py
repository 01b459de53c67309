"""cslid train"""

from __future__ import annotations

import os
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from lidcore.bundled.loading import find_folder
from lidcore.errors import CslidError, UsageError
from lidcore.models.card import encoder_table, render_card
from lidcore.models.folder import check_destination
from lidcore.models.manifest import Manifest, read_manifest
from lidcore.streams.files import STDIO
from lidcore.training.data import load_dataset, load_monolingual
from lidcore.training.job import Job
from lidcore.training.progress import Progress
from lidcore.training.recipe import make_recipe, parse_setting, read_settings, read_toml, shipped_recipes
from lidcore.training.run import run_job

from . import options
from .terminal import console_for, note, percent, table


class Bars(Progress):
    """A bar for each epoch on a terminal, and a line for each epoch anywhere."""

    def note(self, message: str) -> None:
        note(message)

    def start(self, title: str, done: int, steps: int) -> None:
        from tqdm import tqdm

        self._title = title
        self._bar = tqdm(desc=title, initial=done, total=steps, leave=False, disable=not sys.stderr.isatty())

    def advance(self) -> None:
        self._bar.update()

    def finish(self, summary: str) -> None:
        self._bar.close()
        note(f"{self._title}: {summary}")


def _recipe_list() -> str:
    return "\b\nRecipes:\n" + "\n".join(f"  {name:19}{text}" for name, text in shipped_recipes().items())


def _settings(given: dict[str, Any], init: Path | None) -> dict[str, Any]:
    """The recipe's settings, then those typed, over what the starting model fixes."""
    settings: dict[str, Any] = {}
    if init:
        start = read_manifest(init)
        settings = {"task": start.task}
        if start.kind == "switch-penalty":
            settings |= {"switch_cost": start.settings["switch_penalty"], "context": False}
    settings |= read_settings(given["recipe"]) if given["recipe"] else {}
    settings |= map(parse_setting, given["changes"])
    flags = ("task", "epochs", "seed", "seeds", "context")
    settings |= {flag: given[flag] for flag in flags if given[flag] is not None}
    encoders = [str(init)] if init and start.kind == "transformer" else given["encoder"]
    return settings | ({"encoder": encoders[0]} if encoders else {})


def _card(path: str) -> dict[str, Any]:
    """Checked before training, so that a slip in it costs no time."""
    about = read_toml(Path(path))
    try:
        render_card(Manifest("", [], about=about))
    except (KeyError, TypeError, AttributeError):
        raise CslidError(f"{path}: --card takes texts, and sources with data, authors, labels and terms") from None
    return about


def _report(manifest: Manifest, output: Path) -> None:
    if "encoders" in manifest.about:
        with console_for(STDIO) as console:
            console.print(table(*encoder_table(manifest.about)))
    for name, row in manifest.about.get("scores", {}).items():
        note(f"{name}: weighted F1 {percent(row['weighted_f1'])}, macro F1 {percent(row['macro_f1'])}")
    if seeds := manifest.about.get("seeds"):
        note(f"one seed alone: weighted F1 {seeds['mean']:.2f} ± {seeds['deviation']:.2f}")
    note(f"saved {output}")


@click.command("train", epilog=_recipe_list())
@options.files
@click.option("--dev", multiple=True, metavar="FILE", help="Picks the epoch and calibrates scores. May be repeated.")
@click.option("-o", "--output", required=True, type=Path, metavar="FOLDER", help="The model folder to write.")
@click.option("--recipe", metavar="NAME|FILE.toml", help="A published setup, or your own.")
@click.option("--set", "changes", multiple=True, metavar="KEY=VALUE", help="Change one setting. May be repeated.")
@click.option("--task", type=options.choice(["word", "sentence"]), help="Label words, or lines (text<TAB>label).")
@click.option(
    "--encoder", multiple=True, metavar="NAME", help="Fine-tune a Hugging Face encoder. Several are compared."
)
@click.option("--init", metavar="MODEL", help="Start from a bundled model or a model folder.")
@click.option("--epochs", type=int, metavar="N", help="Passes over the data.")
@click.option("--seed", type=int, metavar="N", help="The random seed.")
@click.option("--seeds", type=int, metavar="N", help="Train N models and save their ensemble.")
@click.option("--context/--no-context", default=None, help="--no-context reads each word alone, for a word list.")
@click.option("--unlabelled", multiple=True, metavar="FILE", help="Text for a teacher to label, or for mlm.")
@click.option(
    "--teacher", multiple=True, metavar="MODEL", help="Distil its answers on --unlabelled. Several are averaged."
)
@click.option("--words", multiple=True, metavar="FILE", help="Labelled words to swap into training sentences.")
@click.option("--card", metavar="FILE.toml", help="A summary, sources and limits for the model's card.")
@click.option("--device", default="auto", metavar="NAME", help="cpu, cuda or mps.  [default: the best there is]")
@click.option("--resume", is_flag=True, help="Go on from an interrupted run's checkpoint.")
@options.reading
def command(files: tuple[str, ...], output: Path, **given: Any) -> None:
    """Train a model on labelled files, with any labels.

    Write LANG=FILE where a file's labels do not name its language, as with LinCE's lang2 or unlabelled text.

    \b
    Example:
      cslid train examples/train.tsv --dev examples/dev.tsv -o my-model
    """
    if str(output) == STDIO:
        raise UsageError("a model is a folder: give -o a name")
    init = find_folder(given["init"]) if given["init"] else None
    recipe = make_recipe(_settings(given, init), adapting=init is not None)
    about = _card(given["card"]) if given["card"] else None
    check_destination(output)
    reading = options.read_options(given)
    by_name = replace(reading, format=None)
    load = load_monolingual if recipe.classifier == "hmm" else partial(load_dataset, task=recipe.task)
    training = [load(spec, reading) for spec in files]
    if recipe.context and recipe.task == "word" and not init and all(max(d.batch.lengths) == 1 for d in training):
        note("every word stands alone, so the model will use no context")
        recipe = replace(recipe, context=False)
    leads = os.environ.get("RANK", "0") == "0"
    job = Job(
        recipe,
        training,
        [load_dataset(spec, reading, recipe.task) for spec in given["dev"]],
        [load_dataset(spec, by_name, recipe.task, labelled=False) for spec in given["unlabelled"]],
        [load_dataset(spec, by_name) for spec in given["words"]],
        init,
        list(map(find_folder, given["teacher"])),
        given["device"],
        Bars() if leads else Progress(),
        list(given["encoder"][1:]),
    )
    manifest = run_job(job, output, given["resume"], about)
    if leads:
        _report(manifest, output)
