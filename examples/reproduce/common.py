"""What the reproduction scripts share: where the corpora are, and running cslid."""

import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import fmean, stdev

import lidcore
from lidcore.formats import ReadOptions, join_batches, make_writer, open_source
from lidcore.languages import parse_languages
from lidcore.models.folder import write_manifest
from lidcore.models.manifest import read_manifest
from lidcore.sentence import Sentence, WordBatch
from lidcore.text.lexicon import tokenized
from lidcore.training.data import load_dataset
from lidcore.training.validation import dev_scores, mean_f1

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DATA = Path(os.environ.get("CSLID_DATA", ROOT.parent / "shared" / "data"))
WORK = Path(os.environ.get("CSLID_WORK", ROOT / "build" / "reproduce"))
BUNDLED = ROOT / "lidcore" / "bundled"
TABLE_NUMBERS = count(1)
WORK.mkdir(parents=True, exist_ok=True)

DRAVIDIAN = {code: DATA / "dravidian" / code for code in ("tam", "mal", "kan", "tcy", "tel")}
LINCE = {
    code: DATA / "lince" / f"lid_{folder}"
    for code, folder in {"spa": "spaeng", "hin": "hineng", "nep": "nepeng", "msa-ea": "msaea"}.items()
}


# Code point ranges
LATIN = [[0x41, 0x5A], [0x61, 0x7A]]
ARABIC, DEVANAGARI, DRAVIDIAN_SCRIPTS = [[0x620, 0x6FF]], [[0x904, 0x961]], [[0xB80, 0xD7F]]
OTHER_SCRIPTS = [[0x386, 0x5FF], [0x980, 0xB7F], [0xD80, 0x17FF], [0x3041, 0xD7A3]]
EAST_ASIAN = [[0xE01, 0xEDF], [0x3041, 0xD7A3]]  # one word here may be a whole phrase
BAN = 64


def split_file(code, split):
    return DRAVIDIAN[code] / f"{split}.tsv" if code in DRAVIDIAN else LINCE[code] / f"{split}.conll"


def splits(codes, split):
    return [f"{code}={split_file(code, split)}" for code in codes]


def repeated(flag, values):
    return [part for value in values for part in (flag, value)]


def settings(**values):
    return repeated("--set", (f"{key}={json.dumps(value)}" for key, value in values.items()))


def cslid(*arguments, stdin=None):
    command = [sys.executable, "-m", "cslid", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)}\n{done.stderr[-3000:]}")
    return done.stdout


def train(name, *arguments):
    """A model in the work folder. One that is already there is kept, so a script can be run again."""
    if not (WORK / name).exists():
        cslid("train", *arguments, "-o", WORK / name, "--resume")
    return WORK / name


def bundle(name, model, scripts, dev=()):
    """Put a model into the package with its card. `scripts` has ranges, their labels, and what other labels cost."""
    shutil.rmtree(BUNDLED / name, ignore_errors=True)
    shutil.copytree(model, BUNDLED / name)
    manifest = read_manifest(BUNDLED / name)
    manifest.settings["scripts"] = [{"ranges": ranges, "labels": own, "cost": cost} for ranges, own, cost in scripts]
    manifest.tagset = None  # a bundled model answers in cslid's labels
    manifest.about |= {"name": name} | tomllib.loads((HERE / "cards" / f"{name}.toml").read_text(encoding="utf-8"))
    write_manifest(BUNDLED / name, manifest)
    if dev:
        manifest.about["scores"] = dev_scores(
            lidcore.load, [load_dataset(spec, ReadOptions()) for spec in splits(dev, "dev")]
        )
        write_manifest(BUNDLED / name, manifest)


def best_of(models):
    """The model with the highest mean weighted F1 on its dev sets."""
    return max(models, key=lambda model: mean_f1(read_manifest(model).about["scores"]))


def evaluate(gold, *tag_options, eval_options=()):
    predicted = cslid("tag", "--jobs", 1, *tag_options, gold)
    return json.loads(cslid("eval", "--json", *eval_options, gold, "-", stdin=predicted))


def processor_time():
    """Of the commands run so far, summed over cores."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def remembered(name, measure):
    """A result, measured once and then kept in the work folder."""
    path = WORK / "results" / f"{name}.json"
    if not path.exists():
        result = measure()
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(result))
    return json.loads(path.read_text())


def mean_and_deviation(shares):
    return f"{percent(fmean(shares))} ± {percent(stdev(shares))}"


def each(function, items):
    """`map`, with CSLID_RUNS calls going at once."""
    with ThreadPoolExecutor(int(os.environ.get("CSLID_RUNS", "1"))) as pool:
        return list(pool.map(function, items))


def read(path, lang=None, **options):
    source = open_source(path, ReadOptions(languages=parse_languages(lang), **options))
    return list(join_batches(map(tokenized, source)).sentences())


def write(name, sentences, to="tsv"):
    (WORK / name).write_text(make_writer(to).render(WordBatch.of(sentences)), encoding="utf-8")
    return WORK / name


def write_word_list(name, words_by_label):
    rows = [Sentence([word], [label], word) for label, words in words_by_label.items() for word in words]
    return write(name, rows)


def letters(sentence):
    """What a sentence shares with its near-duplicates."""
    return "".join(filter(str.isalpha, "".join(w for w in sentence.tokens if w[0] != "@").lower()))


def unseen_in(held_out, sentences):
    """The sentences that neither repeat a held-out one nor share eight words in a row with one."""

    def runs(sentence):
        words = [word.lower() for word in sentence.tokens if word[0].isalpha()]
        return {letters(sentence), *(" ".join(words[at : at + 8]) for at in range(len(words) - 7))}

    taken = set().union(*map(runs, held_out))
    return [sentence for sentence in sentences if taken.isdisjoint(runs(sentence))]


def percent(share):
    return f"{100 * share:.2f}"


def print_table(names, rows):
    """Print a table. In a run with no arguments, also put it under its mark in docs/: `<!-- script.py 1 -->`."""
    text = "".join(f"| {' | '.join(map(str, row))} |\n" for row in (names, ["---"] * len(names), *rows))
    print(text, flush=True)
    mark = f"<!-- {Path(sys.argv[0]).name} {next(TABLE_NUMBERS)} -->\n\n"
    for page in (ROOT / "docs").glob("*.md") if len(sys.argv) == 1 else ():
        before, found, after = page.read_text(encoding="utf-8").partition(mark)
        if found:
            page.write_text(before + mark + text + re.sub(r"\A(\|.*\n)*", "", after), encoding="utf-8")
