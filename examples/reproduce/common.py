"""What the reproduction scripts share: where the corpora are, and running cslid."""

import json
import os
import re
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import fmean, stdev
from zlib import crc32

import lidcore

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DATA = Path(os.environ.get("CSLID_DATA", ROOT.parent / "shared" / "data"))
WORK = Path(os.environ.get("CSLID_WORK", ROOT / "build" / "reproduce"))
BUNDLED = ROOT / "lidcore" / "bundled"
TABLE_NUMBERS = count(1)
WORK.mkdir(parents=True, exist_ok=True)

DRAVIDIAN = {code: DATA / "dravidian" / code for code in ("tam", "mal", "kan", "tcy", "tel")}
TOPICS = ("tam", "mal", "tel")  # the languages that have comments off the subject of films
LINCE = {
    code: DATA / "lince" / f"lid_{folder}"
    for code, folder in {"spa": "spaeng", "hin": "hineng", "nep": "nepeng", "msa-ea": "msaea"}.items()
}


NO_LABEL = "_"  # of a word that is neither learnt nor scored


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


def about(model):
    """What a model's folder records of its training."""
    return json.loads((model / "cslid.json").read_bytes())["about"]


def tagged(gold, *options):
    """The path of `cslid tag`'s answers for a file, in that file's own format and labels."""
    path = WORK / f"tagged-{crc32(repr((gold, options)).encode()):08x}{Path(gold).suffix}"
    cslid("tag", "--jobs", 1, *options, gold, "-o", path)
    return path


def evaluate(gold, model, lang, labels=()):
    """A model's scores on a file."""
    return lidcore.evaluate(gold, tagged(gold, "--model", model, "--lang", lang), lang=lang, labels=labels, bootstrap=0)


def pooled_on_lince(model):
    """A model's scores on LinCE's four dev sets as one, in LinCE's labels."""
    files = {"gold": [split_file(code, "dev") for code in LINCE]}
    files["predicted"] = [tagged(split_file(code, "dev"), "--model", model, "--lang", code) for code in LINCE]
    for name, paths in files.items():
        (WORK / f"pooled-{name}.conll").write_bytes(b"\n\n".join(path.read_bytes() for path in paths))
    return lidcore.evaluate(WORK / "pooled-gold.conll", WORK / "pooled-predicted.conll", bootstrap=0)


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
    return list(lidcore.read(path, lang=lang, **options))


def write(name, sentences, to="tsv"):
    """The path of a file of these sentences in the work folder."""
    lidcore.write(sentences, WORK / name, format=to)
    return WORK / name


def sentence_of(tokens, labels=None):
    return lidcore.Sentence(list(tokens), list(labels or [NO_LABEL] * len(tokens)), " ".join(tokens))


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
