"""Synthesis strategies and snippet lengths: train on FLORES alone, score on real code-switching."""

import os
from itertools import product
from statistics import fmean

from common import DATA, ROOT, WORK, cslid, each, mean_and_deviation, percent, print_table, remembered, train
from world_scores import corpora, ours

ENCODER = os.environ.get("CSLID_ENCODER", "sentence-transformers/all-MiniLM-L6-v2")
CORPORA = {name: data for name, data in corpora().items() if name in ("Denglisch", "Bangor Miami")}
STRATEGIES, LENGTHS, SEEDS = ("random", "parallel", "translated"), (1, 4, 8), (0, 1, 2)
TRANSLATORS = {
    "deu": ["--translator", "eng,deu=google-t5/t5-small", "--prompt", "translate English to German: "],
    "spa": ["--dictionary", DATA / "dictionaries" / "en-es.dict.gz"],
}


def text(code, strategy, length):
    path = WORK / f"synth-{code}-{strategy}-{length}.tsv"
    if not path.exists():
        files = [f"{own}={DATA}/flores200/dev/{own}_Latn.dev.gz" for own in (code, "eng")]
        more = TRANSLATORS[code] if strategy == "translated" else []
        cslid(
            "synth", "--strategy", strategy, "--max-length", length, "--one-word-share", 0.3, *more, *files, "-o", path
        )
    return path


def score(run):
    learner, corpus, strategy, length = run
    languages, sentences = CORPORA[corpus]
    name = f"synth-{languages[0]}-{strategy}-{length}-{learner}"
    options = ["--seed", learner, "--epochs", 8]
    if learner == "encoder":
        options = ["--recipe", "langtok", "--encoder", ENCODER, "--set", "learning_rate=2e-4"]
    return remembered(
        name, lambda: ours(languages, sentences, train(name, text(languages[0], strategy, length), *options))
    )


def plot(scores):
    from matplotlib import pyplot

    pyplot.rcParams["svg.fonttype"] = "none"
    figure, panels = pyplot.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    for panel, corpus in zip(panels, CORPORA, strict=True):
        for number, strategy in enumerate(STRATEGIES):
            for learners, style, name in ((SEEDS, "o-", "compact"), (["encoder"], "x--", "encoder")):
                means = [100 * fmean(scores[one, corpus, strategy, length] for one in learners) for length in LENGTHS]
                panel.plot(LENGTHS, means, style, color=f"C{number}", label=f"{strategy}, {name}")
        panel.set(title=corpus, xlabel="longest snippet, in words", ylabel="accuracy, %", xticks=LENGTHS)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right", frameon=False)
    figure.savefig(ROOT / "docs" / "synthetic.svg", metadata={"Date": None})


if __name__ == "__main__":
    for code, strategy, length in product(TRANSLATORS, STRATEGIES, LENGTHS):
        text(code, strategy, length)
    runs = list(product(("encoder", *SEEDS), CORPORA, STRATEGIES, LENGTHS))
    scores = dict(zip(runs, each(score, runs), strict=True))
    rows = [
        [
            *way,
            *(
                cell
                for corpus in CORPORA
                for cell in (
                    mean_and_deviation([scores[seed, corpus, *way] for seed in SEEDS]),
                    percent(scores["encoder", corpus, *way]),
                )
            ),
        ]
        for way in product(STRATEGIES, LENGTHS)
    ]
    print_table(
        ["strategy", "longest", *(f"{corpus}, {kind}" for corpus in CORPORA for kind in ("compact", "encoder"))], rows
    )
    plot(scores)
