"""cslid preprocess"""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import Any

import click

from lidcore.errors import UsageError
from lidcore.formats import make_writer
from lidcore.formats.inputs import Inputs
from lidcore.formats.target import format_named_by
from lidcore.sentence import WordBatch
from lidcore.streams.files import STDIO
from lidcore.streams.splits import PARTS, part_paths, split, write_parts
from lidcore.text.cleaning import Cleaner

from . import options
from .streaming import report_merges, target_of, write
from .terminal import note


def _shares(text: str, output: str) -> list[float]:
    parts = re.split(r"[,/:\s]+", text.replace("%", "").strip())
    if len(parts) not in (2, 3) or not all(re.fullmatch(r"\d*\.?\d+", part) for part in parts) or not float(parts[0]):
        raise UsageError(f"--split takes the shares of train, dev and test, such as 80,10,10; not {text!r}")
    if output == STDIO:
        raise UsageError("--split writes several files: name their folder with -o")
    return list(map(float, parts))


@click.command("preprocess")
@options.files
@options.reading
@options.column
@options.label_map
@click.option("--normalise", "--normalize", type=options.choice(["NFC", "NFKC"]), help="Put words in a Unicode form.")
@click.option("--mask", is_flag=True, help="Hide mentions, addresses, URLs and phone numbers.")
@click.option("--dedupe", is_flag=True, help="Drop copies, ignoring case, emoji and punctuation.")
@click.option("--script", metavar="NAME", help="Keep only sentences wholly in this script, such as Latin or Tamil.")
@click.option("--split", "shares", metavar="TRAIN,DEV,TEST", help="Write shuffled parts into the folder -o.")
@click.option("--seed", type=int, default=0, metavar="N", help="The seed of --split.")
@options.writing
def command(files: tuple[str, ...], shares: str | None, seed: int, **given: Any) -> None:
    """Cut text into words and sentences, with cslid's labels, as tsv.

    Nothing else changes unless you ask.

    \b
    Example:
      cslid preprocess --mask --dedupe examples/comments.txt
    """
    reading = options.read_options(given)
    output = given["output"]
    sizes = _shares(shares, output) if shares else None
    cleaner = Cleaner(given["normalise"], given["mask"], given["dedupe"], given["script"])
    target = target_of(given, reading)
    inputs = Inputs(files, reading)
    target.format = target.format_for(inputs.first) if target.format or format_named_by(output) else "tsv"
    if target.format == "tsv":
        target.tagset = target.tagset or "cslid"
    tagset = target.conversion_tagset(inputs.first)
    if sizes:
        paths = part_paths(Path(output), target.format, len(sizes), files)
        corpus = WordBatch.joined(map(cleaner, inputs))
        parts = split(corpus, sizes, seed)
        if notice := write_parts(parts, paths, partial(make_writer, target.format, tagset)):
            note(notice)
        counts = ", ".join(f"{name} {len(part):,}" for name, part in zip(PARTS, parts, strict=False))
        empty = corpus.lengths.count(0)
        note(f"{counts} sentences in {output}" + (f"; left out {empty:,} with no words" if empty else ""))
    else:
        write(filter(len, map(cleaner, inputs)), lambda same: same, target.format, tagset, output)
    report_merges(inputs.opened, target.format, tagset)
    if cleaner.dropped:
        note(f"left out {cleaner.dropped:,} sentence{'s' * (cleaner.dropped != 1)}")
