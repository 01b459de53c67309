"""cslid eval"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import click

from lidcore.errors import UsageError
from lidcore.formats import open_source
from lidcore.scoring.comparison import compare
from lidcore.scoring.confusion_svg import confusion_svg
from lidcore.scoring.report import Report, build_report, seen_words
from lidcore.scoring.scores import HEADLINES
from lidcore.streams.files import STDIO

from . import options
from .tables import PAPER_STYLES, Table, style_named_by, write_tables
from .terminal import percent, write_json, write_text

NAMES = {"accuracy": "accuracy", "macro_f1": "macro F1", "weighted_f1": "weighted F1"}
TABLE_ADVICE = "eval needs words or lines with labels: label its comments with cslid tag --column, or see --from"


def _row(name: str, cell: Callable[[str], str]) -> list[str]:
    return [name, *map(cell, HEADLINES)]


def _signed(share: float) -> str:
    return f"{100 * share:+.2f}".replace("-", "−")


def _label_table(run: Report, title: str | None) -> Table:
    rows = [
        [label, *(percent(row[key]) for key in ("precision", "recall", "f1")), f"{row['support']:,}"]
        for label, row in run["labels"].items()
    ]
    return Table(["label", "precision", "recall", "F1", "support"], rows, title)


def _headline_table(run: Report) -> Table:
    parts = {
        "all": run,
        " and ".join(run.get("pair", {}).get("labels", ())) + " words": run.get("pair"),
        "at switch points": run.get("switch_points"),
        "unseen words": run.get("unseen"),
    }
    rows = [
        [name, *(percent(part[key]) for key in HEADLINES), f"{part['support']:,}"]
        for name, part in parts.items()
        if part and (part["support"] or part is run)
    ]
    if "interval" in run:
        rows.insert(1, [*_row("95% interval", lambda key: "–".join(map(percent, run["interval"][key]))), ""])
    return Table(["", *NAMES.values(), "support"], rows)


def _confusion_table(labels: list[str], counts: list[list[int]]) -> Table:
    rows = [[label, *(str(count or "·") for count in row)] for label, row in zip(labels, counts, strict=True)]
    return Table(["", *labels], rows, "Confusion: gold down, predicted across", narrow=True)


def _error_table(errors: list[Report]) -> Table:
    keys = ["word", "gold", "predicted", "context", "count"]
    return Table(keys, [[str(error[key]) for key in keys] for error in errors], "Commonest errors", text_columns=4)


def _run_row(run: Report, with_test: bool = False) -> list[str]:
    tests = run.get("p_value") if with_test else None
    return _row(run["file"], lambda key: percent(run[key]) + (f" (p={tests[key]:.3f})" if tests else ""))


def _difference_table(first: Report, second: Report) -> Table:
    rows = [_run_row(first), _run_row(second), _row("difference", lambda key: _signed(second["difference"][key]))]
    if "p_value" in second:
        rows.append(_row("95% interval", lambda key: " to ".join(map(_signed, second["difference_interval"][key]))))
        rows.append(_row("p", lambda key: f"{second['p_value'][key]:.3f}"))
    return Table(["file", *NAMES.values()], rows, "The second against the first")


def _mean_table(report: Report) -> Table:
    rows = [_run_row(run, with_test=True) for run in report["runs"]]
    rows.append(_row("mean ± deviation", lambda key: f"{percent(report[key])} ± {percent(report['deviation'][key])}"))
    return Table(["file", *NAMES.values()], rows, "Each p tests a run against the first")


def _tables(report: Report, confusion: bool, errors: int) -> Iterator[Table]:
    runs = report.get("runs", [report])
    for run in runs:
        yield _label_table(run, title=run["file"] if len(runs) > 1 else None)
        yield _headline_table(run)
        if confusion:
            yield _confusion_table(**run["confusion"])
        if errors:
            yield _error_table(run["errors"])
    if len(runs) > 1:
        yield _difference_table(*runs) if len(runs) == 2 else _mean_table(report)


@click.command("eval")
@click.argument("gold")
@click.argument("predictions", nargs=-1, required=True, metavar="PREDICTED...")
@options.reading
@click.option("--label-column", metavar="NAME|N", help="The column of a gold table that holds each comment's label.")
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
@click.option("--to", "style", type=options.choice(PAPER_STYLES), help="Write the tables for a paper.")
@options.as_json
@options.output
def command(gold: str, predictions: tuple[str, ...], plot: str | None, output: str, **given: Any) -> None:
    """Score predicted labels against gold ones, in the gold file's tag set.

    Two predictions are shown with their difference, and more with their mean.

    \b
    Example:
      cslid tag --lang tam examples/dev.tsv | cslid eval --confusion examples/dev.tsv -
    """
    if (gold, *predictions, *given["train"]).count(STDIO) > 1:
        raise UsageError("only one of the files can be stdin")
    if plot and not plot.lower().endswith(".svg"):
        raise UsageError(f"--plot draws SVG: end {plot} in .svg")
    if given["as_json"] and given["style"]:
        raise UsageError(f"choose one of --json and --to {given['style']}")
    reading = options.read_options(given, sentence_labels=True, table_advice=TABLE_ADVICE)
    of_predictions = replace(reading, label_column=None)
    training = (open_source(path, replace(of_predictions, format=None)) for path in given["train"])
    report = build_report(
        compare(open_source(gold, reading), [open_source(path, of_predictions) for path in predictions]),
        labels=given["labels"].split(",") if given["labels"] else (),
        seen=seen_words(training) if given["train"] else None,
        errors=given["errors"] or 10,
        resamples=given["bootstrap"],
        seed=given["seed"],
    )
    if plot:
        write_text(plot, confusion_svg(**report.get("runs", [report])[0]["confusion"]), flag="--plot")
    style = "json" if given["as_json"] else given["style"] or style_named_by(output)
    if style == "json":
        write_json(output, report)
    else:
        write_tables(output, _tables(report, given["confusion"], given["errors"]), style, report["signature"])
