"""cslid synth"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import click

from lidcore.errors import UsageError
from lidcore.formats.target import format_named_by
from lidcore.labels import TagSet
from lidcore.languages import split_language_prefix
from lidcore.streams.files import read_lines
from lidcore.synthesis.mixer import STRATEGIES, Settings, synthesise
from lidcore.synthesis.translation import Dictionary, TranslationModel, Translator

from . import options
from .streaming import write

Texts = list[tuple[str, Iterable[str]]]


def _texts(specs: tuple[str, ...], encoding: str) -> Texts:
    texts: Texts = []
    for spec in specs:
        languages, path = split_language_prefix(spec)
        if not languages:
            raise UsageError(f"{spec}: say which language it holds, as in deu={spec}")
        texts.append((languages[0], read_lines(path, encoding)))
    return texts


def _translator(texts: Texts, given: dict[str, Any]) -> Translator:
    if bool(given["dictionary"]) == bool(given["translator"]):
        raise UsageError("--strategy translated needs one of --dictionary and --translator")
    named, source = split_language_prefix(given["dictionary"] or given["translator"])
    pair = named or tuple(dict.fromkeys(language for language, _ in texts))
    if len(pair) != 2 or texts[0][0] not in pair:
        raise UsageError(f"name the two languages of {source}, as in {texts[0][0]},spa={source}")
    if given["translator"]:
        return TranslationModel(source, (pair[0], pair[1]), given["prompt"])
    dictionary = Dictionary(source, read_lines(source, given["encoding"]), (pair[0], pair[1]))
    language, lines = texts[0]
    texts[0] = (language, dictionary.orient(language, lines))
    return dictionary


@click.command("synth")
@click.argument("specs", nargs=-1, required=True, metavar="LANG=FILE...")
@click.option(
    "--strategy", type=options.choice(STRATEGIES), default="random", show_default=True, help="Where snippets come from."
)
@click.option("--snippets", type=click.IntRange(0), default=2, metavar="N", help="Snippets a sentence.  [default: 2]")
@click.option(
    "--max-length", type=click.IntRange(1), default=4, metavar="N", help="Words in the longest snippet.  [default: 4]"
)
@click.option(
    "--one-word-share",
    type=click.FloatRange(0, 1),
    metavar="SHARE",
    help="Of the snippets.  [default: lengths are equally likely]",
)
@click.option("--dictionary", metavar="[LANG,LANG=]FILE", help="Word pairs, for translated.")
@click.option("--translator", metavar="[FROM,TO=]MODEL", help="A Hugging Face translation model, for translated.")
@click.option("--prompt", default="", metavar="TEXT", help="What the translator needs before each snippet.")
@click.option("--seed", type=int, default=0, metavar="N", help="The random seed.")
@click.option(
    "--to",
    "target",
    type=options.choice(["tsv", "jsonl", "conllu", "inline"]),
    help="The output's format.  [default: tsv]",
)
@options.encoding
@options.output
def command(specs: tuple[str, ...], strategy: str, target: str | None, output: str, **given: Any) -> None:
    """Write labelled code-switched text from monolingual files.

    random inserts snippets from the other files, parallel takes them from the same line of those files, and
    translated replaces snippets by their translations.

    \b
    Example:
      cslid synth --strategy random deu=examples/de.txt eng=examples/en.txt
    """
    texts = _texts(specs, given["encoding"])
    if strategy != "translated" and (given["dictionary"] or given["translator"]):
        raise UsageError("--dictionary and --translator need --strategy translated")
    if strategy != "translated" and len({language for language, _ in texts}) < 2:
        raise UsageError(f"--strategy {strategy} needs files in at least two languages")
    translator = _translator(texts, given) if strategy == "translated" else None
    settings = Settings(strategy, given["snippets"], given["max_length"], given["one_word_share"], given["seed"])
    format_name = target or format_named_by(output) or "tsv"
    write(synthesise(texts, settings, translator), lambda batch: batch, format_name, TagSet(), output)
