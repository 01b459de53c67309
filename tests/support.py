"""What the tests share: paths, and running the installed command."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from lidcore.formats import ReadOptions, join_batches, open_source
from lidcore.text.lexicon import tokenized

ROOT = Path(__file__).parent.parent
INPUTS = ROOT / "tests" / "inputs"
EXAMPLES = ROOT / "examples"
DATA = Path(os.environ.get("CSLID_DATA", ROOT.parent / "shared" / "data"))
CSLID = str(Path(sys.executable).with_name("cslid"))

needs_corpora = pytest.mark.skipif(not DATA.is_dir(), reason="the corpora are absent; set CSLID_DATA")


def run(*arguments, stdin=b"", **options):
    """Run the installed command. Output is decoded without newline translation."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    done = subprocess.run([CSLID, *map(str, arguments)], input=data, capture_output=True, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def output(*arguments, **options):
    """The stdout of a run that must succeed."""
    done = run(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(*arguments, status=1, **options):
    """The one line on stderr of a run that must be refused."""
    done = run(*arguments, **options)
    assert done.returncode == status, done.stderr
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr


def records(text):
    return [json.loads(line) for line in text.split("\n")[:-1]]


def column(tsv, number):
    return [line.split("\t")[number] for line in tsv.split("\n") if line]


def written(path, text):
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def read(path, **options):
    return join_batches(map(tokenized, open_source(path, ReadOptions(**options))))
