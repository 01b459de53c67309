"""The bundled models on text as people type it. None of these lines is in any training data."""

from pathlib import Path
from statistics import fmean

import pytest

import lidcore
from lidcore.languages import covers
from support import DATA, needs_corpora

ROWS = [line.split("\t") for line in Path(__file__).with_name("typed_lines.tsv").read_text("utf-8").splitlines()[1:]]


@pytest.mark.parametrize(("lang", "text", "labels"), ROWS, ids=[row[1] for row in ROWS])
def test_a_line_as_it_was_typed(lang, text, labels):
    assert lidcore.load(lang or None)(text).labels == labels.split()


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("fas", "fardaa/fas bayad/fas beram/fas interview/eng"),
        ("ell", "den/ell kserw/ell ti/ell na/ell kanw/ell whatever/eng"),
        ("ori", "mu/ori kali/ori college/eng jibi/ori nahin/ori"),
        ("tam,deu", "naan/tam innaikku/tam varala/tam weil/deu ich/deu krank/deu bin/deu"),
        ("tur,deu,eng", "bugün/tur gelemem/tur weil/deu ich/deu arbeite/deu maybe/eng tomorrow/eng"),
        (None, "bugün/tur gelemiyorum/tur çünkü/tur ich/deu muss/deu arbeiten/deu see/eng you/eng tomorrow/eng"),
        ("tam", "romba/tam nalla/tam спасибо/rus 감사합니다/kor"),
        ("spa", "vivo/spa en/spa Colombia/location con/spa Pedro/name"),
        ("fra", "Sophie/name habite/fra à/fra Marseille/location"),
        ("rus", "вчера/rus Наташа/name уехала/rus"),
        ("deu", "ich/deu habe/deu es/deu gecancelt/mixed"),
        ("jpn", "ｔｈａｎｋｓ/eng ありがとう/jpn"),
        (None, "Hola/spa"),
        (None, "Hi/eng"),
        (None, "nandri/tam"),
        (None, "我今天很/zho busy/eng"),
        (None, "مرحبا/arb كيف/arb حالك/arb today/eng"),
        ("arz", "ana/arz 3ayez/arz أروح/arz"),
    ],
)
def test_more_kinds_of_line(lang, words):
    tokens, labels = zip(*(word.split("/") for word in words.split()), strict=True)
    assert lidcore.load(lang)(" ".join(tokens)).labels == list(labels)


@pytest.mark.parametrize("lang", ["tgl", "tam"])
def test_a_clearly_third_language_gets_its_own_code(lang):
    line = "je ne sais pas pourquoi tu ne viens jamais avec nous le dimanche"
    assert fmean(label == "fra" for label in lidcore.load(lang)(line).labels) > 0.8


def test_a_variety_of_the_language_asked_for_is_no_surprise():
    sentence = lidcore.load("zho")("佢哋今日好攰，唔想返工", scores=True)
    assert sentence.labels == ["zho", "sym", "zho"] and min(sentence.scores) > 0.5


@pytest.mark.parametrize("lang", [None, "tam", "spa", "msa-ea", "deu", "zho", "ben"])
@pytest.mark.parametrize(
    ("word", "possible"),
    [("хорошо", {"rus"}), ("καλημέρα", {"ell"}), ("감사합니다", {"kor"}), ("ありがとう", {"jpn"}), ("ᏣᎳᎩ", {"other"})],
)
def test_a_label_is_possible_in_the_words_script(lang, word, possible):
    for languages_only in (False, True):
        assert lidcore.load(lang)(f"good {word} 12", languages_only=languages_only).labels[1] in possible


@pytest.mark.parametrize("lang", [None, "deu"])
@pytest.mark.parametrize("text", ["xkqjw zzvbn qwrtp hjkdf", "ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ"])
def test_what_it_cannot_read_scores_low(lang, text):
    assert max(lidcore.load(lang)(text, scores=True).scores) < 0.5


def test_the_documented_model_names_still_tag():
    for name in ("world", "router"):
        assert lidcore.load(model=name)("das ist wirklich schön").labels == ["deu"] * 4


FLOORS = {"ara-eng": 98.5, "ara-fra": 94, "ben-eng": 98, "mar-eng": 96.5, "gle-eng": 91, "grn-spa": 97.5}
FLOORS |= {"ind-eng": 97, "tur-deu": 97.8, "cym-spa": 97}


@needs_corpora
@pytest.mark.parametrize(("pair", "least"), FLOORS.items())
def test_a_pairs_floor(pair, least):
    gold = list(lidcore.read(DATA / "pairs" / pair / "dev.tsv"))
    tagged = lidcore.load(pair).tag((sentence.tokens for sentence in gold), languages_only=True)
    assert 100 * lidcore.evaluate(gold, tagged, lang=pair).pair_f1 >= least


@needs_corpora
def test_a_line_in_one_language_gets_that_language():
    rows = [line.split("\t") for line in (DATA / "lines" / "tatoeba-dev.tsv").read_text("utf-8").splitlines()]
    found = lidcore.load().classify(text for text, _ in rows)
    assert fmean(covers(code, line.label) for (_, code), line in zip(rows, found, strict=True)) > 0.93
