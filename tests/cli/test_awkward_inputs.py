"""The files in tests/inputs each stand for a kind of fault that taggers and corpus readers are known for."""

import json

import pytest

from support import INPUTS, column, output, records, refusal


def tagged(name, *options):
    return records(output("tag", "--lang", "tam", "--to", "jsonl", *options, INPUTS / name))


def test_words_are_not_cut_at_marks_or_joiners():
    rows = tagged("scripts.txt")
    assert [row["tokens"] for row in rows] == [
        ["படம்", "super", "bro"],
        ["ಹಾಡು", "ಚೆನ್ನಾಗಿದೆ", "guru"],
        ["അവന്\u200d", "വന്നു", "machane"],
        ["semma", "🔥🔥", "trailer", "👨\u200d👩\u200d👧", "da"],
    ]
    for row in rows:
        assert [row["text"][start:end] for start, end in row["offsets"]] == row["tokens"]


def test_only_a_newline_ends_a_line():
    assert [row["tokens"] for row in tagged("separators.txt")] == [
        ["semma", "mass", "da", "bro"],
        [],
        [],
        ["nalla", "padam"],
    ]


def test_social_media_words():
    first, shouted, _ = tagged("social.txt")
    assert {"@user_1", "https://example.org/a?b=1,2", "#Thala", "10.5k", "1:23"} <= set(first["tokens"])
    assert shouted["labels"] == ["tam", "eng", "eng"]


def test_html_from_youtube():
    rows = tagged("youtube-api.txt")
    labels = {word: label for row in rows for word, label in zip(row["tokens"], row["labels"], strict=True)}
    assert labels["don&#39;t"] == "eng"
    link = '<a href="https://example.org/watch?v=1&amp;t=83">'
    assert [labels[word] for word in ("<br>", "&amp;", link, "</a>")] == ["sym"] * 4


def test_hash_words_survive_a_round_trip():
    path = INPUTS / "hash-words.conll"
    tsv = output("convert", "--lang", "spa", "--to", "tsv", path)
    assert [post.count("\t") for post in tsv.split("\n\n")[:-1]] == [5, 4]
    assert output("convert", "--lang", "spa", "--to", "lince", stdin=tsv).encode() == path.read_bytes()


@pytest.mark.parametrize(
    ("name", "labels", "sentences"),
    [
        ("coli-tamil.csv", "tam eng mixed sym tam location sym name sym", 2),
        ("coli-malayalam-excel.csv", "mal eng sym location number mal sym", 2),
    ],
)
def test_shared_task_files(name, labels, sentences):
    tsv = output("convert", "--to", "tsv", INPUTS / name)
    assert (column(tsv, 1), tsv.count("\n\n")) == (labels.split(), sentences)


def test_a_test_file_becomes_its_submission():
    text = output("tag", "--lang", "tam", "--like", INPUTS / "coli-tamil.csv", INPUTS / "coli-test.csv")
    assert text == "Word,Tag\npadam,tm\nsuper,en\n*,sym\nnan,tm\nwaiting,en\n*,sym\n"


def test_a_table_needs_its_column_named():
    rows = tagged("export.csv", "--column", "comment")
    assert [(row["id"], len(row["tokens"])) for row in rows] == [("1", 5), ("2", 4), ("3", 0)]
    message = refusal("tag", "--lang", "tam", INPUTS / "export.csv")
    assert "--column" in message and "id, author, Comment, likes" in message
    assert "--column" in refusal("tag", "--lang", "tam", stdin=(INPUTS / "export.csv").read_bytes())


def test_sentence_labels_are_not_word_labels():
    assert "--column" in refusal("tag", "--lang", "tam", INPUTS / "sentiment.tsv")
    assert [row["text"] for row in tagged("sentiment.tsv", "--column", 1)] == [
        "padam vera level bro",
        "mokka trailer da idhu",
    ]


def test_conllu_keeps_everything_but_the_language():
    path = INPUTS / "comments.conllu"
    assert output("convert", "--to", "conllu", path).encode() == path.read_bytes()
    assert output("tag", "--lang", "tam", path) == path.read_text().replace("punct\t_\t_", "punct\t_\tCSID=sym")


def test_another_encoding_must_be_named():
    message = refusal("tag", "--lang", "spa", INPUTS / "latin1.txt")
    assert "line 2" in message and "--encoding" in message
    assert "mañana\tspa" in output("tag", "--lang", "spa", "--encoding", "cp1252", INPUTS / "latin1.txt")


def test_scores_ignore_sentence_breaks():
    report = json.loads(output("eval", "--json", INPUTS / "gold.tsv", INPUTS / "pred.tsv"))
    assert [round(report[key], 4) for key in ("accuracy", "macro_f1", "weighted_f1")] == [0.6, 0.3667, 0.5867]


def test_shifted_words_are_refused():
    message = refusal("eval", INPUTS / "gold.tsv", INPUTS / "pred-shifted.tsv")
    assert "gold.tsv, line 2 has 'super'" in message and "pred-shifted.tsv, line 2 has 'da'" in message
