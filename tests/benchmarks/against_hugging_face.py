"""Fine-tuning and tagging on a CPU, beside transformers' Trainer and pipeline. Run xlmr.py first."""

import json
import shutil

from timing import DATA, HERE, WORK, heading, made, measure, row

ENCODERS = ["sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "sentence-transformers/all-MiniLM-L6-v2"]
PEER = f"python {HERE}/peers/hugging_face.py"
PAIRS = {"spa": "spaeng", "hin": "hineng", "nep": "nepeng", "msa-ea": "msaea"}


def posts(name, codes, split, condition):
    files = (f"cslid convert --lang {code} --to tsv {DATA}/lince/lid_{PAIRS[code]}/{split}.conll" for code in codes)
    return made(name, f"""({"; ".join(files)}) | awk 'BEGIN {{RS=""; ORS="\\n\\n"}} {condition}'""")


def tagging(command, gold):
    (WORK / "report.json").unlink(missing_ok=True)
    seconds = measure(f"{command} {gold} > {WORK}/predicted.tsv", repeats=1)[0]
    report = made("report.json", f"cslid eval --json {gold} {WORK}/predicted.tsv")
    return seconds, 100 * json.loads(report.read_bytes())["weighted_f1"]


def compare(job, encoder, theirs, ours):
    row(job, encoder.rpartition("/")[2], *theirs, *ours, f"{theirs[0] / ours[0]:.1f}x")


heading("job", "encoder", "usual script, s", "its F1", "cslid, s", "its F1", "speed-up")
model, sample = WORK.parent / "xlmr", posts("lince-half.tsv", PAIRS, "dev", "NR % 2 == 0")
ours = f"CSLID_PRECISION=int8 cslid tag --model {model}"
compare("tagging", "XLM-R", tagging(f"{PEER} tag {model}", sample), tagging(ours, sample))
training, dev = posts("hin-600.tsv", ["hin"], "train", "NR <= 600"), posts("hin-dev.tsv", ["hin"], "dev", "1")
for encoder in ENCODERS:
    results = []
    for command in (f"{PEER} train {encoder} {training}", f"cslid train {training} --encoder {encoder} -o"):
        shutil.rmtree(WORK / "trained", ignore_errors=True)
        seconds = measure(f"{command} {WORK}/trained", repeats=1)[0]
        results.append((seconds, tagging(f"cslid tag --model {WORK}/trained", dev)[1]))
    compare("training", encoder, *results)
