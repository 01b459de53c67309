"""Fine-tuning and tagging on a CPU, beside transformers' Trainer and pipeline. Usage: this.py [TAGGING_MODEL]"""

import json
import shutil
import sys

from timing import DATA, HERE, WORK, heading, made, measure, row

ENCODER, PEER = "sentence-transformers/all-MiniLM-L6-v2", f"python {HERE}/peers/hugging_face.py"
CONVERT = f"cslid convert --lang hin --to tsv {DATA}/lince/lid_hineng"
training = made("hin-train.tsv", f'{CONVERT}/train.conll | awk \'BEGIN {{RS=""; ORS="\\n\\n"}} NR <= 1000\'')
dev = made("hin-dev.tsv", f"{CONVERT}/dev.conll")


def weighted_f1(command):
    (WORK / "report.json").unlink(missing_ok=True)
    seconds = measure(f"{command} > {WORK}/predicted.tsv", repeats=1)[0]
    report = made("report.json", f"cslid eval --json {dev} {WORK}/predicted.tsv")
    return seconds, 100 * json.loads(report.read_bytes())["weighted_f1"]


heading("job", "usual script, s", "its F1", "cslid, s", "its F1", "speed-up")
if len(sys.argv) == 1:
    shutil.rmtree(WORK / "ours", ignore_errors=True)
    theirs = measure(f"{PEER} train {ENCODER} {training} {WORK}/theirs", repeats=1)[0]
    ours = measure(f"cslid train {training} --encoder {ENCODER} -o {WORK}/ours", repeats=1)[0]
    scores = [weighted_f1(f"cslid tag --model {WORK}/{name} {dev}")[1] for name in ("theirs", "ours")]
    row("training", theirs, scores[0], ours, scores[1], f"{theirs / ours:.1f}x")
model = sys.argv[1] if len(sys.argv) > 1 else WORK / "ours"
theirs, ours = weighted_f1(f"{PEER} tag {model} {dev}"), weighted_f1(f"cslid tag --model {model} {dev}")
row("tagging", *theirs, *ours, f"{theirs[0] / ours[0]:.1f}x")
