"""Rebuild the bundled model `world`. A first model sorts the words of mixed text by language for the second."""

import shutil
import tomllib
from collections import Counter
from copy import deepcopy
from functools import cache

from common import BUNDLED, DATA, DRAVIDIAN, HERE, WORK, settings, train
from lidcore.languages import stand_in_code
from lidcore.models.folder import write_manifest
from lidcore.models.manifest import read_manifest
from lidcore.text.letters import Letters
from lidcore.text.scripts import SCRIPTS
from world_labelled import WRITTEN_NAMES, labelled_files, labelled_sentences, written_sentences
from world_mixed import mixed_words
from world_names import drop_names, name_counts
from world_priors import prior_rows
from world_text import raw_lines
from world_words import (
    add_mixed_text,
    add_unaccented,
    fixed_counts,
    pool_hindi_and_urdu,
    rows,
    shared_words,
)

SCORED_PAIRS = ("ara-eng", "ara-fra", "ben-eng", "guj-eng", "mar-eng", "hin-eng", "urd-eng", "sin-eng")
SCORED_PAIRS += ("gle-eng", "grn-spa", "ind-eng", "tur-deu", "cym-spa")
shared_counts, shared_names = cache(fixed_counts), cache(name_counts)


def tables(name, sorter=None):
    """The options that give a run its word counts and priors. `sorter` is the model that sorts mixed text."""
    counts_file, priors_file = WORK / f"{name}-counts.tsv", WORK / "world-priors.tsv"
    if not counts_file.exists():
        counts = deepcopy(shared_counts())
        add_mixed_text(counts, sorter)
        pool_hindi_and_urdu(counts)
        drop_names(counts, shared_names())
        add_unaccented(counts)
        unowned = shared_names() | {"other": shared_words(counts), "mixed": mixed_words(labelled_sentences(), counts)}
        names = (f"{word}\t{label}\t{n:.3g}\n" for label, own in unowned.items() for word, n in own.items())
        priors_file.write_text("".join(prior_rows(counts)))
        counts_file.write_text("".join([*rows(counts), *names]), encoding="utf-8")
    return ["--recipe", "world", *settings(word_counts=str(counts_file), priors=str(priors_file))]


def world():
    first = train("world-first", *labelled_files(), *tables("world-first"), "--epochs", 1)
    return train("world", *labelled_files(), *tables("world", first))


def without_languages(codes):
    """A model whose switching never saw these languages. Of their labelled words, it lists the made-up ones."""
    counts_file, kept = WORK / "world-part-counts.tsv", settings(spelling_from=str(world()))
    if not counts_file.exists():
        sentences = written_sentences(name for name in WRITTEN_NAMES if name[:3] in codes)
        words = Counter(pair for own in sentences for pair in zip(own.tokens, own.labels, strict=True))
        added = "".join(f"{word}\t{label}\t{3 * count}\n" for (word, label), count in words.items())
        counts_file.write_bytes((WORK / "world-counts.tsv").read_bytes() + added.encode())
    return train("world-part", *labelled_files(without=codes), *tables("world-part"), *kept)


def measured(languages):
    """By script, the languages that world_scores.py or a specialist's dev set has real text of."""
    in_latin = {code for pair in SCORED_PAIRS for code in pair.split("-")} | {*DRAVIDIAN, "nep"}
    found = {(code, "Latn") for code in in_latin} | {("arz", "Arab")}
    for path in DATA.glob("lines/*.tsv"):
        texts, codes = zip(*(line.split("\t") for line in raw_lines(path)), strict=True)
        scripts = (SCRIPTS[script].replace("Kana", "Hani") for script in Letters.of(texts).scripts()[0])
        seen = Counter(zip(map(stand_in_code, codes), scripts, strict=True))
        found |= {variety for variety, lines in seen.items() if lines >= 40}
    return {script: own for script, codes in languages.items() if (own := [c for c in codes if (c, script) in found])}


def bundle(model):
    folder = BUNDLED / "world"
    shutil.rmtree(folder, ignore_errors=True)
    manifest = read_manifest(shutil.copytree(model, folder))
    recipe = manifest.about["recipe"] | {"word_counts": "world-counts.tsv", "priors": "world-priors.tsv"}
    card = tomllib.loads((HERE / "cards" / "world.toml").read_text(encoding="utf-8"))
    manifest.about = {"name": "world", "recipe": recipe | {"spelling_from": ""}} | card
    manifest.about["measured"] = measured(manifest.settings["languages"])
    write_manifest(folder, manifest)


if __name__ == "__main__":
    bundle(world())
