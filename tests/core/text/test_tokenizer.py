import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lidcore import load
from lidcore.sentence import RawBatch, WordBatch
from lidcore.text import lexicon
from lidcore.text.lexicon import tokenized
from lidcore.text.tokenizer import kind_of, tokenize

PARTS = [
    "<a href='x y'>",
    "&amp;",
    "http://",
    "படம்",
    "\u200d",
    "\ufe0f",
    "🔥",
    " ",
    "\u2028",
    "1.5",
    "@",
    "#",
    "a",
    "'",
    "<",
]
lines = st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=15).map("".join)


@given(lines)
def test_every_character_but_space_comes_out_once_and_in_order(line):
    words = tokenize(line)
    assert "".join("".join(words).split()) == "".join(line.split())
    assert all(word and word == word.strip() for word in words)


@given(st.lists(lines, min_size=1, max_size=5))
def test_the_cached_path_agrees(texts):
    batch = tokenized(RawBatch(texts=texts))
    assert batch.by_sentence(batch.words) == list(map(tokenize, texts))


@given(
    st.lists(st.sampled_from([*"aZ1.,!? éя…\u064e", "www", "com", "படம்", "்", "ൻ", "ಹಾ", "\u200d"]), max_size=8).map(
        "".join
    )
)
def test_the_short_cuts_agree_with_the_whole_pattern(text):
    assert tokenized(RawBatch(texts=[text])).words == tokenize(f"\t{text}")  # the tab rules the short cuts out


@given(st.lists(st.lists(st.text("a\0é\ud800", max_size=20)), max_size=4))
def test_strings_get_one_number_each(batches):
    own, numbers = lexicon.Lexicon(), {}
    for words in batches:
        numbered = own.number(WordBatch(words=words, lengths=[len(words)]))
        assert numbered.words() == words
        assert all(numbers.setdefault(word, number) == number for word, number in zip(words, numbered.ids, strict=True))


@pytest.mark.parametrize(
    "words",
    [
        ["see", "https://example.org/a_b", ")", "."],
        ["movie-la", "can't", "1,000", "90s", "!!?"],
        ["a", "<", "b", "and", "c", ">", "d"],
        ["🇮🇳", "1️⃣", "👍🏽", ":)", ":D", "<3"],
        ["me@example.org", "#தல_60"],
    ],
)
def test_what_counts_as_one_word(words):
    assert tokenize(" ".join(words)) == words


def test_punctuation_is_cut_off():
    assert tokenize("(www.example.org/a), da...ok❤️@ravi.") == [
        "(",
        "www.example.org/a",
        ")",
        ",",
        "da",
        "...",
        "ok",
        "❤️",
        "@ravi",
        ".",
    ]


@pytest.mark.parametrize(
    "words",
    [
        "请看|https://example.org/a/1|多谢",
        "https://example.org|很好|。",
        "https://zh.example.org/wiki/北京|，|好",
        "«|https://example.org/x|»|dit",
        "paarunga|HTTP://example.org/a",
        "paarunga|-|https://example.org/a",
        "(|pic.example.com/Ab1|)",
        "example.org|,|ok",
        "super|.|comedy",
        "josé@cs.example-uni.de|まで",
        "ravi@mail.163.example|.",
        "ⓗⓘ|!|🅷🅴🆈|🔥",
        "ﾊﾞｲﾊﾞｲ|ok",
        "ปี|๒๕๖๗",
        "http|:|/|/",
    ],
)
def test_a_word_ends_where_a_reader_would_end_it(words):
    assert tokenized(RawBatch([words.replace("|", "")])).words == words.split("|")


def test_kinds():
    kinds = {
        "word": ["padam", "#Thala", "10k", "a.b", "ⓗⓘ"],
        "number": ["1:23", "௧௨"],
        "symbol": ["🔥", ":P", "\xa0", "🅰️"],
        "address": ["@a", "<br>"],
    }
    assert {kind: [word for word in words if kind_of(word) == kind] for kind, words in kinds.items()} == kinds


@pytest.mark.parametrize(
    "unit", ["<a b=c ", "a.", "www.", "http://!", "a-", "&#", "1,", "@a.", "🇮", "\u0301", "๑", "http", "ⓐ"]
)
def test_repetition_does_not_stall_it(unit):
    start = time.process_time()
    assert "".join(tokenize(unit * 30_000)).replace(" ", "") == unit.replace(" ", "") * 30_000
    assert time.process_time() - start < 3  # quadratic matching would take minutes


def test_the_type_cache_is_bounded_and_forgetting_changes_nothing(monkeypatch):
    texts = [f"semma padam{number} movie" for number in range(300)]
    expected = [sentence.labels for sentence in load("tam").tag(texts)]
    monkeypatch.setattr(lexicon, "MAX_TYPES", 20)
    tagger = load("tam")
    assert [next(tagger.tag(text)).labels for text in texts] == expected
    assert len(tagger._lexicon) < 30
