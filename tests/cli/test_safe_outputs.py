"""No command destroys what it was not asked to replace, or lets its input steer a terminal."""

import os
import pty
import subprocess

import pytest

from support import CSLID, EXAMPLES, refusal, written

LABELLED = "semma\ttam\nmovie\teng\n"


@pytest.mark.parametrize(
    "command",
    [
        "tag --lang tam own.tsv -o own.tsv",
        "tag --lang tam --like own.tsv other.tsv -o ./own.tsv",
        "classify own.tsv -o symbolic.svg",
        "convert other.tsv own.tsv -o hard.tsv",
        "convert --map own.tsv other.tsv -o own.tsv",
        "eval own.tsv other.tsv -o own.tsv",
        "eval other.tsv other.tsv --train own.tsv --plot symbolic.svg",
        "stats own.tsv -o own.tsv",
        "preprocess own.tsv -o own.tsv",
        "preprocess --split 80,20 own.tsv -o .",
        "synth deu=own.tsv eng=other.tsv -o own.tsv",
        "stats -o own.tsv < own.tsv",
        "convert own.tsv >> own.tsv",
    ],
)
def test_an_input_is_never_written_over(tmp_path, command):
    own = written(tmp_path / "own.tsv", LABELLED)
    written(tmp_path / "other.tsv", LABELLED)
    (tmp_path / "symbolic.svg").symlink_to(own)
    for name in ("hard.tsv", "train.tsv"):
        (tmp_path / name).hardlink_to(own)
    done = subprocess.run(f"{CSLID} {command}", shell=True, cwd=tmp_path, capture_output=True, text=True, input="")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "is an input" in done.stderr
    assert own.read_text() == LABELLED


def test_two_outputs_need_two_names(tmp_path):
    gold, both = EXAMPLES / "dev.tsv", tmp_path / "m.svg"
    assert "same file" in refusal("eval", gold, gold, "--plot", both, "-o", both, status=2)


def test_stdout_by_name_adds_to_a_log(tmp_path):
    log = written(tmp_path / "log", "before\n")
    subprocess.run(f"echo semma | {CSLID} preprocess --to text -o /dev/stdout >> {log}", shell=True, check=True)
    assert log.read_text() == "before\nsemma\n"


@pytest.mark.parametrize(
    "command",
    [
        "stats own.tsv",
        "stats --json own.tsv",
        "stats --per-line own.tsv",
        "stats --to markdown own.tsv",
        "eval --errors 2 --confusion --to latex own.tsv other.tsv",
        "eval --errors 2 --confusion own.tsv other.tsv \x1b[2J.tsv",
        "preprocess own.tsv",
    ],
)
def test_control_characters_are_shown_on_a_terminal(tmp_path, command):
    written(tmp_path / "own.tsv", "a\x1b[2J\tx\x1b]0;T\x07\x9b2J\n" + LABELLED * 4)
    for name in ("other.tsv", "\x1b[2J.tsv"):
        written(tmp_path / name, "a\x1b[2J\teng\n" + LABELLED * 4)
    screen, terminal = pty.openpty()
    with subprocess.Popen([CSLID, *command.split()], cwd=tmp_path, stdout=terminal, stderr=terminal) as process:
        os.close(terminal)
        shown = b"".join(iter(lambda: read_or_end(screen), b"")).decode()
    os.close(screen)
    assert process.returncode == 0 and "2J" in shown
    assert not any(code in shown for code in ("\x1b[2J", "\x1b]", "\x07", "\x9b"))


def read_or_end(screen):
    try:
        return os.read(screen, 4096)
    except OSError:  # how Linux says that the other end has closed
        return b""
