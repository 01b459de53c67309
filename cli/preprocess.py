"""cslid preprocess"""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from lidcore.errors import CslidError, UsageError
from lidcore.formats import make_writer
from lidcore.labels import TagSet
from lidcore.sentence import WordBatch
from lidcore.streams import pipeline
from lidcore.streams.files import STDIO, open_output
from lidcore.text.cleaning import Cleaner, split

from . import options
from .streaming import Inputs, conversion_tagset, report_merges, target_of, write
from .terminal import note

_SUFFIXES = {"coli": "csv", "lince": "conll", "text": "txt", "lince-submission": "txt", "inline": "txt"}


def _shares(text: str, output: str) -> list[float]:
    parts = re.split(r"[,/:\s]+", text.replace("%", "").strip())
    if len(parts) not in (2, 3) or not all(re.fullmatch(r"\d*\.?\d+", part) for part in parts) or not float(parts[0]):
        raise UsageError(f"--split takes the shares of train, dev and test, such as 80,10,10; not {text!r}")
    if output == STDIO:
        raise UsageError("--split writes several files: name their folder with -o")
    return list(map(float, parts))


def _write_split(
    batches: Iterable[WordBatch], shares: list[float], seed: int, folder: Path, format_name: str, tagset: TagSet
) -> None:
    batches = list(batches)
    sentences = [sentence for batch in batches for sentence in batch.sentences() if sentence.tokens]
    labelled = any(batch.labels for batch in batches)
    parts = dict(zip(("train", "dev", "test"), split(sentences, shares, seed), strict=False))
    suffix = _SUFFIXES.get(format_name, format_name)
    if "test" not in parts and (stale := folder / f"test.{suffix}").exists():
        raise CslidError(f"{stale}: it would stay, and overlap the new parts; move it, or change -o")
    folder.mkdir(exist_ok=True)
    with ExitStack() as files:  # the files take their names together, once all are written
        for name, part in parts.items():
            batch = WordBatch.of(part) if labelled else replace(WordBatch.of(part), labels=None)
            file = files.enter_context(open_output(folder / f"{name}.{suffix}"))
            pipeline.run([batch], lambda same: same, make_writer(format_name, tagset), file)
    note(", ".join(f"{name} {len(part):,}" for name, part in parts.items()) + f" sentences in {folder}")


@click.command("preprocess")
@options.files
@options.reading
@options.column
@options.label_map
@click.option("--normalise", "--normalize", type=options.choice(["NFC", "NFKC"]), help="Put words in a Unicode form.")
@click.option("--mask", is_flag=True, help="Replace mentions and addresses by @user, and URLs by http://url.")
@click.option("--dedupe", is_flag=True, help="Keep only the first of sentences that differ at most in case.")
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
    sizes = _shares(shares, given["output"]) if shares else None
    cleaner = Cleaner(given["normalise"], given["mask"], given["dedupe"], given["script"])
    target = target_of(given, reading)
    target.format = target.format or "tsv"
    if target.format == "tsv":
        target.tagset = target.tagset or "cslid"
    inputs = Inputs(files, reading)
    tagset = conversion_tagset(target, inputs.first)
    if sizes:
        _write_split(map(cleaner, inputs), sizes, seed, Path(given["output"]), target.format, tagset)
    else:
        write(filter(len, map(cleaner, inputs)), lambda same: same, target.format, tagset, given["output"])
    report_merges(inputs.opened, target.format, tagset)
    if cleaner.dropped:
        note(f"left out {cleaner.dropped:,} sentences")
