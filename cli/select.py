"""cslid select"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import click

from lidcore.annotation.filtering import SentenceFilter
from lidcore.annotation.selection import Selection
from lidcore.errors import UsageError
from lidcore.formats import Source
from lidcore.formats.inputs import Inputs
from lidcore.formats.target import Target, format_named_by
from lidcore.sentence import Batch, RawBatch
from lidcore.text.lexicon import tokenized

from . import options
from .streaming import target_of, write
from .terminal import note

HOLD_RAW_TEXT = ("text", "jsonl", "csv", "labelled")


def _format_for(source: Source, target: Target) -> str:
    """Unlike in other commands, raw comments are not cut into words unless the user asks."""
    if target.format or format_named_by(target.path) or not isinstance(source.peek(), RawBatch):
        return target.format_for(source)
    return {"text": "text", "table": "csv"}.get(source.format, "jsonl")


def _conditions(pairs: Iterable[str]) -> dict[str, list[str]]:
    wanted: dict[str, list[str]] = defaultdict(list)
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not (name.strip() and equals):
            raise UsageError(f"--where takes FIELD=VALUE, such as author=ravi; not {pair!r}")
        wanted[name.strip().lower()].append(value.strip())
    return dict(wanted)


@click.command("select")
@options.files
@options.reading
@options.column
@click.option("--min-cmi", type=click.FloatRange(0, 100), default=0, metavar="X", help="The least code-mixing index.")
@click.option("--min-words", type=click.IntRange(0), default=0, metavar="N", help="The fewest words.")
@click.option("--max-words", type=click.IntRange(0), metavar="N", help="The most words.")
@click.option("--where", multiple=True, metavar="FIELD=VALUE", help="A field's value; repeat it to allow several.")
@click.option("--invert", is_flag=True, help="Keep the sentences that fail these conditions.")
@click.option("--sample", type=click.IntRange(1), metavar="N", help="Of those that qualify, keep N at random.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="The seed of --sample.")
@click.option("--unsure", type=click.IntRange(1), metavar="N", help="Or the N most worth checking; needs tag --scores.")
@options.writing
def command(files: Sequence[str], sample: int | None, unsure: int | None, **given: Any) -> None:
    """Keep the sentences that qualify, whole, in the input's format.

    With --lang, a sentence must hold all the languages.

    \b
    Example:
      cslid tag --lang tam examples/comments.txt | cslid select --lang tam --min-words 9
    """
    if sample and unsure:
        raise UsageError("--sample and --unsure each pick N sentences; give one of them")
    if given["max_words"] is not None and given["max_words"] < given["min_words"]:
        raise UsageError("--max-words is below --min-words, so no sentence could qualify")
    reading = options.read_options(given)
    conditions = SentenceFilter(
        languages=reading.languages,
        min_cmi=given["min_cmi"],
        min_words=given["min_words"],
        max_words=given["max_words"],
        where=_conditions(given["where"]),
        invert=given["invert"],
    )
    target, inputs = target_of(given, reading), Inputs(files, reading)
    format_name, tagset = _format_for(inputs.first, target), target.conversion_tagset(inputs.first)
    selection = Selection(inputs, conditions)
    batches: Iterable[Batch]
    if unsure:
        batches = selection.most_unsure(unsure)
    elif sample:
        batches = selection.sample(sample, given["seed"])
    else:
        batches = selection.qualifying()
    step = (lambda same: same) if format_name in HOLD_RAW_TEXT else tokenized
    write(batches, step, format_name, tagset, given["output"])
    if selection.shortfall:
        note(selection.shortfall)
