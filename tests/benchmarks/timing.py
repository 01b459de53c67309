"""What the benchmarks share: inputs of two sizes, and timing whole processes side by side."""

import gzip
import os
import random
import string
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DATA = Path(os.environ.get("CSLID_DATA", ROOT.parent / "shared" / "data"))
WORK = Path(os.environ.get("CSLID_WORK", ROOT / "build")) / "benchmarks"
WORK.mkdir(parents=True, exist_ok=True)
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def made(name, command):
    """A file in the work folder, from a shell command's output."""
    if not (WORK / name).exists():
        (WORK / name).write_bytes(
            subprocess.run(command, shell=True, check=True, capture_output=True, env=ENVIRONMENT).stdout
        )
    return WORK / name


def comments(code):
    (WORK / f"{code}.txt").write_bytes(gzip.decompress((DATA / "raw" / f"{code}.txt.gz").read_bytes()))
    return WORK / f"{code}.txt"


def tenfold(path):
    """The text and nine copies, with each line's words shuffled and a letter replaced in a tenth of them."""
    rng, larger = random.Random(0), path.with_stem(f"{path.stem}-x10")

    def misspelt(word):
        at = rng.randrange(len(word))
        return word[:at] + rng.choice(string.ascii_lowercase) + word[at + 1 :]

    if not larger.exists():
        lines = path.read_text(encoding="utf-8").split("\n")[:-1]
        for words in [line.split() for line in lines] * 9:
            lines.append(" ".join(misspelt(w) if rng.random() < 0.1 else w for w in rng.sample(words, len(words))))
        larger.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return larger


def measure(command, repeats=3):
    """The best wall time in seconds, and the peak memory of the largest process in MB."""
    results = []
    for _ in range(repeats):
        # A small parent of its own, since a child's peak counts the memory of the process that forked it
        watcher = [sys.executable, "-S", HERE / "peak_memory.py", command]
        done = subprocess.run(watcher, check=True, env=ENVIRONMENT, stdout=subprocess.PIPE)
        results.append(tuple(map(float, done.stdout.split())))
        if results[-1][0] > 8:
            break
    return min(results)


def row(*cells):
    print(
        "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )


def heading(*names):
    print()
    row(*names)
    row(*["---"] * len(names))


def mix(skipped=0):
    """2,500 lines of each language of Common Voice and AfriSenti, shuffled."""
    path = WORK / f"mix{f'-after-{skipped}' if skipped else ''}.txt"
    if not path.exists():
        files = sorted([*DATA.glob("informal/commonvoice/*.gz"), *DATA.glob("informal/afrisenti/*.gz")])
        lines = [
            line for file in files for line in gzip.decompress(file.read_bytes()).split(b"\n")[:-1][skipped:][:2500]
        ]
        random.Random(0).shuffle(lines)
        path.write_bytes(b"\n".join(lines) + b"\n")
    return path
