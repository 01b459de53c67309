"""Spans, and picking sentences without losing what belongs to them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lidcore
from lidcore import Sentence
from lidcore.formats import make_writer, open_source
from lidcore.sentence import WordBatch
from lidcore.text.tokenizer import tokenize
from support import INPUTS, written

NER = "# sent_enum = 4\thappy\nhola\tlang2\tO\t0.9000\n\n"
NER += "# sent_enum = 9\tsad\nAna\tne\tB-PER\t0.5000\nok\tlang1\tO\t1.0000\n\n"


@pytest.mark.parametrize(
    ("text", "labels", "spans"),
    [
        (" 🔥 semma, movie! ", "sym tam sym eng sym", [(" 🔥 semma, ", "tam"), ("movie! ", "eng")]),
        ("da Vijay da (so good)", "TM name TM sym EN EN sym", [("da Vijay da ", "TM"), ("(so good)", "EN")]),
        ("10 !", "number sym", [("10 !", "und")]),
    ],
)
def test_what_has_no_language_joins_a_neighbour(text, labels, spans):
    assert [
        (text[start:end], label) for start, end, label in Sentence(tokenize(text), labels.split(), text).spans
    ] == spans


@given(st.text("ab !\t", max_size=12), st.data())
def test_spans_cover_the_text_in_order(text, data):
    labels = [data.draw(st.sampled_from(["tam", "eng", "name", "_"])) for _ in tokenize(text)]
    spans = Sentence(tokenize(text), labels, text).spans
    assert "".join(text[start:end] for start, end, _ in spans) == text


def test_sentences_keep_their_columns_comments_and_scores_in_any_order(tmp_path):
    source = open_source(written(tmp_path / "ner.conll", NER))
    (batch,) = source
    first, second = batch.sentences()
    writer = make_writer("lince", source.tagset)
    writer.header(batch)
    swapped = "".join(post + "\n\n" for post in reversed(NER.split("\n\n")[:2]))
    joined = WordBatch.joined([batch.take([1]), batch.take([]), batch.take([0])])
    assert [writer.encoded(b).decode() for b in (batch.take([1, 0]), WordBatch.of([second, first]), joined)] == [
        swapped
    ] * 3


def test_the_library_keeps_a_treebank_whole(tmp_path):
    (sentence,) = lidcore.read(INPUTS / "comments.conllu")
    sentence.labels[2] = "tam"
    lidcore.write([sentence], tmp_path / "a.conllu")
    right = (INPUTS / "comments.conllu").read_text().replace("Lang=en|Space", "Lang=ta|Space")
    assert (tmp_path / "a.conllu").read_text() == right
    with pytest.warns(match="treebank"):
        lidcore.write([sentence], tmp_path / "a.tsv")


def test_the_library_keeps_scores_and_fields(tmp_path):
    sentences = [
        Sentence(["semma", "!"], ["tam", "sym"], "semma!", [0.5, 1.0], "positive", 0.25, fields={"id": 2**70}),
        Sentence(["ok"], ["eng"], "ok"),
    ]
    lidcore.write(sentences, tmp_path / "a.jsonl")
    assert list(lidcore.read(tmp_path / "a.jsonl")) == sentences


def test_classified_lines_make_a_sheet_of_comments(tmp_path):
    lidcore.write([Sentence([], [], "semma bro", label="tam-eng", score=0.5)], tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "\ufeffsentence,text,label,score\n1,semma bro,tam-eng,0.5\n"
