"""A shell can start cslid with stdin, stdout or stderr closed."""

import subprocess

import pytest

from support import CSLID, EXAMPLES


def shell(arguments, folder):
    command = f"'{CSLID}' {arguments}".replace("FILE", f"'{EXAMPLES / 'dev.tsv'}'")
    return subprocess.run(["bash", "-c", command], cwd=folder, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(("arguments", "stream"), [("convert <&-", "stdin"), ("stats FILE >&-", "stdout")])
def test_a_closed_stream_that_is_needed_gets_one_line(tmp_path, arguments, stream):
    done = shell(arguments, tmp_path)
    assert done.returncode == 1
    assert done.stderr.startswith(f"cslid: {stream}") and "closed" in done.stderr and done.stderr.count("\n") == 1


def test_closed_streams_that_are_not_needed_do_no_harm(tmp_path):
    assert shell("convert FILE -o out.tsv <&- >&- 2>&-", tmp_path).returncode == 0
    assert (tmp_path / "out.tsv").read_bytes() == (EXAMPLES / "dev.tsv").read_bytes()
