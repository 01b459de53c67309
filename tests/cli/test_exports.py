"""Comments as other programs export them, and commands as people mistype them."""

import json

import pytest

import lidcore
from support import output, records, refusal, written

NESTED = {"id": 7, "snippet": {"likes": 3, "comment": {"text": "semma movie"}}}


def test_a_nested_field_is_named_by_its_path():
    options = ("tag", "--lang", "tam", "--to", "jsonl", "--column")
    (row,) = records(output(*options, "snippet.comment.text", stdin=json.dumps(NESTED)))
    assert (row["tokens"], row["snippet"]) == (["semma", "movie"], NESTED["snippet"])
    assert "snippet.comment.text" in refusal(*options, "snippet", stdin=json.dumps(NESTED))


def test_lang_may_be_repeated():
    line = "ich gehe heute çünkü hava güzel\n"
    assert output("tag", "--lang", "deu", "--lang", "tur", stdin=line) == output("tag", "--lang", "de,tr", stdin=line)


def test_labelled_lines_point_train_to_the_sentence_task(tmp_path):
    lines = written(tmp_path / "lines.tsv", "semma padam da bro\tgood\nenna kodumai sir idhu\tbad\n")
    assert "--task sentence" in refusal("train", lines, "-o", tmp_path / "model")


def test_an_empty_cell_is_an_error_of_the_library():
    with pytest.raises(lidcore.CslidError, match="nan"):
        list(lidcore.load("tam").tag(["semma", float("nan")]))


@pytest.mark.parametrize(
    ("line", "languages"),
    [
        ('<a href="https://www.youtube.com/watch?v=aBcD3fGh1jK&amp;t=1m2s">1:02</a> vera level', "tam-eng"),
        ("我很喜欢this movie", "zho-eng"),
    ],
)
def test_markup_and_other_scripts_do_not_mislead_the_router(line, languages):
    assert next(lidcore.load().classify(line)).label == languages


@pytest.mark.parametrize("target", ["jsonl", "coli", "lince", "conllu"])
def test_a_scheme_of_the_users_own_is_converted_unchanged(target):
    there = output("convert", "--to", target, stdin="big\tADJ\nred\tADJ\ncar\tAA\nbus\tAA\n\n")
    assert records(output("convert", "--to", "jsonl", stdin=there))[0]["labels"][:4] == ["ADJ", "ADJ", "AA", "AA"]


def test_a_coli_file_without_its_last_ending_does_not_run_into_the_next(tmp_path):
    path = written(tmp_path / "a.csv", "Word,Tag\nsemma,TM\n*,SYM\nbro,EN\n")
    assert output("convert", path, path) == "Word,Tag\nsemma,TM\n*,SYM\nbro,EN\n*,SYM\nsemma,TM\n*,SYM\nbro,EN\n"
