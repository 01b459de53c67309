"""`--recipe world` on made-up languages."""

import random

import numpy as np
import pytest

import lidcore
from lidcore.models.multilingual.dictionary import Dictionary
from support import output, refusal, written
from tiny import as_tsv

SYLLABLES = {
    "tam": ["ka", "dam", "pa", "lu", "kku", "ma"],
    "eng": ["str", "ing", "ow", "th", "ex", "ight"],
    "rus": ["до", "ми", "ну", "ла"],
    "name": ["Zo", "zi", "Qu"],
}
SMALL = ("--recipe", "world", "--set", "bucket_bits=12", "--set", "learning_rate=0.03")


def sentences(count, seed):
    """Runs of one language. `na` is a word of either, so only its neighbours can say which."""
    rng, made = random.Random(seed), []
    for _ in range(count):
        words = []
        for label in rng.choices(["tam", "eng", "rus", "name"], [4, 4, 1, 1], k=2):
            first, last = ("".join(rng.choices(SYLLABLES[label], k=3)) for _ in range(2))
            words += [(word, label) for word in ([first, "na", last] if label in ("tam", "eng") else [first])]
        made.append([*words, ("!", "sym")])
    return made


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("multilingual")
    written(folder / "train.tsv", as_tsv(sentences(300, seed=1)))
    written(folder / "counts.tsv", "".join(f"{a}{b}{c}\tfin\t20\n" for a in "yöä" for b in "vhj" for c in ("yy", "ää")))
    output("train", folder / "train.tsv", *SMALL, "--set", f"word_counts={folder / 'counts.tsv'}", "-o", folder / "m")
    return folder


def test_it_learns_languages_names_and_switching(folder):
    held_out = sentences(60, seed=2)
    tagged = lidcore.load("tam", model=folder / "m").tag([word for word, _ in own] for own in held_out)
    outcomes = [
        (*pair, got) for own, s in zip(held_out, tagged, strict=True) for pair, got in zip(own, s.labels, strict=True)
    ]
    assert not {"location", "mixed"} & {got for *_, got in outcomes}
    assert np.mean([label == got for _, label, got in outcomes]) > 0.97
    assert np.mean([label == got for word, label, got in outcomes if word == "na"]) > 0.9


def test_word_counts_add_a_language(folder):
    assert lidcore.load(model=folder / "m")("yvyy öhää äjyy").labels == ["fin"] * 3


def test_probabilities_sum_to_one_and_favour_the_label(folder):
    from lidcore.sentence import RawBatch
    from lidcore.text.lexicon import Lexicon

    numbered = Lexicon().number(RawBatch(["kadamlu na pakkuma stringow ! домину", "", "ᏣᎳᎩ"]))
    prediction = lidcore.load(model=folder / "m").predict(numbered, probabilities=True)
    assert prediction.probabilities.sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert prediction.probabilities.argmax(axis=1).tolist() == prediction.labels.tolist()


def test_priors_decide_a_tie_and_spelling_can_be_kept(folder):
    def label_under(favoured, other):
        priors = written(folder / "priors.tsv", f"{favoured}\tLatn\t0\n{other}\tLatn\t6\nrus\tCyrl\t0\n")
        settings = {"multilingual": True, "priors": str(priors), "spelling_from": str(folder / "m")}
        lidcore.train(folder / "train.tsv", folder / favoured, settings=settings)
        return lidcore.load(model=folder / favoured)("na").labels

    assert (label_under("tam", "eng"), label_under("eng", "tam")) == (["tam"], ["eng"])


def test_a_bad_table_is_refused_with_its_line(folder, tmp_path):
    counts = written(tmp_path / "counts.tsv", "a\tfin\t1\nb\tfin\tmany\n")
    assert "line 2" in refusal(
        "train", folder / "train.tsv", *SMALL, "--set", f"word_counts={counts}", "-o", tmp_path / "m"
    )


def test_the_dictionary_finds_each_words_entries_and_no_others():
    hashes = np.random.default_rng(0).integers(0, 2**64, 500, np.uint64)
    dictionary = Dictionary.build(hashes[:300].repeat(2), np.tile([5, 9], 300), np.arange(600) % 256)
    words, columns, surprisals = dictionary.find(hashes)
    assert words.tolist() == np.arange(300).repeat(2).tolist() and columns.tolist() == [5, 9] * 300
    assert surprisals.tolist() == (np.arange(600) % 256).tolist()
