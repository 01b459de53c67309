"""How well the bundled models find each word's language, with and without --lang. Usage: world_scores.py [MODEL]"""

import sys
from collections import Counter
from functools import cache
from statistics import fmean

import lidcore
from common import DATA, percent, print_table
from lidcore.languages import covers, parse_languages

PAIRS = ("ara-eng", "ara-fra", "ben-eng", "guj-eng", "mar-eng", "hin-eng", "urd-eng", "sin-eng")
PAIRS += ("gle-eng", "grn-spa", "ind-eng", "tur-deu", "cym-spa")
DENGLISCH = DATA / "denglisch" / "Manu_corpus_collapsed.csv.gz"
# Languages that a line cannot be expected to tell apart
AS_ONE = {"bos": "hrv", "srp": "hrv", "zsm": "ind"}


@cache
def gold(pair):
    path = DATA / "pairs" / pair / "dev.tsv"
    return list(lidcore.read(path if path.exists() else DATA / "topics" / f"{pair[:3]}.tsv"))


def outcomes(sentences, tagger, **options):
    """Each word's gold label, label and score."""
    for own, tagged in zip(sentences, tagger.tag((s.tokens for s in sentences), True, **options), strict=True):
        yield from zip(own.labels, tagged.labels, tagged.scores, strict=True)


def in_pair(sentences, languages, tagger):
    """The outcomes of the words that the corpus gives one of the languages. Romanised Hindi and Urdu count as one."""
    for right, label, score in outcomes(sentences, tagger, languages_only=True):
        if right in languages:
            is_twin = not tagger.languages and {right, label} == {"hin", "urd"}
            yield right, right if is_twin else next((code for code in languages if covers(code, label)), label), score


def mean_f1(results):
    counts = Counter((right, label) for right, label, _ in results)

    def f1(code):
        return 2 * counts[code, code] / sum(n * pair.count(code) for pair, n in counts.items())

    return fmean(map(f1, {right for right, _ in counts}))


def pair_results(pair, model, with_lang=True):
    languages = parse_languages(pair)
    return list(in_pair(gold(pair), languages, lidcore.load(languages if with_lang else None, model=model)))


def sure_words(results):
    """The share of the words that score 0.99 or more, and the share of those that are right."""
    sure = [right == label for right, label, score in results if score >= 0.99]
    return len(sure) / len(results), fmean(sure or [0])


def lone_english(model):
    """On Denglisch: the mean F1, and the share found of the English words that stand between German ones."""
    sentences, tagger = list(lidcore.read(DENGLISCH)), lidcore.load("deu", model=model)
    found = [
        tagged.labels[at] == "eng"
        for own, tagged in zip(sentences, tagger.tag((s.tokens for s in sentences), languages_only=True), strict=True)
        for at in range(1, len(own.labels) - 1)
        if own.labels[at - 1 : at + 2] == ["deu", "eng", "deu"]
    ]
    return mean_f1(in_pair(sentences, ("deu", "eng"), tagger)), fmean(found)


def line_results(name, model):
    """Each line's language, what `classify` calls it, and the score. A right answer is given as the language."""
    rows = [line.split("\t") for line in (DATA / "lines" / name).read_text(encoding="utf-8").rstrip("\n").split("\n")]
    for (_, right), line in zip(rows, lidcore.load(model=model).classify(text for text, _ in rows), strict=True):
        is_right = covers(right, line.label) or AS_ONE.get(right, right) == AS_ONE.get(line.label, line.label)
        yield right, right if is_right else line.label, line.score


def accuracy(results):
    return fmean(right == label for right, label, _ in results)


def main(model=None):
    given, found = ({pair: pair_results(pair, model, with_lang) for pair in PAIRS} for with_lang in (True, False))
    rows = [
        [pair, mean_f1(given[pair]), mean_f1(found[pair]), *sure_words(given[pair]), *sure_words(found[pair])]
        for pair in PAIRS
    ]
    rows.append(["mean", *map(fmean, list(zip(*rows, strict=True))[1:])])
    names = ["pair", "with `--lang`", "without", "sure, with", "of them right", "sure, without", "of them right"]
    print_table(names, ([name, *map(percent, values)] for name, *values in rows))
    lines = (accuracy(line_results(name, model)) for name in ("tatoeba-dev.tsv", "tweetlid-dev.tsv"))
    print_table(
        ["Denglisch", "lone English", "Tatoeba", "TweetLID"], [list(map(percent, (*lone_english(model), *lines)))]
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
