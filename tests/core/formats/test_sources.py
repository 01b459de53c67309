"""What other programs export: tables, workbooks, JSON, chats and annotation tools."""

import json
import warnings
from pathlib import PurePosixPath

import numpy as np
import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

import lidcore
from lidcore import CslidError
from lidcore.formats import ReadOptions, open_source
from lidcore.formats.blocks import LONGEST_SENTENCE
from lidcore.streams import files
from support import INPUTS, written

FILES = INPUTS / "files"
COMMENTS = [{"id": 1, "comment": "semma padam"}, {"id": 2, "comment": "vera\nlevel"}]
pytestmark = pytest.mark.filterwarnings("ignore:.*left out")


def read(path, **options):
    return list(lidcore.read(path, **options))


def texts(path, **options):
    return [sentence.text for sentence in read(path, **options)]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_table_of_one_column():
    assert texts(FILES / "one-column.csv", column="text") == [
        "semma padam",
        "vijay mass",
        "call me; text",
        "vera level;bro",
    ]
    assert texts(FILES / "one-column-empty.csv", column="comment") == ["semma padam", "", "vera level"]


@pytest.mark.parametrize("plain_rows", [0, 500])
def test_quotes_between_tabs_are_read_row_by_row(tmp_path, plain_rows):
    rows = (
        "a\tb\n" * plain_rows
        + (FILES / "quote-comments.tsv").read_text()
        + '"say ""hi"""\tx\n"two\nlines"\tx\n"so"\tx\n'
    )
    assert texts(written(tmp_path / "a.tsv", rows), column="1")[plain_rows:] == [
        *('"mokka padam', "songs paravala", 'screen size 55"', "vera level"),
        *('say "hi"', "two\nlines", '"so"'),
    ]


def test_a_workbook(tmp_path):
    rows = [["My export"], [], [None, "id", "comment"], *([None, *row.values()] for row in COMMENTS)]
    path = workbook(tmp_path / "a.xlsx", about=[["nothing"]], comments=rows)
    with pytest.warns(match="and not about"):
        assert [(s.fields["id"], s.text) for s in read(path, column="comment")] == [
            ("1", "semma padam"),
            ("2", "vera\nlevel"),
        ]
    (sentence,) = read(workbook(tmp_path / "b.xlsx", words=[["Word", "Tag"], ["padam", "tm"], [100, "number"]]))
    assert (sentence.tokens, sentence.labels) == (["padam", "100"], ["tam", "number"])


def test_parquet_and_hugging_face_records(tmp_path):
    rows = [{"idx": 0, "words": ["vamos", "to", "!"], "lid": ["lang2", "lang1", "other"]}]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "a.parquet")
    as_numpy_prints = "idx,words,lid\n0,['vamos' 'to' '!'],\"['lang2' 'lang1'\n 'other']\"\n"
    paths = written(tmp_path / "a.json", json.dumps(rows[0])), written(tmp_path / "a.csv", as_numpy_prints)
    for path in (tmp_path / "a.parquet", *paths):
        (sentence,) = read(path, lang="spa")
        assert (sentence.text, sentence.labels, list(sentence.fields)) == ("vamos to !", ["spa", "eng", "sym"], ["idx"])


@pytest.mark.parametrize("name", ["a.xlsx", "a.parquet", "a.json"])
def test_a_broken_container_is_refused(tmp_path, name):
    with pytest.raises(CslidError, match=f"{name}.*: not "):
        read(written(tmp_path / name, "[{broken"))


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(("content", "column"), [(COMMENTS, "comment"), ({"items": COMMENTS}, "items.comment")])
def test_a_json_array(tmp_path, content, column, indent):
    sentences = read(written(tmp_path / "export", json.dumps(content, indent=indent)), column=column)
    assert [s.fields | {"comment": s.text} for s in sentences] == COMMENTS


def test_a_list_within_a_record():
    with pytest.warns(match="id, title, description"):
        sentences = read(FILES / "video.info.json", column="comments.text")
    assert [s.fields["author"] for s in sentences] == ["@user0", "@user1", "@user2", "@user3"]
    with pytest.raises(CslidError, match=r"pick one of comments\.text"):
        read(FILES / "video.info.json")


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("3/12/24, 9:15\u202fPM - ", "3/12/24, 9:15 PM"),
        ("12.03.24, 21:15 - ", "12.03.24, 21:15"),
        ("12/3/2024 9:15 p. m. - ", "12/3/2024 9:15 p. m."),
        ("[12/03/24, 9:15:03\u202fPM] ", "12/03/24, 9:15:03 PM"),
        ("\u200e[2024-03-12, 21:15:03] ", "2024-03-12, 21:15:03"),
    ],
)
def test_whatsapp(tmp_path, stamp, time):
    entries = ["Family: \u200eMessages are encrypted.", 'Amma changed the subject to "a: b"', "Amma: note: vaa\n\nda"]
    entries += ["Amma: <Media omitted>", "Thambi: seri <This message was edited>"]
    with pytest.warns(match="3 of WhatsApp's own notices"):
        sentences = read(written(tmp_path / "chat.txt", "".join(f"{stamp}{entry}\n" for entry in entries)))
    assert [(s.fields["time"], s.fields["sender"], s.text) for s in sentences] == [
        (time, "Amma", "note: vaa\n\nda"),
        (time, "Thambi", "seri"),
    ]


def test_chats_marks_are_no_part_of_a_word(tmp_path):
    text = "@UTF8\n@Languages:\tspa, eng\n*ANA:\t“oh no, °softer° ⌈2 <one two> [@s:eng] tres⌉2 four [@s] .\n"
    (sentence,) = read(written(tmp_path / "talk.cha", text))
    assert sentence.text == "“ oh no , softer one two tres four ."
    assert " ".join(sentence.labels) == "sym spa spa sym spa eng eng spa eng sym"


def test_spans_label_the_words_that_they_touch(tmp_path):
    record = {"text": "semma, da movieku ok", "label": [[0, 9, "tam"], [10, 15, "eng"], [15, 17, "tam"]]}
    (sentence,) = read(written(tmp_path / "a.jsonl", json.dumps(record)))
    assert sentence.labels == ["tam", "sym", "tam", "mixed", "_"]


def test_label_studios_annotations_come_before_its_predictions(tmp_path):
    def result(label):
        return {"result": [{"type": "labels", "value": {"start": 2, "end": 7, "text": "semma", "labels": [label]}}]}

    annotations = [result("tam"), result("kan") | {"was_cancelled": True}]
    task = {
        "id": 9,
        "data": {"text": "🔥 semma", "by": "a"},
        "predictions": [result("eng")],
        "annotations": annotations,
    }
    (sentence,) = read(written(tmp_path / "export.json", json.dumps([task])))
    assert (sentence.labels, sentence.fields) == (["_", "tam"], {"by": "a", "checked": True})


def test_regions_that_are_no_labels_are_passed_over(tmp_path):
    choice = {"type": "choices", "value": {"choices": ["spam"]}}
    region = {"value": {"start": 0, "end": 5, "labels": ["tam"]}, "score": 0.5}
    relation = {"type": "relation", "from_id": "a", "to_id": "b"}
    predictions = [7, {"result": [choice, region, relation]}]
    task = {"data": {"text": "semma", "likes": float("nan")}, "predictions": predictions}
    (sentence,) = read(written(tmp_path / "tasks.json", json.dumps([task])))
    assert (sentence.labels, sentence.scores) == (["tam"], [0.5])


def test_a_long_json_array_keeps_its_items_and_their_numbers(tmp_path):
    items = [{"id": 10**30 + number, "text": "padam " * 200} for number in range(1000)]
    assert [s.fields["id"] for s in read(written(tmp_path / "a.json", json.dumps(items)))] == [i["id"] for i in items]
    with pytest.raises(CslidError, match="1001"):
        read(written(tmp_path / "a.json", json.dumps([*items, {"id": 0}])))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"text": "New York da", "tokens": ["NewYork", "da"], "labels": ["name", "tam"]}'),
        ("a.conllu", "# text = New York da\n1\tNewYork" + "\t_" * 8 + "\n2\tda" + "\t_" * 8 + "\n"),
    ],
)
def test_a_text_that_has_a_space_inside_a_word_does_not_place_the_words(tmp_path, name, content):
    (sentence,) = read(written(tmp_path / name, content))
    assert [sentence.text[start:end] for start, end in sentence.offsets] == ["NewYork", "da"]


def test_fields_from_python_are_written_whatever_their_type(tmp_path):
    fields = {"likes": np.int64(3), "file": PurePosixPath("a/b")}
    lidcore.write([lidcore.Sentence(["da"], ["tam"], "da", fields=fields)], tmp_path / "a.jsonl")
    assert read(tmp_path / "a.jsonl")[0].fields == {"likes": 3, "file": "a/b"}


def labelled(path, **options):
    batches = list(open_source(path, ReadOptions("labelled", sentence_labels=True, **options)))
    return [pair for batch in batches for pair in zip(batch.texts, batch.sentence_labels, strict=True)]


def test_a_label_for_each_line(tmp_path):
    right = [("semma padam", "pos"), ("mokka padam", "neg"), ("vera level", "pos")]
    assert (
        labelled(FILES / "sentiment-header.tsv") == labelled(FILES / "annotator-column.tsv", label_column="2") == right
    )
    table = "id,label,text\n" + "".join(f"7,{label},{text}\n" for text, label in right)
    assert labelled(written(tmp_path / "a.csv", table)) == right
    with pytest.raises(CslidError, match="--label-column"):
        labelled(FILES / "annotator-column.tsv")


def test_a_sheet_that_was_sorted_out_of_its_order_is_refused(tmp_path):
    rows = "sent_id,word,label\n1,a,eng\n2,b,eng\n3,c,eng\n1,d,tam\n3,e,tam\n"
    with pytest.raises(CslidError, match="line 6: sentence 3 comes back"):
        read(written(tmp_path / "a.csv", rows))


@pytest.mark.parametrize("block_bytes", [7_001, 1 << 20])
def test_a_token_file_without_blank_lines_is_read_in_parts_and_written_whole(tmp_path, monkeypatch, block_bytes):
    monkeypatch.setattr(files, "BLOCK_BYTES", block_bytes)
    path = written(tmp_path / "a.tsv", "ok\teng\n\n" + "da\ttam\n" * (2 * LONGEST_SENTENCE + 5) + "\n")
    sentences = read(path)
    assert [len(s.tokens) for s in sentences] == [1, LONGEST_SENTENCE, LONGEST_SENTENCE, 5]
    with warnings.catch_warnings(action="error"):
        lidcore.write(sentences, tmp_path / "b.tsv")
    assert (tmp_path / "b.tsv").read_text() == path.read_text()
