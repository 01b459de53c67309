import gzip
import json
import os
import signal
import subprocess
import sys
import time

from support import EXAMPLES, column, output

LINES = ["indha padam romba super bro", "best trailer of the year", "semma mass\nvera level acting"]


def test_datasets_can_send_a_tagger_to_its_workers(tmp_path):
    command = [sys.executable, EXAMPLES / "with_datasets.py", EXAMPLES / "comments.txt"]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | {"HF_HOME": str(tmp_path)}, check=True
    )
    assert done.stdout.split() == column(output("tag", "--lang", "tam", EXAMPLES / "comments.txt"), 1)


def test_datatrove_loses_and_doubles_nothing_after_a_killed_run(tmp_path):
    (tmp_path / "in").mkdir()
    for shard in range(4):
        rows = ({"id": f"{shard}-{number}", "text": LINES[number % 3]} for number in range(15_000))
        (tmp_path / "in" / f"{shard}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    command = [sys.executable, EXAMPLES / "with_datatrove.py", tmp_path / "in", tmp_path / "out"]
    kept, finished = tmp_path / "out" / "kept", tmp_path / "out" / "logs" / "completions"
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True) as process:
        while len(list(kept.glob("*"))) < 3 and process.poll() is None:
            time.sleep(0.005)
        os.killpg(process.pid, signal.SIGKILL)
    assert 0 < len(list(finished.glob("*"))) < 4
    subprocess.run(command, capture_output=True, check=True)
    documents = [
        json.loads(line) for path in kept.iterdir() for line in gzip.decompress(path.read_bytes()).splitlines()
    ]
    expected = [f"{shard}-{number}" for shard in range(4) for number in range(15_000) if number % 3 != 1]
    assert sorted(document["id"] for document in documents) == sorted(expected)
    found = next(document for document in documents if document["id"] == "0-0")["metadata"]["cslid"]
    assert (found["languages"], found["language_words"], found["cmi"]) == (["tam", "eng"], [3, 2], 40)
