import pickle

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lidcore.text.interning import Interner
from lidcore.text.ragged import spans
from lidcore.text.strings import Coded, Packed, interleaved

strings = st.lists(st.text(st.sampled_from("ab\0\n த😀"), max_size=20), max_size=12)


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 4))))
def test_spans_join_their_ranges(ranges):
    starts, lengths = np.array(ranges, int).reshape(-1, 2).T
    assert spans(starts, lengths).tolist() == [at for start, length in ranges for at in range(start, start + length)]


@given(strings)
def test_strings_in_arrays_read_like_the_list(words):
    for held in (Packed.of(words), Coded.of(words), Packed.of(Coded.of(words)), Packed.of(words).compacted()):
        assert list(pickle.loads(pickle.dumps(held))) == held[:] == words
    assert Coded.of(words).map(str.upper) == [word.upper() for word in words]


@given(strings, st.data())
def test_interleaving_is_joining(words, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(words)), max_size=4)))
    rows = [word + word.upper() for word in words]
    expected = "".join("|" * cuts.count(at) + row for at, row in enumerate([*rows, ""]))
    columns = [words, Coded.of(words).map(str.upper)]
    assert interleaved(columns, ["|"] * len(cuts), np.array(cuts, int)).decode() == expected


@given(strings, strings)
def test_only_equal_strings_share_a_number(first, second):
    interner = Interner()
    numbers = [number for words in (first, second) for number in interner.number(Packed.of(words))[0].tolist()]
    assert len(set(numbers)) == len(set(first + second)) == len(set(zip(numbers, first + second, strict=True)))
