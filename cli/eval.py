"""cslid eval"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import click

from lidcore.errors import UsageError
from lidcore.formats import ReadOptions, open_source
from lidcore.scoring.comparison import compare
from lidcore.scoring.confusion_svg import confusion_svg
from lidcore.scoring.report import build_report
from lidcore.scoring.scores import HEADLINES
from lidcore.streams.files import STDIO
from lidcore.text.lexicon import tokenized

from . import options
from .terminal import console_for, percent, table, write_json, write_text

Report = dict[str, Any]
NAMES = {"accuracy": "accuracy", "macro_f1": "macro F1", "weighted_f1": "weighted F1"}
SUBSETS = {"switch_points": "at switch points", "unseen": "unseen words"}


def _seen_words(paths: tuple[str, ...], reading: ReadOptions) -> set[str]:
    return {
        word.lower() for path in paths for batch in open_source(path, reading) for word in set(tokenized(batch).words)
    }


def _headline_rows(run: Report) -> Iterator[list[str]]:
    yield ["all", *(percent(run[key]) for key in HEADLINES), f"{run['support']:,}"]
    if "interval" in run:
        yield ["95% interval", *("–".join(map(percent, run["interval"][key])) for key in HEADLINES), ""]
    for subset, name in SUBSETS.items():
        if run.get(subset, {}).get("support"):
            yield [name, *(percent(run[subset][key]) for key in HEADLINES), f"{run[subset]['support']:,}"]


def _comparison_rows(report: Report) -> Iterator[list[str]]:
    for run in report["runs"]:
        tests = run.get("p_value", {})
        yield [run["file"], *(percent(run[key]) + (f" (p={tests[key]:.3f})" if tests else "") for key in HEADLINES)]
    yield ["mean ± deviation", *(f"{percent(report[key])} ± {percent(report['deviation'][key])}" for key in HEADLINES)]


def _tables(report: Report, confusion: bool, errors: int) -> Iterator[Any]:
    runs = report.get("runs", [report])
    for run in runs:
        rows = (
            [label, *(percent(row[key]) for key in ("precision", "recall", "f1")), f"{row['support']:,}"]
            for label, row in run["labels"].items()
        )
        yield table(["label", "precision", "recall", "F1", "support"], rows, run["file"] if len(runs) > 1 else None)
        yield table(["", *NAMES.values(), "support"], _headline_rows(run))
        if confusion:
            labels, counts = run["confusion"]["labels"], run["confusion"]["counts"]
            cells = ([label, *(str(count or "·") for count in row)] for label, row in zip(labels, counts, strict=True))
            matrix = table(["", *labels], cells, "Confusion: gold down, predicted across")
            matrix.padding = (0, 0)
            yield matrix
        if errors:
            keys = ["word", "gold", "predicted", "context", "count"]
            yield table(keys, ([str(error[key]) for key in keys] for error in run["errors"]), "Commonest errors", 4)
    if len(runs) > 1:
        yield table(["file", *NAMES.values()], _comparison_rows(report), "Each p tests a run against the first")


@click.command("eval")
@click.argument("gold")
@click.argument("predictions", nargs=-1, required=True, metavar="PREDICTED...")
@options.reading
@options.label_map
@click.option("--labels", metavar="LABEL,...", help="Score only these labels.")
@click.option("--train", multiple=True, metavar="FILE", help="Also score the words that this file lacks.")
@click.option("--confusion", is_flag=True, help="Show the confusion matrix.")
@click.option("--plot", metavar="FILE.svg", help="Draw the first prediction's confusion matrix.")
@click.option("--errors", type=click.IntRange(0), default=0, metavar="N", help="Show the N commonest errors.")
@click.option(
    "--bootstrap",
    type=click.IntRange(0, 20_000),
    default=1000,
    metavar="N",
    help="Resamples; 0 for none.  [default: 1000]",
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="The bootstrap's seed.")
@options.as_json
@options.output
def command(gold: str, predictions: tuple[str, ...], plot: str | None, output: str, **given: Any) -> None:
    """Score predicted labels against gold ones, in the gold file's tag set.

    \b
    Example:
      cslid tag --lang tam examples/dev.tsv | cslid eval --confusion examples/dev.tsv -
    """
    if (gold, *predictions, *given["train"]).count(STDIO) > 1:
        raise UsageError("only one of the files can be stdin")
    if plot and not plot.lower().endswith(".svg"):
        raise UsageError(f"--plot draws SVG: end {plot} in .svg")
    reading = options.read_options(given, sentence_labels=True)
    sources = [open_source(path, reading) for path in (gold, *predictions)]
    report = build_report(
        compare(sources[0], sources[1:]),
        [source.name for source in sources[1:]],
        given["labels"].split(",") if given["labels"] else (),
        _seen_words(given["train"], replace(reading, format=None)) if given["train"] else None,
        given["errors"] or 10,
        given["bootstrap"],
        given["seed"],
    )
    if plot:
        write_text(plot, confusion_svg(**report.get("runs", [report])[0]["confusion"]))
    if given["as_json"]:
        write_json(output, report)
        return
    with console_for(output) as console:
        console.print(*_tables(report, given["confusion"], given["errors"]), report["signature"], sep="\n")
