"""Every command and format on the same words, against plain `tag`; then convert and eval at two sizes."""

import csv

from timing import DATA, HERE, WORK, comments, heading, made, measure, row, tenfold

raw = comments("tam")
with (WORK / "table.csv").open("w", encoding="utf-8", newline="") as file:
    csv.writer(file).writerows([("id", "comment"), *enumerate(raw.read_text(encoding="utf-8").split("\n")[:-1])])
tsv, jsonl, coli, conllu = (
    made(f"tam.{to}", f"cslid tag --lang tam --to {to} {raw}") for to in ("tsv", "jsonl", "coli", "conllu")
)
half = made("half.txt", f"head -19372 {raw}")
TAG = "cslid tag --lang tam"
WAYS = {
    "tag": f"{TAG} {raw}",
    "tag, from a pipe": f"cat {raw} | {TAG}",
    "tag --jobs 1": f"{TAG} --jobs 1 {raw}",
    "tag --scores": f"{TAG} --scores {raw}",
    "tag --to jsonl": f"{TAG} --to jsonl {raw}",
    "tag --column": f"{TAG} --column comment {WORK}/table.csv",
    "tag --column --to csv": f"{TAG} --column comment --to csv {WORK}/table.csv",
    **{f"tag, {path.suffix[1:]} in and out": f"{TAG} {path}" for path in (tsv, jsonl, coli, conllu)},
    "tag, no --lang": f"cslid tag {raw}",
    "classify": f"cslid classify {raw}",
    "preprocess": f"cslid preprocess {raw}",
    "convert --to lince": f"cslid convert --to lince {tsv}",
    "convert --to jsonl": f"cslid convert --to jsonl {tsv}",
    "eval": f"cslid eval {tsv} {tsv}",
    "stats": f"cslid stats {tsv}",
    "synth": f"cslid synth tam={half} mal={half}",
    "Python API": f"python -c \"import lidcore; print(sum(1 for _ in lidcore.load('tam').tag(open('{raw}'))))\"",
}
heading("way in", "s", "against tag", "MB")
plain = measure(WAYS["tag"], repeats=5)[0]
for name, command in WAYS.items():
    seconds, memory = measure(command)
    row(name, seconds, f"{seconds / plain:.1f}x", f"{memory:.0f}")
seconds, memory = measure(f"cslid tag {tenfold(raw)}")
row(
    "tag, no --lang, ten times the text",
    seconds,
    f"{seconds / measure(f'{TAG} {tenfold(raw)}')[0]:.1f}x",
    f"{memory:.0f}",
)

heading("LinCE's training sets", "tag, s", "convert, s", "convert, MB", "eval, s", "pandas and scikit-learn, s")
for copies in (1, 10):
    gold = made(f"lince-x{copies}.conll", f"for n in $(seq {copies}); do cat {DATA}/lince/lid_*/train.conll; done")
    predicted = made(f"predicted-x{copies}.conll", f"cslid tag --lang spa {gold}")
    convert, memory = measure(f"cslid convert --lang spa --to tsv {gold}")
    commands = (f"cslid eval --confusion {gold} {predicted}", f"python {HERE}/peers/pandas_eval.py {gold} {predicted}")
    row(
        f"x{copies}",
        measure(f"cslid tag --lang spa {gold}")[0],
        convert,
        f"{memory:.0f}",
        *(measure(c)[0] for c in commands),
    )
