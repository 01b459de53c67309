"""Each file in tests/inputs/files once lost data or was misread."""

import csv
import io
import os
import pty
import select
import subprocess
import time

import pytest

from support import CSLID, INPUTS, column, output, records, refusal, run, written

FILES = INPUTS / "files"
TAG = ("tag", "--lang", "tam")
SAGT = """\
# sent_id = 1
1\tEvet\tevet\tINTJ\t_\t_\t0\troot\t_\tCSID=TR|Lang=tr
2\t,\t,\tPUNCT\t_\t_\t1\tpunct\t_\tCSID=OTHER
3\t12\t12\tNUM\t_\t_\t1\tdep\t_\tCSID=OTHER
4\tnatürlich\tnatürlich\tADV\t_\t_\t1\tadvmod\t_\tCSID=DE|Lang=de
5\t.\t.\tPUNCT\t_\t_\t1\tpunct\t_\tCSID=OTHER

"""


def test_comments_are_never_written_over(tmp_path):
    assert "--column" in refusal(*TAG, FILES / "author-tab-comment.txt")
    parts_of_speech = written(tmp_path / "pos.tsv", "semma\tADJ\nmovie\tNOUN\npadam\tNOUN\n\n")
    assert "--from tsv" in refusal(*TAG, parts_of_speech)
    assert column(output(*TAG, "--from", "tsv", parts_of_speech), 1) == ["tam", "eng", "tam"]


@pytest.mark.parametrize("name", ["quote-words.tsv", "blank-rows.csv", "sent-column.csv", "slash-tags.txt"])
def test_a_token_file_is_written_back_as_it_was(name):
    assert output("convert", FILES / name) == (FILES / name).read_text()


def test_several_tables_make_one_or_are_refused(tmp_path):
    swapped = written(tmp_path / "swapped.csv", "Tag,Word\ntm,semma\nsym,*\n")
    assert output(*TAG, swapped, FILES / "without-id.csv") == "Tag,Word\ntm,semma\nsym,*\ntm,padam\nen,super\nsym,*\n"
    assert output(*TAG, FILES / "with-id.csv", swapped).endswith("3,*,sym\n,semma,tm\n,*,sym\n")
    assert "(id)" in refusal(*TAG, swapped, FILES / "with-id.csv")


@pytest.mark.parametrize("command", [("classify", "--to", "jsonl"), ("classify", "--to", "csv"), (*TAG, "--to", "csv")])
def test_a_records_own_label_survives(command):
    assert "positive" in output(*command, FILES / "label-field.jsonl")


@pytest.mark.parametrize("name", ["tsv", "coli", "csv"])
def test_no_old_score_stands_beside_a_new_label(name):
    scored = output(*TAG, "--scores", "--to", name, stdin="semma movie\n")
    again = run("tag", "--lang", "spa", stdin=scored)
    assert "0." not in again.stdout and "score" not in again.stdout.lower() and "--scores" in again.stderr


def test_a_sorted_sheet_comes_back_whole():
    tagged = output(*TAG, "--column", "comment", "--to", "csv", INPUTS / "export.csv")
    header, *rows = csv.reader(io.StringIO(tagged))
    csv.writer(sheet := io.StringIO()).writerows([header, *sorted(rows, key=lambda row: row[header.index("word")])])
    back = records(output("convert", "--to", "jsonl", stdin=sheet.getvalue()))
    assert [(row["author"], row["text"]) for row in back] == [
        ("a", "semma padam , vera level"),
        ("b", "first line rendavadhu line"),
        ("c", ""),
    ]


def test_a_mistyped_label_is_reported_with_its_row():
    sheet = 'sentence,note,word,label,position\n1,"two\nlines",semma,tam,1\n2,,padam,tma,1\n2,,bro,eng,2\n'
    assert "'tma' in row 3" in run("convert", stdin=sheet).stderr
    assert run("convert", stdin=sheet.replace("tma", "tam")).stderr == ""


def test_a_treebank_keeps_its_own_spellings(tmp_path):
    gold = written(tmp_path / "sagt.conllu", SAGT)
    wrong = SAGT.replace("CSID=DE|Lang=de", "CSID=TR|Lang=tr").replace("CSID=OTHER", "_", 1)
    assert output("tag", "--lang", "tur,deu", stdin=wrong) == SAGT
    assert '"accuracy": 1.0' in output("eval", "--json", gold, "-", stdin=output("tag", "--lang", "tur,deu", gold))


def test_conllu_passes_the_validator_of_universal_dependencies(tmp_path):
    from udtools import Validator

    words = '{"text": " a\\t b,  c ", "tokens": ["a", "b", ",", "c"], "labels": ["arb", "pes", "sym", "swh"]}'
    lines = output("convert", "--to", "conllu", stdin=words).split("\n")
    assert [line.split("\t")[9] for line in lines[2:6]] == ["Lang=ar", "Lang=fa|SpaceAfter=No", "CSID=sym", "Lang=sw"]
    for number in range(1, 5):  # the validator reads `# text` only where there is a tree
        tree = f"\t_\tX\t_\t_\t{min(number - 1, 1)}\t{'dep' if number > 1 else 'root'}\t_"
        lines[number + 1] = lines[number + 1].replace("\t_" * 7, tree)
    assert (
        Validator(lang="ud", level=2).validate_files([str(written(tmp_path / "a.conllu", "\n".join(lines)))]).passed()
    )


@pytest.mark.parametrize(
    ("name", "opening"),
    [("a.jsonl", '{"text"'), ("a.csv", "\ufeffsentence,"), ("a.conllu", "# sent_id"), ("a", "semma\t")],
)
def test_the_outputs_name_picks_the_format(tmp_path, name, opening):
    output(*TAG, "-o", tmp_path / name, stdin="semma\n")
    assert (tmp_path / name).read_text().startswith(opening)


def test_a_token_file_keeps_its_format_under_its_own_ending(tmp_path):
    output(*TAG, FILES / "without-id.csv", "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().startswith("Word,Tag\n")
    assert ".csv" in refusal(*TAG, "-o", tmp_path / "a.xlsx", stdin="semma\n", status=2)


@pytest.mark.parametrize("name", ["coli-tamil.csv", "comments.conllu"])
def test_a_first_line_that_could_open_a_table_waits(name):
    first, rest = (INPUTS / name).read_bytes().split(b"\n", 1)
    with subprocess.Popen([CSLID, "convert"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(first + b"\n")
        time.sleep(0.7)
        assert process.communicate(rest)[0] == (INPUTS / name).read_bytes()


def test_a_terminal_is_shown_control_characters():
    ours, theirs = pty.openpty()
    subprocess.run([CSLID, "classify", "--lang", "tam", FILES / "escapes.txt"], stdout=theirs, check=True)
    assert select.select([ours], [], [], 5)[0]
    shown = os.read(ours, 10_000).decode()
    assert "␛[2J" in shown and "\x1b" not in shown


def test_spans_and_languages_only():
    line = "semma Vijay movie!\n"
    assert set(column(output(*TAG, "--languages-only", stdin=line), 1)) == {"tam", "eng", "sym"}
    (row,) = records(output(*TAG, "--to", "spans", stdin=line))
    assert [span["label"] for span in row["spans"]] == ["tam", "eng"] and row["spans"][-1]["end"] == len(line) - 1
