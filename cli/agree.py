"""cslid agree"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import click

from lidcore.annotation.agreement import COEFFICIENTS, agreement_report
from lidcore.annotation.marks import DISPUTED
from lidcore.annotation.votes import Votes
from lidcore.errors import UsageError
from lidcore.formats import open_source
from lidcore.formats.target import Target
from lidcore.labels import TagSet
from lidcore.sentence import WordBatch
from lidcore.streams.files import STDIO

from . import options
from .streaming import write
from .tables import Table, style_named_by, write_tables
from .terminal import note, write_json

Report = dict[str, Any]


def _figure(value: float | None) -> str:
    return "–" if value is None else f"{value:.3f}"


def _tables(report: Report) -> Iterator[Table]:
    keys = [key for key in COEFFICIENTS if key in report]

    def row(name: str, figures: Report) -> list[str]:
        return [name, *(_figure(figures[key]) for key in keys), f"{figures['words']:,}"]

    names = [*(COEFFICIENTS[key] for key in keys), "words"]
    intervals = ("–".join(map(_figure, report["interval"][key] or [None])) for key in keys)
    title = f"Agreement on {report['sentences']:,} shared sentences"
    yield Table(["", *names], [row("all", report), ["95% interval", *intervals, ""]], title)
    yield Table(["label", *names], [row(label, figures) for label, figures in report["labels"].items()])
    if len(report["files"]) > 2:
        pairs = [
            [*pair["files"], _figure(pair["observed"]), _figure(pair["cohen_kappa"]), f"{pair['words']:,}"]
            for pair in report["pairs"]
        ]
        yield Table(["file", "and file", "observed", COEFFICIENTS["cohen_kappa"], "words"], pairs, text_columns=2)
    if report["disagreements"]:
        rows = [
            [" / ".join(one["labels"]), " ".join(one["words"]), f"{one['count']:,}"] for one in report["disagreements"]
        ]
        yield Table(["labels", "on words such as", "words"], rows, "Commonest disagreements", text_columns=2)


def _write_merged(votes: Votes, format_name: str, tagset: TagSet, path: str) -> None:
    sentences = list(votes.merged())
    write([WordBatch.of(sentences)], lambda same: same, format_name, tagset, path)
    if disputed := sum(len(sentence.fields[DISPUTED]) for sentence in sentences):
        note(f"disputed words: {disputed:,}; settle them with cslid review {path} -o FILE")
    else:
        note(f"no word in {path} is disputed")


@click.command("agree")
@click.argument("files", nargs=-1, required=True, metavar="FILE FILE...")
@options.reading
@options.label_map
@click.option("--merge", metavar="FILE", help="Also write the majority's labels, and mark the rest as disputed.")
@options.as_json
@options.output
def command(files: tuple[str, ...], merge: str | None, as_json: bool, output: str, **given: Any) -> None:
    """Measure how far annotators agree, on the sentences that their files share.

    \b
    Example:
      cslid tag --lang tam examples/dev.tsv | cslid agree examples/dev.tsv -
    """
    if len(files) < 2:
        raise UsageError("agreement takes two files or more, one for each annotator")
    if files.count(STDIO) > 1:
        raise UsageError("only one of the files can be stdin")
    if merge == output:
        raise UsageError("--merge and the report need a place each; change --merge or -o")
    reading = options.read_options(given)
    sources = [open_source(path, reading) for path in files]
    target = Target(path=merge or STDIO)
    format_name, tagset = target.format_for(sources[0]), target.conversion_tagset(sources[0])
    votes = Votes.gather(sources, layouts=bool(merge))
    report = agreement_report(votes.as_spelled())
    style = style_named_by(output)
    if as_json or style == "json":
        write_json(output, report)
    else:
        write_tables(output, _tables(report), style)
    if report["unshared_sentences"]:
        note(f"sentences that only one file labels, and that were not compared: {report['unshared_sentences']:,}")
    if merge:
        _write_merged(votes, format_name, tagset, merge)
