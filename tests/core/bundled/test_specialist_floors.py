"""Accuracy floors of `dravidian` and `lince`, on lines of our own and on the corpora."""

import random
import string

import pytest

import lidcore
from support import DATA, needs_corpora

MARKS = {"*": "eng", "^": "name", "%": "location", "+": "mixed"}  # any other word is in the line's language
MODELS = dict.fromkeys(("tam", "mal", "kan", "tel", "tcy"), "dravidian") | dict.fromkeys(("hin", "nep", "spa"), "lince")
LINES = {
    "tam": """
        en thambi %canada la *job thedran
        %china porul vangatheenga nu ^modi sonnaru
        ^kevin um ^jessica vum naalaiku varanga
        ^samsung *phone la *battery seekiram poiduthu
        ^dmk aatchi la *current *bill romba jaasthi
        indha +appla eppadi *login panrathu
        %germany pona *visa kedaikuma
        அம்மா இன்னைக்கு *office போகல
    """,
    "mal": """
        ^kevin innale %dubai il ninnu vannu
        ente ^redmi *charge aakunnilla
        %china yum %japan um thammil entha prashnam
        ^bjp kku ivide *vote kittilla
        naale +schoolil pokanam ennu amma paranju
        ^michael chettan nalla *teacher aanu
        ഇന്ന് *bus കിട്ടിയില്ല
    """,
    "tel": """
        maa akka %australia lo *doctor ga chestondi
        ^tdp vallu *roads veyyaledu
        ^david ki *call chesi cheppu
        naa ^oneplus *screen pagilipoyindi
        repu %hyderabad velthunnava
        ee *month *salary inka raledu
    """,
    "kan": """
        naale *office ge raje ide
        %mysuru alli thumba male bartide
        ^ramesh ge *message madu
        ನಾನು *train ಅಲ್ಲಿ ಬರ್ತೀನಿ
    """,
    "tcy": """
        yaan yelle *college g popuji
        eer onas malthara
        enk ee *video masth ishta aand
    """,
    "hin": """
        mera bhai aaj ghar nahi aayega
        kal *market me bahut bheed thi
        tu abhi tak so raha hai kya
        mujhe *train ka *timing bata do
        is baar shaadi pe chutti nhi milegi
        wo log pehle yahin rehte the
        uska *reply aaye to mujhe b batana
        *sorry yaar main *busy tha
        आज *meeting देर से होगी
    """,
    "nep": """
        ma bholi *office jadina
        timro *phone kina lagdaina
        aaja dherai jado cha hai
        hamro *class kati baje suru huncha
    """,
    "spa": """
        mañana tengo un *meeting con mi jefe
        no encuentro el *charger de mi hermana
        *i *told *you que no iba a llegar
        ^carlos viene el sábado
    """,
}


def tagger_for(code):
    return lidcore.load(code, model=MODELS[code])


@pytest.mark.parametrize("code", LINES)
def test_everyday_lines(code):
    lines = [line.split() for line in LINES[code].strip().splitlines()]
    expected = [(word.lstrip("".join(MARKS)), MARKS.get(word[0], code)) for line in lines for word in line]
    tagged = tagger_for(code).tag([word.lstrip("".join(MARKS)) for word in line] for line in lines)
    found = [pair for sentence in tagged for pair in zip(sentence.tokens, sentence.labels, strict=True)]
    mistakes = [ours for ours, right in zip(found, expected, strict=True) if ours != right]
    assert len(mistakes) <= len(expected) // 20, mistakes


def test_hindi_among_nepali_is_hindi():
    labels = tagger_for("nep")("mujhe kuch nahi chahiye tumse").labels
    assert labels == ["hin"] * 5


@pytest.mark.parametrize("code", ["tam", "hin", "nep", "spa"])
def test_a_word_of_letters_is_never_a_symbol_or_a_number(code):
    rng = random.Random(0)
    words = ["".join(rng.choices(string.ascii_letters, k=rng.randint(3, 8))) for _ in range(2000)]
    words += ["hahaha", "lol", "hmm", "ok", "nahi", "toh"]
    lines = [[":", word, "..."] for word in words]
    assert {sentence.labels[1] for sentence in tagger_for(code).tag(lines)}.isdisjoint({"sym", "number"})


@pytest.mark.parametrize(
    ("code", "word", "impossible"),
    [
        ("mal", "வணக்கம்", {"mal", "kan", "tel", "tcy", "hin"}),
        ("tam", "नमस्ते", {"tam", "mal", "kan", "tel", "tcy"}),
        ("tam", "привет", {"tam", "eng", "name"}),
        ("spa", "مرحبا", {"spa", "eng", "hin", "nep"}),
        ("hin", "ধন্যবাদ", {"hin", "eng", "nep"}),
    ],
)
def test_a_word_never_gets_a_language_of_another_script(code, word, impossible):
    assert impossible.isdisjoint(tagger_for(code)([word] * 3).labels)


def tagged_with_scores(path, code, model, **options):
    gold = list(lidcore.read(DATA / path, lang=code))
    return gold, list(lidcore.load(code, model=model).tag((s.tokens for s in gold), scores=True, **options))


@needs_corpora
@pytest.mark.parametrize(
    ("path", "code", "floor"),
    [
        ("topics/tam.tsv", "tam", 0.964),
        ("topics/mal.tsv", "mal", 0.967),
        ("topics/tel.tsv", "tel", 0.965),
        ("dravidian/tam/dev.tsv", "tam", 0.981),
        ("dravidian/mal/dev.tsv", "mal", 0.967),
        ("dravidian/kan/dev.tsv", "kan", 0.966),
        ("dravidian/tcy/dev.tsv", "tcy", 0.967),
        ("dravidian/tel/dev.tsv", "tel", 0.973),
    ],
)
def test_dravidian_is_accurate_and_calibrated(path, code, floor):
    gold, predicted = tagged_with_scores(path, code, "dravidian")
    assert lidcore.evaluate(gold, predicted, bootstrap=0).weighted_f1 >= floor
    sure = [
        ours == right
        for own, sentence in zip(gold, predicted, strict=True)
        for right, ours, score in zip(own.labels, sentence.labels, sentence.scores, strict=True)
        if score >= 0.99 and right != "_"
    ]
    assert sum(sure) >= 0.99 * len(sure)


@needs_corpora
@pytest.mark.parametrize(
    ("folder", "code", "floor"),
    [("spaeng", "spa", 0.981), ("hineng", "hin", 0.967), ("nepeng", "nep", 0.966), ("msaea", "msa-ea", 0.916)],
)
def test_lince_on_its_dev_sets(folder, code, floor):
    path = f"lince/lid_{folder}/dev.conll"
    _, predicted = tagged_with_scores(path, code, "lince")
    assert lidcore.evaluate(DATA / path, predicted, lang=code, bootstrap=0).weighted_f1 >= floor


@pytest.mark.parametrize("mark", "،؛؟")
def test_an_arabic_word_that_was_cut_with_a_mark_before_it_is_arabic(mark):
    assert (
        lidcore.load("msa-ea", model="lince")(["وصل", "القطار", f"{mark}ولكن", "الركاب", "تأخروا"]).labels[2] == "arb"
    )


@needs_corpora
def test_lince_on_hindi_from_other_sites():
    gold, predicted = tagged_with_scores("pairs/hin-eng/dev.tsv", "hin", "lince", languages_only=True)
    assert lidcore.evaluate(gold, predicted, lang="hin", bootstrap=0).pair_f1 >= 0.96
