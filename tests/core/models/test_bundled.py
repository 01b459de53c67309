import json
import pickle
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lidcore
from lidcore.bundled.loading import BUNDLED
from support import EXAMPLES

WORDS = [
    *(EXAMPLES / "mixed.txt").read_text().split(),
    "привет",
    "कल",
    "படம்",
    "你好",
    "です",
    "ok를",
    "Madrid",
    "ᏣᎳᎩ",
    "#",
]
lines = st.lists(
    st.sampled_from(WORDS) | st.text(st.characters(exclude_characters="\r\n"), max_size=4), max_size=12
).map(" ".join)


@pytest.fixture(scope="module", params=["tam", "spa", "deu,tur,eng", "ara", "tam,zho", None])
def tagger(request):
    return lidcore.load(request.param)


@given(texts=st.lists(lines, max_size=6))
def test_a_sentence_depends_on_itself_alone(tagger, texts):
    together = list(tagger.tag(texts, scores=True))
    copy = pickle.loads(pickle.dumps(tagger)) if len(texts) == 1 else tagger
    assert together == [next(copy.tag(text, scores=True)) for text in texts]
    assert all(len(s.tokens) == len(s.labels) == len(s.scores) for s in together)
    assert [s.labels for s in together] == [s.labels for s in tagger.tag(texts)]


def test_long_lines_and_long_words(tagger):
    line, word = tagger.tag(["semma movie " * 2500, "ab" * 2500])
    assert len(line.labels) == 5000 and (word.tokens, len(word.labels)) == (["ab" * 2500], 1)


def test_a_neighbouring_language_gets_its_own_code():
    assert next(lidcore.load("tam").tag("enikku ee cinema orupaadu ishtamaayi")).labels[-1] == "mal"


@pytest.mark.parametrize(("code", "line"), [("nep", "यो गीत धेरै राम्रो छ nice"), ("hin", "यह गाना बहुत अच्छा है nice")])
def test_devanagari_takes_the_language_expected(code, line):
    assert next(lidcore.load(code).tag(line)).labels == [code] * 5 + ["eng"]


def test_the_weights_stay_under_60_mb():
    assert 0 < sum(path.stat().st_size for path in BUNDLED.rglob("*")) < 60e6


def flip_a_byte(folder):
    data = bytearray((folder / "weights.safetensors").read_bytes())
    data[-1000] ^= 1
    (folder / "weights.safetensors").write_bytes(data)


def edit(**changes):
    return lambda folder: (folder / "cslid.json").write_text(
        json.dumps(json.loads((folder / "cslid.json").read_text()) | changes)
    )


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (flip_a_byte, "has changed"),
        (lambda folder: (folder / "weights.safetensors").unlink(), "is missing"),
        (lambda folder: (folder / "cslid.json").write_text("{"), "damaged"),
        (lambda folder: (folder / "cslid.json").unlink(), "no cslid.json"),
        (edit(labels=["tam"]), "damaged"),
        (edit(settings={}), "damaged"),
        (edit(format_version=99), "upgrade cslid"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, damage, words):
    damage(shutil.copytree(BUNDLED / "dravidian", tmp_path / "m"))
    with pytest.raises(lidcore.CslidError, match=words):
        lidcore.load(model=tmp_path / "m")
