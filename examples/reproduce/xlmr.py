"""One XLM-R for LinCE's four pairs: pooled dev scores, and the test sets' submission files."""

from common import (
    LINCE,
    evaluate,
    percent,
    pooled_on_lince,
    print_table,
    processor_time,
    remembered,
    settings,
    split_file,
    splits,
    tagged,
    train,
)


def scores(code):
    start = processor_time()
    report = evaluate(split_file(code, "dev"), model, code)
    speed = report.support / (processor_time() - start)
    return {"weighted_f1": report.weighted_f1, "macro_f1": report.macro_f1, "speed": speed}


data = [*splits(LINCE, "train"), "--recipe", "xlmr-lince"]
second_pass = settings(oversample=2, learning_rate=6e-5, seed=1)
model = train("xlmr", *data, "--init", train("xlmr-first", *data), *second_pass)
remembered("xlmr", lambda: {code: scores(code) for code in LINCE})  # for baselines.py
pooled = pooled_on_lince(model)
by_label = {label: percent(row["f1"]) for label, row in pooled.labels.items()}
print_table(["pooled weighted F1", *by_label], [[percent(pooled.weighted_f1), *by_label.values()]])
for code in LINCE:
    print(code, tagged(split_file(code, "test"), "--model", model, "--lang", code, "--to", "lince-submission"))
