from collections import Counter
from itertools import groupby, islice, repeat

import pytest

from lidcore.synthesis.mixer import Settings, synthesise
from lidcore.synthesis.transliteration import in_script, other_script, romanised


def test_snippet_lengths_follow_the_settings_on_endless_input():
    inputs = [("deu", repeat("eins " * 12)), ("eng", repeat("one " * 12))]
    lengths = Counter()
    for batch in islice(synthesise(inputs, Settings(snippets=1, max_length=3, one_word_share=0.3)), 2):
        for sentence in islice(batch.sentences(), 0, None, 2):
            lengths.update(len(list(run)) for label, run in groupby(sentence.labels) if label == "eng")
    assert {n: count / lengths.total() for n, count in lengths.items()} == pytest.approx(
        {1: 0.3, 2: 0.35, 3: 0.35}, abs=0.04
    )


def test_parallel_snippets_come_from_the_same_line():
    inputs = [(code, [f"{code}{number} " * 3 for number in range(20)]) for code in ("deu", "eng")]
    (batch,) = synthesise(inputs, Settings("parallel"))
    assert all(len({word[3:] for word in sentence.tokens}) == 1 for sentence in batch.sentences())


@pytest.mark.parametrize(
    ("native", "typed"), [("படம்", "padam"), ("தங்கச்சி", "thangachi"), ("എന്റെ", "ente"), ("అందుకు", "anduku")]
)
def test_romanisation_is_what_people_type(native, typed):
    assert romanised(native) == typed


def test_english_keeps_its_script():
    assert in_script("semma", "tamil") == "செம்ம"
    assert other_script(["padam", "super", "!"], ["tam", "eng", "sym"], "tam") == ["படம்", "super", "!"]
