"""cslid train"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import click

from lidcore.models.card import encoder_table
from lidcore.streams.files import STDIO
from lidcore.training.api import Trained, train
from lidcore.training.processes import is_main_process
from lidcore.training.progress import Progress
from lidcore.training.recipe import parse_setting, shipped_recipes

from . import options
from .terminal import console_for, note, percent, table

SETTING_FLAGS = ("task", "epochs", "seed", "seeds", "context")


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


def _report(trained: Trained) -> None:
    if "encoders" in trained.about:
        with console_for(STDIO) as console:
            console.print(table(*encoder_table(trained.about)))
    if trained.held_out:
        before, after = (percent(trained.held_out[key]) for key in ("before", "after"))
        note(f"held-out sentences: weighted F1 {before} before, {after} after")
    for name, row in trained.scores.items():
        before = f" ({percent(trained.scores_before[name]['weighted_f1'])} before)" if trained.scores_before else ""
        note(f"{name}: weighted F1 {percent(row['weighted_f1'])}{before}, macro F1 {percent(row['macro_f1'])}")
    if seeds := trained.about.get("seeds"):
        note(f"one seed alone: weighted F1 {seeds['mean']:.2f} ± {seeds['deviation']:.2f}")
    note(f"saved {trained.folder}")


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
@click.option("--init", metavar="MODEL", help="Adapt a bundled model or a model folder.")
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
@options.column
@options.label_column
def command(
    files: tuple[str, ...], output: Path, changes: tuple[str, ...], source_format: str | None, **given: Any
) -> None:
    """Train a model on labelled files, with any labels.

    Write LANG=FILE where a file's labels do not name its language, as with LinCE's lang2 or unlabelled text.

    \b
    Example:
      cslid train examples/train.tsv --dev examples/dev.tsv -o my-model
    """
    flags = {name: value for name in SETTING_FLAGS if (value := given.pop(name)) is not None}
    settings = dict(map(parse_setting, changes)) | flags
    trained = train(files, output, format=source_format, progress=Bars(), settings=settings, **given)
    if is_main_process():
        _report(trained)
