import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lidcore.text.letters import Letters, ngram_hashes, part_hashes, sum_vectors
from lidcore.text.scripts import SCRIPTS

words = st.lists(st.text(max_size=50), min_size=1, max_size=40)


def hashes(texts):
    letters = Letters.of(texts)
    return letters.word_hashes(letters.running_hashes()).tolist()


def test_ornament_case_and_stretching_are_read_as_plain_letters():
    assert len(set(hashes(["good", "GOOD", "ɢᴏᴏᴅ", "ⓖⓞⓞⓓ", "🅶🅾🅾🅳", "𝐠𝐨𝐨𝐝", "ｇｏｏｄ", "goooood", "#good"]))) == 1
    assert len(set(hashes(["good", "god", "doog", "göod"]))) == 4


@given(words)
def test_a_word_is_read_alike_whatever_stands_beside_it(texts):
    assert hashes(texts) == [hashes([text])[0] for text in texts]
    table = np.random.default_rng(0).integers(-127, 127, (64, 3), np.int8)

    def vectors(own):
        letters = Letters.of(own)
        return sum_vectors(table, ngram_hashes(letters.codes, letters.starts, 4) % 64, letters.starts, letters.sizes)

    assert vectors(texts).tolist() == [vectors([text])[0].tolist() for text in texts]


def test_a_part_of_a_word_hashes_as_that_word():
    letters = Letters.of(["x", "gecancelt"])
    part = part_hashes(letters.running_hashes(), letters.starts[1:], np.array([2]), np.array([6]))
    assert part.tolist() == hashes(["cancel"])


def test_scripts():
    found = Letters.of(["abc", "мир", "ok를", "漢字", "漢じ", "ᏣᎳᎩ", "ｱ"]).scripts()[0]
    assert [SCRIPTS[number] for number in found] == ["Latn", "Cyrl", "Hang", "Hani", "Kana", "Zzzz", "Kana"]
