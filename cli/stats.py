"""cslid stats"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import PurePath
from typing import Any

import click

from lidcore.errors import UsageError
from lidcore.formats import ReadOptions, make_writer, open_source
from lidcore.formats.base import LABELS, SCORES, Writer, listed
from lidcore.formats.target import format_named_by
from lidcore.labels import TagSet
from lidcore.scoring.corpus import Statistics, describe, labelled_batches, unknown_labels, with_measures
from lidcore.scoring.mixing import MEASURES
from lidcore.sentence import Batch, WordBatch
from lidcore.streams.files import display_name

from . import options
from .streaming import write_with
from .tables import PAPER_STYLES, Table, style_named_by, write_tables
from .terminal import note, percent, write_json

ROW_FORMATS = ("tsv", "jsonl", "csv")
BAR_WIDTH = 36
TABLE_ADVICE = "stats needs words with labels: pipe it through cslid tag first, and tell tag which column to read"
Columns = list[tuple[str, Statistics]]


class MeasuresWriter(Writer):
    """A tab-separated row for each sentence, with its text last."""

    holds = frozenset({LABELS, SCORES})  # as measures, which is what was asked for

    def header(self, first: Batch) -> str:
        return "\t".join([*MEASURES, "text"]) + "\n"

    def render(self, batch: Batch) -> str:
        rows = (
            [*("" if row[name] is None else f"{row[name]:g}" for name in MEASURES), " ".join(text.split())]
            for row, text in zip(batch.fields or (), batch.texts or (), strict=True)
        )
        return "".join("\t".join(row) + "\n" for row in rows)


def _write_rows(files: Iterable[str], reading: ReadOptions, format_name: str, output: str) -> list[str]:
    """Write a row for each sentence, and return the labels that were met."""
    labels: set[str] = set()

    def batches() -> Iterator[WordBatch]:
        for path in files:
            for batch in labelled_batches(open_source(path, reading)):
                labels.update(batch.labels or ())
                yield batch

    writer = MeasuresWriter(TagSet()) if format_name == "tsv" else make_writer(format_name)
    write_with(writer, batches(), partial(with_measures, languages=reading.languages), output)
    return sorted(labels)


def _bar(share: float) -> str:
    whole, eighths = divmod(max(1, round(8 * BAR_WIDTH * share)), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip() if share else ""


def _count_table(heading: str, counts: list[tuple[str, dict[str, int]]], unit: str, bars: bool) -> Table:
    """A count and a percentage for each column. The last column has every row's name."""
    names = counts[-1][1]
    rows = {name: [name] for name in names}
    for _, own in counts:
        total = sum(own.values()) or 1
        for name, row in rows.items():
            row += [f"{own.get(name, 0):,}", percent(own.get(name, 0) / total)]
    headings = [heading, *(text for column, _ in counts for text in (column if len(counts) > 1 else unit, "%"))]
    if not bars:
        return Table(headings, list(rows.values()))
    most = max([1, *names.values()])
    with_bars = [[name, _bar(names[name] / most), *row[1:]] for name, row in rows.items()]
    return Table([heading, "", *headings[1:]], with_bars, text_columns=2)


def _figures(statistics: Statistics, with_empty: bool) -> dict[str, str]:
    length = statistics.sentence_length
    measures = MEASURES | {"mean_cmi": "mean CMI of a sentence", "mean_cmi_of_mixed": "mean CMI of a mixed sentence"}
    values = {name: getattr(statistics, key) for key, name in measures.items()}
    return {
        "sentences": f"{statistics.sentences:,}",
        **({"of which empty": f"{statistics.empty_sentences:,}"} if with_empty else {}),
        "words": f"{statistics.words:,}",
        "vocabulary": f"{statistics.vocabulary:,}",
        "mean sentence length": f"{length['mean']:,.2f}",
        "median sentence length": f"{length['median']:,g}",
        "longest sentence": f"{length['max']:,}",
        "mixed sentences": f"{statistics.mixed_sentences:,}",
        **{name: "–" if value is None else f"{value:.4f}" for name, value in values.items()},
    }


def _tables(columns: Columns, bars: bool) -> Iterator[Table]:
    yield _count_table("label", [(name, own.labels) for name, own in columns], "words", bars)
    figures = [_figures(own, with_empty=any(own.empty_sentences for _, own in columns)) for _, own in columns]
    rows = [[name, *(column[name] for column in figures)] for name in figures[-1]]
    yield Table(["measure", *(name for name, _ in columns)], rows)
    yield _count_table("CMI", [(name, own.cmi_distribution) for name, own in columns], "sentences", bars)


def _write_summary(files: tuple[str, ...], reading: ReadOptions, style: str | None, output: str) -> list[str]:
    """Write the figures of all the files, and of each if there are several. Return the labels of no language."""
    total, each = describe(open_source(path, reading) for path in files)
    by_file = list(zip(map(display_name, files), each, strict=True)) if len(files) > 1 else []
    if style == "json":
        parts = {"files": [{"file": name, **asdict(own)} for name, own in by_file]} if by_file else {}
        write_json(output, asdict(total) | parts)
    else:
        columns = [*_shortened(by_file), ("all" if by_file else "value", total)]
        footer = f"Not counted as languages: {listed(total.not_languages)}" if total.not_languages else ""
        write_tables(output, _tables(columns, bars=not (style or by_file)), style, footer)
    return total.not_languages


def _shortened(columns: Columns) -> Columns:
    """Without the files' folders, if their names differ."""
    short = {PurePath(name).name: own for name, own in columns}
    return list(short.items()) if len(short) == len(columns) else columns


@click.command("stats")
@options.files
@options.reading
@options.label_map
@click.option("--per-line", is_flag=True, help="A row for each sentence, with its text.")
@click.option(
    "--to",
    "target",
    type=options.choice([*ROW_FORMATS, *PAPER_STYLES]),
    help="The format of those rows, which implies --per-line; or of the tables, for a paper.",
)
@options.as_json
@options.output
def command(
    files: tuple[str, ...], per_line: bool, target: str | None, as_json: bool, output: str, **given: Any
) -> None:
    """Count labels and measure how mixed labelled text is.

    Several files are shown side by side, with their total.

    \b
    Example:
      cslid tag --lang tam examples/comments.txt | cslid stats
    """
    if target in PAPER_STYLES and (per_line or as_json):
        raise UsageError(f"--to {target} writes the summary's tables: leave out --per-line and --json")
    reading = options.read_options(given, table_advice=TABLE_ADVICE)
    if per_line or target in ROW_FORMATS:
        named = "jsonl" if as_json else format_named_by(output) or "tsv"
        if (target or named) not in ROW_FORMATS:
            raise UsageError(f"{named} has no place for the measures; end the name after -o in .csv or .jsonl")
        labels = _write_rows(files, reading, target or named, output)
    else:
        labels = _write_summary(files, reading, "json" if as_json else target or style_named_by(output), output)
    if unknown := unknown_labels(labels):
        note(f"not counted as languages: {listed(unknown)}; if any is one, give its code with --map FILE")
