from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lidcore import Sentence
from lidcore.annotation import picking
from lidcore.annotation.matching import find_partners
from lidcore.sentence import RawBatch, WordBatch


def scored(text, **fields):
    """A word with a `?` has the score 0.5, with `??` 0.2, and any other 0.999."""
    words = [word.rstrip("?") for word in text.split()]
    scores = [(0.999, 0.5, 0.2)[word.count("?")] for word in text.split()]
    return Sentence(words, ["tam"] * len(words), " ".join(words), scores, fields=fields)


def picked(size, *sentences):
    batch = WordBatch.of([scored(one) if isinstance(one, str) else one for one in sentences])
    return [sentence.text for sentence in picking.most_unsure([batch], size)]


def test_the_most_doubt_for_the_least_reading_comes_first():
    assert picked(3, "a b c", "d e f g h i la?", "m n oh?", "p qu?? r") == ["p qu r", "m n oh", "d e f g h i la"]


def test_near_duplicates_are_left_out():
    copies = [
        "semma?? padam?? vera level bro",
        "SEMMA?? padam?? vera level bro 🔥",
        "semma?? padam?? vera level bro ji",
    ]
    assert picked(4, *copies, "something else") == ["semma padam vera level bro", "something else"]


def test_a_word_that_was_picked_makes_room_for_another():
    assert picked(2, "thala?? a b", "thala?? c d", "gethu? e f") == ["thala a b", "gethu e f"]


def test_a_word_that_is_often_in_doubt_goes_before_a_rare_one():
    assert picked(1, "rare? a b", "often? c d", "often? e f g", "often? h i j") == ["often c d"]


def test_spelt_out_words_are_not_worth_much():
    assert picked(1, "m? a? s? s?", "gethu?? da") == ["gethu da"]


def test_checked_sentences_are_left_out():
    assert picked(2, scored("ah?? b", checked=True), scored("c d", checked=False)) == ["c d"]


def test_the_best_survive_a_stream_that_overflows_the_shortlist(monkeypatch):
    monkeypatch.setattr(picking, "SHORTEST_SHORTLIST", 10)
    texts = [f"a{n}{'??' if n in (3, 250, 499) else '?' * (n % 2)} b{n}" for n in range(500)]
    batches = (WordBatch.of(list(map(scored, texts[start : start + 20]))) for start in range(0, 500, 20))
    assert [sentence.tokens[0] for sentence in picking.most_unsure(batches, 3)] == ["a3", "a250", "a499"]


def sampled(sizes, size, seed):
    numbers = iter(range(sum(sizes)))
    batches = [RawBatch([str(next(numbers)) for _ in range(length)]) for length in sizes]
    return [int(text) for batch in picking.random_sample(batches, size, seed) for text in batch.texts]


@given(st.lists(st.integers(0, 30), max_size=8), st.integers(1, 50), st.integers(0, 9))
def test_a_sample_has_its_size_and_order_however_the_input_arrives(sizes, size, seed):
    sample = sampled(sizes, size, seed)
    assert len(sample) == min(size, sum(sizes)) and sample == sorted(set(sample))
    assert sample == sampled([sum(sizes)], size, seed)


def test_a_sample_is_uniform():
    counts = Counter(number for seed in range(600) for number in sampled([2, 7, 1], 3, seed))
    assert np.allclose([counts[number] for number in range(10)], 180, atol=40)


def test_copies_are_paired_by_their_fields_and_else_in_order():
    among = [scored("super", id=1), scored("super", id=2), scored("other"), scored("super", id=3)]
    seekers = [scored("super", id=9), scored("super", id="1"), scored("absent"), *[scored("super")] * 2]
    assert find_partners(seekers, among) == [1, 0, None, 3, None]
