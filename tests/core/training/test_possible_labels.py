"""A trained model gives `sym` or `number` to a word of letters only if its training data regularly does."""

import random
import string

import pytest

import lidcore
from lidcore.models.decoding import is_word_of_letters
from tiny import as_sentences, toy_sentences

MARKS = [("#", "sym"), ("7", "number")]
KINDS = {
    "compact": {"bucket_bits": 12, "epochs": 12},
    "compact with a CRF": {"bucket_bits": 12, "epochs": 12, "head": "crf"},
    "ensemble": {"bucket_bits": 12, "epochs": 12, "seeds": 2},
    "svm": {"recipe": "tfidf-svm"},
    "trees": {"recipe": "tfidf-extratrees"},
    "textcat": {"recipe": "textcat"},
    "crf": {"recipe": "feature-crf"},
    "adapted": {"init": "dravidian"},
    "transformer": {"epochs": 12, "learning_rate": 3e-3},
}


def misleading_sentences():
    """Most words are no words of letters, but look like them."""
    rng = random.Random(0)
    odd = [[(f"{mark}{rng.choice(['zzq', 'qqz'])}", label) for _ in range(5)] for mark, label in MARKS * 15]
    slip = [("zzq", "sym"), ("qqz", "number")]
    return as_sentences([*toy_sentences(6, seed=1), *odd, slip])


@pytest.mark.parametrize("kind", KINDS)
def test_a_word_of_letters_is_never_a_symbol_or_a_number(tmp_path, tiny_encoder, kind):
    options = KINDS[kind] | ({"encoder": tiny_encoder} if kind == "transformer" else {})
    lidcore.train(misleading_sentences(), tmp_path / "m", **options)
    tagger, rng = lidcore.load("tam", model=tmp_path / "m"), random.Random(1)
    words = ["zzq", "qqz", "don't", "படம்", "привет"]
    words += ["".join(rng.choices(string.ascii_lowercase, k=4)) for _ in range(50)]
    lines = [[beside, word, beside] for word in words for beside in ("#zzq", "7qqz")]
    for scores in (False, True):
        tagged = list(tagger.tag(lines, scores=scores))
        assert {sentence.labels[1] for sentence in tagged}.isdisjoint({"sym", "number"})
    assert all(sentence.scores[1] > 0 for sentence in tagged)
    assert {sentence.labels[0] for sentence in tagged} & {"sym", "number"}


def test_a_habit_of_the_training_data_is_learnt(tmp_path):
    sentences = as_sentences([[*sentence, ("haha", "sym")] for sentence in toy_sentences(20, seed=1)])
    lidcore.train(sentences, tmp_path / "m", recipe="tfidf-svm")
    assert lidcore.load(model=tmp_path / "m")("kadam haha").labels == ["tam", "sym"]


def test_emoticons_and_words_with_digits_are_no_words_of_letters():
    assert not any(map(is_word_of_letters, ["xD", "XDDD", "o_O", ":D", "2nd", "b4", "#tag", "a.com", "ℹ️", "²"]))
