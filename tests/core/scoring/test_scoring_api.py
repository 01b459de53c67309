import json
import random
from collections import Counter
from dataclasses import asdict
from itertools import groupby
from statistics import mean, median

import pytest
from sklearn.metrics import f1_score

import lidcore
from lidcore import CslidError, Sentence
from lidcore.scoring import corpus
from support import EXAMPLES, INPUTS, output, read


def sentence(labels):
    words = [f"w{number}" for number in range(len(labels.split()))]
    return Sentence(words, labels.split(), " ".join(words))


def random_corpus(seed, lengths):
    rng = random.Random(seed)
    return [sentence(" ".join(rng.choices(["tam", "eng", "hin", "name"], [9, 6, 1, 2], k=n))) for n in lengths]


def test_sentences_score_as_their_files_do(tmp_path):
    gold = list(read(EXAMPLES / "dev.tsv").sentences())
    scores = lidcore.evaluate(gold, lidcore.load("spa").tag(s.tokens for s in gold))
    tagged = output("tag", "--lang", "spa", EXAMPLES / "dev.tsv")
    report = json.loads(output("eval", "--json", EXAMPLES / "dev.tsv", "-", stdin=tagged))
    assert asdict(scores).items() <= report.items() and 0 < scores.weighted_f1 < 1
    assert lidcore.evaluate(INPUTS / "gold.tsv", str(INPUTS / "pred.tsv")).accuracy == 0.6


def test_the_pair_measure_takes_only_the_pairs_gold_words():
    gold, predicted = random_corpus(0, [7] * 50), random_corpus(1, [7] * 50)
    pairs = [pair for g, p in zip(gold, predicted, strict=True) for pair in zip(g.labels, p.labels, strict=True)]
    for lang, pair in ((None, ["tam", "eng"]), ("hin", ["hin", "eng"])):
        expected = f1_score(*zip(*(p for p in pairs if p[0] in pair), strict=True), labels=pair, average="macro")
        assert lidcore.evaluate(gold, predicted, lang=lang).pair_f1 == pytest.approx(expected)
    assert lidcore.evaluate(sentence("tam sym"), sentence("tam tam")).pair_f1 is None


@pytest.mark.parametrize(
    ("gold", "predicted", "accuracy"),
    [
        ("swa eng", "swh eng", 1),
        ("sw en", "swh eng", 1),
        ("ara ara", "arb arz", 1),
        ("arz eng", "ara eng", 1),
        ("arb arz", "arz arb", 0),
        ("arz eng", "ary eng", 0.5),
        ("msa ind", "ind ind", 0.5),
        ("TM EN", "tam eng", 1),
        ("slang Slang eng", "SLANG slang eng", 1),
    ],
)
def test_labels_match_across_varieties_and_spellings(gold, predicted, accuracy):
    assert lidcore.evaluate(sentence(gold), sentence(predicted)).accuracy == accuracy


def test_whole_lines_match_by_their_languages():
    def lines(*labels):
        return [Sentence([], [], f"line {number}", label=label) for number, label in enumerate(labels)]

    assert (
        lidcore.evaluate(lines("en-sw", "en", "es", "es"), lines("swh-eng", "eng", "spa", "spa-eng")).accuracy == 0.75
    )


def test_what_is_no_corpus_is_refused():
    with pytest.raises(CslidError, match="must hold Sentences"):
        lidcore.evaluate([sentence("tam")], [["tam"]])
    with pytest.raises(CslidError, match="predicted has ended"):
        lidcore.evaluate([sentence("tam tam")], [sentence("tam")])


def test_statistics_agree_with_plain_counting():
    lengths = random.Random(0).choices(range(12), k=5000)
    sentences = random_corpus(2, lengths)
    lengths = list(filter(None, lengths))
    languages = [[label for label in s.labels if label != "name"] for s in sentences if s.tokens]
    cmis = [100 * (len(own) - max(Counter(own).values())) / len(own) if own else 0 for own in languages]
    switches = sum(len(list(groupby(own))) - 1 for own in languages if own)
    found = lidcore.measure(sentences)
    assert found.sentence_length == pytest.approx({"mean": mean(lengths), "median": median(lengths), "max": 11})
    assert (found.vocabulary, found.not_languages, found.mean_cmi) == (11, ["name"], pytest.approx(mean(cmis)))
    assert found.i_index == pytest.approx(switches / sum(len(own) - 1 for own in languages if own), abs=1e-6)
    assert found.cmi_distribution["0"] == cmis.count(0) and sum(found.cmi_distribution.values()) == len(lengths)
    assert (found.sentences, found.empty_sentences) == (5000, 5000 - len(lengths))
    assert found.cmi_distribution["40-50"] == sum(40 < cmi <= 50 for cmi in cmis)
    assert lidcore.measure([]).sentences == 0


def test_stray_words_do_not_move_the_m_index_of_named_languages():
    clean, strays = "tam tam tam eng " * 20, "hin mal kan"
    assert (
        lidcore.measure(sentence(clean + strays), lang="tam").m_index == lidcore.measure(sentence(clean)).m_index == 0.6
    )
    assert lidcore.measure(sentence(clean + strays)).m_index < 0.2
    assert lidcore.measure(sentence("arb arz eng eng"), lang="ara").m_index == 1


def test_a_vocabulary_too_large_to_hold_is_estimated(monkeypatch):
    monkeypatch.setattr(corpus, "MOST_WORDS_HELD", 5000)
    vocabulary = corpus.Vocabulary()
    for start in range(0, 100_000, 1000):
        vocabulary.add(f"{case}{number}" for number in range(start, start + 1000) for case in "wW")
    assert len(vocabulary) == pytest.approx(100_000, rel=0.05) and len(vocabulary._held) <= 5000
