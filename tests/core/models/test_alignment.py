import pytest
from hypothesis import given
from hypothesis import strategies as st

from lidcore.models.transformer.alignment import Aligner
from lidcore.models.transformer.packing import by_length
from tiny import make_tokenizer

words = st.sampled_from(["kadam", "string", "\u200b", "\xa0", "New York", "[SEP]", "ka" * 200, ""]) | st.text(
    max_size=5
)


@pytest.fixture(scope="module", params=["wordpiece", "sentencepiece", "bpe"])
def tokenizer(request):
    return make_tokenizer(request.param)


@given(sentences=st.lists(st.lists(words, max_size=40), max_size=4), limit=st.integers(6, 40))
def test_each_word_is_answered_for_once_by_its_own_subwords(tokenizer, sentences, limit):
    aligner = Aligner(tokenizer, limit, 24)
    windows = list(aligner.windows(sentences))
    flat = [word for sentence in sentences for word in sentence]
    answered = [
        (window.first_word + at, window.ids[window.starts[at] : window.starts[at + 1]])
        for window in windows
        for at in range(len(window.starts) - 1)
    ]
    assert answered == [(number, aligner.subwords([word])[word]) for number, word in enumerate(flat)]
    assert all(ids for _, ids in answered)
    for window in windows:
        assert len(window.ids) <= limit
        assert (window.ids[0], window.ids[-1]) == (tokenizer.cls_token_id, tokenizer.sep_token_id)
    assert sorted(w.first_word for group in by_length(windows, 64) for w in group) == [w.first_word for w in windows]


def test_subwords_are_those_of_running_text(tokenizer):
    (window,) = Aligner(tokenizer, 64, 24).windows([["kadam", "string", "!"]])
    assert window.ids == tokenizer(" kadam string !")["input_ids"]


def test_windows_overlap(tokenizer):
    first, second, *_ = Aligner(tokenizer, 34, 24).windows([["!"] * 100])
    assert first.starts[-1] < len(first.ids) - 1 and second.starts[0] > 1
