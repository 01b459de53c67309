"""Synthesis strategies and snippet lengths: train on FLORES alone, score on real code-switching."""

import os
from itertools import product
from statistics import fmean

import lidcore
from common import DATA, ROOT, WORK, cslid, each, mean_and_deviation, percent, print_table, read, remembered, train

ENCODER = os.environ.get("CSLID_ENCODER", "sentence-transformers/all-MiniLM-L6-v2")
CORPORA = {
    "Denglisch": ("deu", [DATA / "denglisch" / "Manu_corpus_collapsed.csv.gz"]),
    "Bangor Miami": ("spa", sorted((DATA / "bangor-miami").glob("*.cha.gz"))),
}
STRATEGIES = {"Denglisch": ("random", "parallel", "translated"), "Bangor Miami": ("random", "parallel")}
LENGTHS, SEEDS = (1, 4, 8), (0, 1, 2)
TRANSLATOR = ["--translator", "eng,deu=google-t5/t5-small", "--prompt", "translate English to German: "]


def text(code, strategy, length):
    path = WORK / f"synth-{code}-{strategy}-{length}.tsv"
    if not path.exists():
        files = [f"{own}={DATA}/flores200/dev/{own}_Latn.dev.gz" for own in (code, "eng")]
        more = TRANSLATOR if strategy == "translated" else []
        cslid(
            "synth", "--strategy", strategy, "--max-length", length, "--one-word-share", 0.3, *more, *files, "-o", path
        )
    return path


def accuracy(model, corpus):
    """On the words of the corpus's two languages."""
    code, paths = CORPORA[corpus]
    gold = [sentence for path in paths for sentence in read(path)]
    predicted = lidcore.load(code, model=model).tag(sentence.tokens for sentence in gold)
    return lidcore.evaluate(gold, predicted, labels=[code, "eng"], bootstrap=0).accuracy


def score(run):
    learner, corpus, strategy, length = run
    code, _ = CORPORA[corpus]
    name = f"synth-{code}-{strategy}-{length}-{learner}"
    options = ["--seed", learner, "--epochs", 8]
    if learner == "encoder":
        options = ["--recipe", "langtok", "--encoder", ENCODER, "--set", "learning_rate=2e-4"]
    return remembered(name, lambda: accuracy(train(name, text(code, strategy, length), *options), corpus))


def cells(scores, corpus, strategy, length):
    """The compact model's and the encoder's."""
    if strategy not in STRATEGIES[corpus]:
        return ["", ""]
    compact = [scores[seed, corpus, strategy, length] for seed in SEEDS]
    return [mean_and_deviation(compact), percent(scores["encoder", corpus, strategy, length])]


def plot(scores):
    from matplotlib import pyplot

    pyplot.rcParams["svg.fonttype"] = "none"
    figure, panels = pyplot.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    for panel, corpus in zip(panels, CORPORA, strict=True):
        for number, strategy in enumerate(STRATEGIES[corpus]):
            for learners, style, name in ((SEEDS, "o-", "compact"), (["encoder"], "x--", "encoder")):
                means = [100 * fmean(scores[one, corpus, strategy, length] for one in learners) for length in LENGTHS]
                panel.plot(LENGTHS, means, style, color=f"C{number}", label=f"{strategy}, {name}")
        panel.set(title=corpus, xlabel="longest snippet, in words", ylabel="accuracy, %", xticks=LENGTHS)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right", frameon=False)
    figure.savefig(ROOT / "docs" / "synthetic.svg", metadata={"Date": None})


if __name__ == "__main__":
    ways = [(corpus, strategy, length) for corpus in CORPORA for strategy in STRATEGIES[corpus] for length in LENGTHS]
    for corpus, strategy, length in ways:  # first, since runs that go at once share them
        text(CORPORA[corpus][0], strategy, length)
    runs = [(learner, *way) for learner in ("encoder", *SEEDS) for way in ways]
    scores = dict(zip(runs, each(score, runs), strict=True))
    rows = [
        [strategy, length, *(cell for corpus in CORPORA for cell in cells(scores, corpus, strategy, length))]
        for strategy, length in product(STRATEGIES["Denglisch"], LENGTHS)
    ]
    print_table(
        ["strategy", "longest", *(f"{corpus}, {kind}" for corpus in CORPORA for kind in ("compact", "encoder"))], rows
    )
    plot(scores)
