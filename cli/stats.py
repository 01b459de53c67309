"""cslid stats"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from lidcore.formats import make_writer
from lidcore.formats.base import Writer
from lidcore.formats.table import with_fields
from lidcore.labels import TagSet
from lidcore.scoring.mixing import MEASURES, CorpusStatistics, sentence_measures
from lidcore.sentence import Batch, RawBatch, WordBatch
from lidcore.streams import pipeline
from lidcore.streams.files import open_output
from lidcore.text.lexicon import tokenized

from . import options
from .streaming import Inputs
from .terminal import console_for, percent, table, write_json

BAR_WIDTH = 36


class MeasuresWriter(Writer):
    """A tab-separated row for each sentence, with its text last."""

    def header(self, first: Batch) -> str:
        return "\t".join([*MEASURES, "text"]) + "\n"

    def render(self, batch: Batch) -> str:
        rows = (
            [*("" if row[name] is None else f"{row[name]:g}" for name in MEASURES), " ".join(text.split())]
            for row, text in zip(batch.fields or (), batch.texts or (), strict=True)
        )
        return "".join("\t".join(row) + "\n" for row in rows)


def _labelled(inputs: Inputs) -> Iterator[WordBatch]:
    for batch in map(tokenized, inputs):
        if batch.labels is None and (batch.words or any(batch.texts or ())):
            raise inputs.opened[-1].error(None, "it has no labels; pipe it through cslid tag first, or see --from")
        yield batch


def _measured(batch: Batch) -> Batch:
    columns = sentence_measures(tokenized(batch))
    rows = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    return RawBatch(
        texts=batch.as_texts(),
        fields=list(map(with_fields, batch.fields, rows)) if batch.fields else rows,
        first=batch.first,
    )


def _bar(share: float) -> str:
    whole, eighths = divmod(max(1, round(8 * BAR_WIDTH * share)), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def _show(summary: dict[str, Any], output: str) -> None:
    most = max(summary["labels"].values(), default=1)
    labels = (
        [label, _bar(n / most), f"{n:,}", percent(n / summary["words"])] for label, n in summary["labels"].items()
    )
    counts = {"sentences": "sentences", "words": "words", "mixed_sentences": "mixed sentences"}
    names = MEASURES | {"mean_cmi": "mean CMI of a sentence", "mean_cmi_of_mixed": "mean CMI of a mixed sentence"}
    rows = [[name, f"{summary[key]:,}"] for key, name in counts.items()]
    rows += [[name, "–" if summary[key] is None else f"{summary[key]:.4f}"] for key, name in names.items()]
    with console_for(output) as console:
        console.print(table(["label", "", "words", "%"], labels, text_columns=2), table(["measure", "value"], rows))


@click.command("stats")
@options.files
@options.reading
@click.option("--per-line", is_flag=True, help="A row for each sentence, with its text.")
@click.option(
    "--to", "target", type=options.choice(["tsv", "jsonl", "csv"]), help="The format of those rows; implies --per-line."
)
@options.as_json
@options.output
def command(
    files: tuple[str, ...], per_line: bool, target: str | None, as_json: bool, output: str, **given: Any
) -> None:
    """Count labels and measure how mixed labelled text is.

    \b
    Example:
      cslid tag --lang tam examples/comments.txt | cslid stats
    """
    inputs = Inputs(files, options.read_options(given))
    if per_line or target:
        name = target or ("jsonl" if as_json else "tsv")
        with open_output(output) as file:
            pipeline.run(
                _labelled(inputs), _measured, MeasuresWriter(TagSet()) if name == "tsv" else make_writer(name), file
            )
        return
    statistics = CorpusStatistics()
    for batch in _labelled(inputs):
        statistics.add(batch)
    summary = statistics.summary()
    tagset = inputs.first.tagset
    if tagset and {"lang1", "lang2"} & summary["labels"].keys():  # with no --lang, LinCE's labels stay as they are
        spelled = sum((Counter({tagset.spell(label): n}) for label, n in summary["labels"].items()), Counter[str]())
        summary["labels"] = dict(spelled.most_common())
    if as_json:
        write_json(output, summary)
    else:
        _show(summary, output)
