"""Rebuild the bundled model `world`. A first model sorts the words of mixed text by language for the second."""

import shutil
import tomllib
from collections import Counter
from copy import deepcopy
from functools import cache

import lidcore
from added import WRITTEN, written
from common import BUNDLED, DATA, DRAVIDIAN, HERE, WORK, sentence_of, settings, split_file, train
from lidcore.labels import label_by_form
from lidcore.languages import stand_in_code
from lidcore.models.folder import write_manifest
from lidcore.models.manifest import read_manifest
from lidcore.text.letters import Letters
from lidcore.text.scripts import SCRIPTS
from lidcore.text.tokenizer import tokenize
from stand_off import stand_off
from world_mixed import mixed_words
from world_names import drop_names, name_counts
from world_priors import prior_rows
from world_scores import PAIRS as SCORED_PAIRS
from world_text import everyday_text, is_held_out, raw_lines, set_aside
from world_words import (
    add_mixed_text,
    add_unaccented,
    fixed_counts,
    pool_hindi_and_urdu,
    rows,
    shared_words,
)

PAIRS = {path.parent.name: path for path in sorted(DATA.glob("pairs/*/train.tsv"))}
LINCE = ("spa", "hin", "nep", "msa-ea")


def lince_file(code):
    """LinCE's training set in cslid's labels. Its Nepali set calls Hindi words symbols, so they are left unlabelled."""
    path = WORK / f"world-lince-{code}.tsv"
    if not path.exists():
        sentences = list(lidcore.read(split_file(code, "train"), lang=code))
        for sentence in sentences:
            words = zip(sentence.tokens, sentence.labels, strict=True)
            sentence.labels = ["_" if label == "sym" and word.isalpha() else label for word, label in words]
        lidcore.write(sentences, path, format="tsv")
    return path


def written_file():
    """All the model-written comments, as one file of many pairs."""
    path = WORK / "world-written.tsv"
    if not path.exists():
        names = [file.stem for file in sorted(WRITTEN.glob("*.txt")) if file.stem != "cantonese"]
        sentences = [(name, sentence) for name in names for sentence in written(name)]
        for name, sentence in sentences:
            sentence.labels = [name[:3] if label == name else label for label in sentence.labels]
        lidcore.write([sentence for _, sentence in sentences], path, format="tsv")
    return path


def relabelled_file(code):
    """Comments of raw/ that have model-labelled stand-off labels."""
    path = WORK / f"world-raw-{code}.tsv"
    if not path.exists():
        comments = lidcore.read(DATA / "raw" / f"{code}.txt.gz", format="text")
        sentences = (sentence for sentence in stand_off(f"{code}-raw", comments) if not is_held_out(sentence.text))
        lidcore.write(sentences, path, format="tsv")
    return path


def plain_file():
    """Everyday sentences in one language each, so that switching also sees lines that borrow nothing."""
    path = WORK / "world-plain.tsv"
    if not path.exists():
        lines = ((code, tokenize(line)) for code, text in everyday_text().items() for line in set_aside(text))
        sentences = (sentence_of(words, [label_by_form(word) or code for word in words]) for code, words in lines)
        lidcore.write(sentences, path, format="tsv")
    return path


def labelled_files(without=None):
    """`LANG=FILE` for each training set, bar that of one pair."""
    files = [f"{pair.replace('-', ',')}={path}" for pair, path in PAIRS.items() if pair != without]
    files += [f"{code}={split_file(code, 'train')}" for code in DRAVIDIAN]
    files += [f"{code}={relabelled_file(code)}" for code in ("sin", "urd")]
    return [*files, *(f"{code}={lince_file(code)}" for code in LINCE), written_file(), plain_file()]


def labelled_sentences():
    for spec in labelled_files():
        yield from lidcore.read(str(spec).rpartition("=")[2])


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


def without_pair(pair):
    """The same model, but its word lists and its networks never saw the pair's labels."""
    kept = settings(spelling_from=str(world()))
    return train(f"world-without-{pair}", *labelled_files(without=pair), *tables("world"), *kept)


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
