"""The results table: every classical recipe and the compact model, each trained on one set at a time."""

import time
from itertools import product
from statistics import fmean

import lidcore
from common import (
    DATA,
    DRAVIDIAN,
    LINCE,
    ROOT,
    WORK,
    cslid,
    each,
    evaluate,
    percent,
    print_table,
    processor_time,
    read,
    remembered,
    split_file,
    train,
)

RECIPES = ("textcat", "hmm", "count-svm", "tfidf-svm", "tfidf-fasttext", "tfidf-extratrees", "feature-crf", "compact")
SETS = (*DRAVIDIAN, *LINCE, "kanglish")


def files(name):
    """A set's training file, dev file and --lang."""
    if name != "kanglish":
        return split_file(name, "train"), split_file(name, "dev"), name
    if not (WORK / name).exists():
        cslid(
            "preprocess", "--split", "80,10,10", "--to", "coli", DATA / "coli-kanglish" / "train.csv", "-o", WORK / name
        )
    return WORK / name / "train.csv", WORK / name / "test.csv", "kan"


def assessed(model, name):
    """Dev scores, and the speed of a loaded model that has seen none of the words."""
    _, dev, lang = files(name)
    report = evaluate(dev, model, lang)
    tagger, sentences = lidcore.load(lang, model=model), [sentence.tokens for sentence in read(dev, lang)]
    tagger("warm, up")
    start = time.process_time()
    words = sum(len(sentence.labels) for sentence in tagger.tag(sentences))
    speed = words / (time.process_time() - start)
    return {"weighted_f1": report.weighted_f1, "macro_f1": report.macro_f1, "speed": speed}


def result(run):
    recipe, name = run

    def measure():
        training, _, lang = files(name)
        start = processor_time()
        model = train(f"{recipe}-on-{name}", training, "--lang", lang, "--recipe", recipe)
        return {"seconds": processor_time() - start} | assessed(model, name)

    return remembered(f"{recipe}-on-{name}", measure)


def plot(results):
    from matplotlib import pyplot

    pyplot.rcParams["svg.fonttype"] = "none"
    figure, panels = pyplot.subplots(1, 2, figsize=(10, 4), sharex=True, layout="constrained")
    for panel, (title, names) in zip(
        panels, {"Five Dravidian sets": DRAVIDIAN, "LinCE's four pairs": LINCE}.items(), strict=True
    ):
        for number, (system, own) in enumerate(results.items()):
            if all(name in own for name in names):
                speed, score = (fmean(own[name][key] for name in names) for key in ("speed", "weighted_f1"))
                panel.plot(speed, 100 * score, "oDs^"[number % 4], color=f"C{number}", label=system)
        panel.set(title=title, xscale="log", xlabel="words a second on one core", ylabel="mean weighted F1")
        panel.grid(alpha=0.3)
    figure.legend(*panels[1].get_legend_handles_labels(), loc="outside right", frameon=False)
    figure.savefig(ROOT / "docs" / "accuracy-and-speed.svg", metadata={"Date": None})


def cells(system, own):
    scores = (f"{percent(own[n]['weighted_f1'])} / {100 * own[n]['macro_f1']:.1f}" if n in own else "" for n in SETS)
    seconds = sum(row.get("seconds", 0) for row in own.values())
    return [
        system,
        *scores,
        f"{seconds:.0f}" if seconds else "",
        f"{float(format(fmean(row['speed'] for row in own.values()), '.2g')):,.0f}",
    ]


if __name__ == "__main__":
    measured = iter(each(result, product(RECIPES, SETS)))
    results = {recipe: {name: next(measured) for name in SETS} for recipe in RECIPES}
    results["bundled"] = {name: assessed("dravidian" if name in DRAVIDIAN else "lince", name) for name in SETS[:-1]}
    if (WORK / "results" / "xlmr.json").exists():  # from xlmr.py
        results["xlmr-lince"] = remembered("xlmr", None)
    print_table(["recipe", *SETS, "training, s", "words/s"], (cells(*entry) for entry in results.items()))
    plot(results)
