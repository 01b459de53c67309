"""`tag`, `convert` and `eval` on LinCE's training sets and on ten copies, with `eval` beside pandas."""

from timing import DATA, HERE, heading, made, measure, row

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
