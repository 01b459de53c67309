"""Whatever is worked out for many words in arrays must be what Python says of each word alone."""

import re
from itertools import chain

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from lidcore.models.compact import features
from lidcore.models.decoding import rule_labels
from lidcore.text import letters
from lidcore.text.characters import text_of
from lidcore.text.simple_pieces import are_plain_words, cut_simple_pieces
from lidcore.text.strings import Packed
from lidcore.text.tokenizer import KINDS, kind_of, tokenize
from lidcore.text.words import END, START, Words

TRICKY = "awWD1٣яΣςİßǅﬁᴀℹ한\u1100\u1161கா\u0bc6\u0301\u200c漢ーก.,!?…:;'’-_*()=«»#@&/<😀\2\3"
texts = st.text(st.sampled_from(TRICKY), max_size=8) | st.text(st.characters(max_codepoint=0x3100), max_size=50)
word_lists = st.lists(texts, min_size=1, max_size=30)
piece_lists = st.lists(texts.map(lambda text: text.replace(" ", "")), min_size=1, max_size=30)


@given(word_lists)
def test_words_come_back_unchanged(words):
    assert Words.of(Packed.of(words)).pick(np.arange(len(words))[::-1]) == words[::-1]
    assert list(Words.of(Packed.of(words))) == words


@given(piece_lists)
def test_a_plain_piece_is_one_word(pieces):
    are_plain = are_plain_words(Words.of([*pieces, "aя한1"]))
    assert are_plain[-1]
    for piece, is_plain in zip(pieces, are_plain, strict=False):
        assert not is_plain or tokenize(piece) == [piece]


@settings(max_examples=400)
@given(piece_lists)
def test_simple_pieces_are_cut_as_the_tokenizer_cuts_them(pieces):
    pieces = [*pieces, "«l'eau»,,ok漢字...ok"]
    is_simple, counts, words = cut_simple_pieces(Words.of(pieces))
    expected = [tokenize(piece) for piece, simple in zip(pieces, is_simple, strict=True) if simple]
    assert is_simple[-1]
    assert (counts.tolist(), list(words)) == (list(map(len, expected)), list(chain.from_iterable(expected)))


@given(word_lists)
def test_folding_by_table_is_folding_each_word(words):
    def expected(fold):
        return np.array([ord(letter) for word in words for letter in START + fold(word) + END], np.uint32)

    def unstretched(codes):
        return re.sub(r"([^\0-\3])\1\1+", r"\1\1", text_of(codes))

    compact = expected(features._folded)
    assert text_of(features._characters(Words.of(words))[0]) == unstretched(compact)
    plain = letters._PLAIN.take(expected(letters._folded), mode="clip")
    assert text_of(letters.Letters.of(words).codes) == unstretched(plain).replace("\0", "")


@given(word_lists)
def test_cases_and_kinds(words):
    cases = [word.islower() + 2 * word.istitle() + 4 * word.isupper() for word in words]
    assert features._letter_cases(Words.of(words)).tolist() == cases
    ruled = rule_labels(words, {kind: number for number, kind in enumerate(KINDS)})
    assert [KINDS[number] for number in ruled] == list(map(kind_of, words))
