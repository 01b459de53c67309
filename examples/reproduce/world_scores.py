"""How well the bundled models find each word's language, with and without --lang."""

from bisect import bisect_right
from collections import Counter
from functools import cache
from statistics import fmean

import lidcore
from common import DATA, DRAVIDIAN, LINCE, percent, print_table, split_file
from lidcore.languages import covers, english_name, parse_languages, stand_in_code
from world import SCORED_PAIRS as PAIRS
from world import without_languages
from world_text import flores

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


def pairs_table(model=None, unseen=None):
    """Also returns all the outcomes, with --lang and without."""
    given, found = ([pair_results(pair, model, with_lang) for pair in PAIRS] for with_lang in (True, False))
    columns = [given, found, *([[pair_results(pair, unseen) for pair in PAIRS]] if unseen else [])]
    scores = [list(map(mean_f1, column)) for column in columns]
    rows = zip([*PAIRS, "mean"], *(map(percent, [*own, fmean(own)]) for own in scores), strict=True)
    print_table(["pair", "with `--lang`", "without", "switching never saw it"][: len(columns) + 1], rows)
    return [[result for results in column for result in results] for column in (given, found)]


def lingua_results(sentences, languages):
    from lingua import Language, LanguageDetectorBuilder

    codes = {Language.from_str(english_name(code)): code for code in languages}
    detector = LanguageDetectorBuilder.from_languages(*codes).build()
    for sentence in sentences:
        sections = detector.detect_multiple_languages_of(sentence.text)
        starts = [section.start_index for section in sections]
        for right, (start, _) in zip(sentence.labels, sentence.offsets, strict=True):
            if right in languages:
                yield right, codes[sections[max(bisect_right(starts, start) - 1, 0)].language] if sections else "", 1


def lingua_table():
    miami = [sentence for path in sorted(DATA.glob("bangor-miami/*.cha.gz")) for sentence in lidcore.read(path)]
    corpora = {
        "Bangor Miami": (("spa", "eng"), miami),
        "BUTR Turkish-English": (("tur", "eng"), list(lidcore.read(DATA / "ud" / "qti_butr-ud-test.conllu"))),
        "Denglisch": (("deu", "eng"), list(lidcore.read(DENGLISCH))),
    }
    rows = []
    for name, (languages, sentences) in corpora.items():
        ours = in_pair(sentences, languages, lidcore.load(languages, model="world"))
        rows.append([name, percent(mean_f1(lingua_results(sentences, languages))), percent(mean_f1(ours))])
    print_table(["corpus", "lingua", "`world`"], rows)


def flores_accuracy():
    """On the first 100 sentences of each variety in FLORES's held-out split, by the line's commonest language."""
    tagger, outcomes = lidcore.load(), []
    for name, lines in flores("devtest").items():
        for sentence in tagger.tag(lines[:100], languages_only=True):
            ((label, _),) = Counter(label for label in sentence.labels if label not in ("sym", "number")).most_common(1)
            outcomes.append(label == stand_in_code(name[:3]))
    return fmean(outcomes)


def loss_without_lang(code):
    path = split_file(code, "dev")
    words = [sentence.tokens for sentence in lidcore.read(path, lang=code)]
    given, found = (lidcore.evaluate(path, lidcore.load(lang).tag(words), lang=code) for lang in (code, None))
    return given.weighted_f1 - found.weighted_f1


if __name__ == "__main__":
    given, found = pairs_table(unseen=without_languages({pair[:3] for pair in PAIRS}))
    lingua_table()
    print_table(["lone English words found on Denglisch"], [[percent(lone_english(None)[1])]])
    lines = [accuracy(line_results(name, None)) for name in ("tatoeba-dev.tsv", "tweetlid-dev.tsv")]
    print_table(["Tatoeba", "TweetLID", "FLORES"], [list(map(percent, [*lines, flores_accuracy()]))])
    print_table([*DRAVIDIAN, *LINCE], [[percent(loss_without_lang(code)) for code in (*DRAVIDIAN, *LINCE)]])
    rows = ([name, *map(percent, sure_words(own))] for name, own in (("with `--lang`", given), ("without", found)))
    print_table(["", "words scored 0.99 or more", "of them right"], rows)
