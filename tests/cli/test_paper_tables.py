"""What eval and stats write for a paper."""

import json

import pytest

from support import INPUTS, output, refusal, run, written

AWKWARD = "a\t50%_x|[y]\nb\teng\n"


def test_any_iso_code_counts_and_what_does_not_is_named():
    two_letters = json.loads(output("stats", "--json", stdin="ami\tbn\nbusy\ten\n\nkhub\tBN\nnice\ten\n"))
    assert (two_letters["mixed_sentences"], two_letters["labels"]) == (2, {"ben": 2, "eng": 2})
    own = "I\ten\nlove\ten\n2\tnum\nexample.org\turl\n!\tsym\n"
    for options in (["--json"], ["--per-line", "--json"]):
        done = run("stats", *options, stdin=own)
        assert json.loads(done.stdout)["cmi"] == 0 and "not counted as languages: num, url;" in done.stderr
    assert "Not counted as languages: num, url, sym" in output("stats", stdin=own)


def test_stats_gives_no_advice_that_it_cannot_take():
    message = refusal("stats", INPUTS / "export.csv")
    assert "cslid tag" in message and "--column" not in message


def test_several_files_stand_side_by_side(tmp_path):
    files = written(tmp_path / "a.tsv", "x\ttam\ny\teng\n"), written(tmp_path / "b.tsv", "X\ttam\n\nz\ttam\n")
    report = json.loads(output("stats", "--json", *files))
    assert [(part["words"], part["vocabulary"]) for part in (*report["files"], report)] == [(2, 2), (2, 2), (4, 3)]
    lines = output("stats", "--to", "markdown", *files).splitlines()
    assert {"| measure | a.tsv | b.tsv | all |", "| sentences | 1 | 2 | 3 |"} < set(lines)
    assert (
        "| eng | 1 | 50.00 | 0 | 0.00 | 1 | 25.00 |" in lines
        and "| 40-50 | 1 | 100.00 | 0 | 0.00 | 1 | 33.33 |" in lines
    )


def test_labels_stay_text_in_markdown_and_latex(tmp_path):
    gold = written(tmp_path / "gold.tsv", AWKWARD)
    assert r"| 50%\_x\|\[y\] | 100.00 | 100.00 | 100.00 | 1 |" in output("eval", "--to", "markdown", gold, gold)
    output("stats", gold, "-o", tmp_path / "table.tex")
    latex = (tmp_path / "table.tex").read_text()
    assert latex.startswith("\\begin{tabular}{lrr}\n") and r"50\%\_x\textbar{}{[}y{]} & 1 & 50.00 \\" in latex
    assert latex.isascii() and latex.count(r"\begin") == latex.count(r"\end") == 3


def test_two_systems_are_shown_with_their_difference(tmp_path):
    def labelled(name, wrong):
        return written(tmp_path / name, "".join(f"w\t{'eng' if n < wrong else 'tam'}\n\n" for n in range(200)))

    files = labelled("gold", 0), labelled("first", 10), labelled("second", 50)
    shown = output("eval", "--to", "markdown", *files)
    assert "| difference | −20.00 |" in shown and "mean" not in shown
    report = json.loads(output("eval", "--json", *files))
    assert report["difference"]["accuracy"] == pytest.approx(-0.2)
    assert report["runs"][1]["difference_interval"]["accuracy"] == pytest.approx([-0.255, -0.145], abs=0.011)
    assert "mean ± deviation" in output("eval", *files, files[1])


def test_thousands_of_labels_are_refused_with_the_likely_cause(tmp_path):
    swapped = written(tmp_path / "swapped.tsv", "".join(f"w\tword{number}\n\n" for number in range(10_000)))
    assert "over 1,000 different labels, such as 'word0'" in refusal("eval", "--from", "tsv", swapped, swapped)


def test_rows_of_measures_keep_a_records_label_or_name_it(tmp_path):
    record = '{"id":1,"tokens":["semma","bro"],"labels":["tam","eng"],"label":"positive"}'
    output("stats", "--per-line", "-o", tmp_path / "rows.csv", stdin=record)
    assert "positive" in (tmp_path / "rows.csv").read_text() and ",50" in (tmp_path / "rows.csv").read_text()
    assert "sentences' labels, field id" in run("stats", "--per-line", stdin=record).stderr


def test_stats_reads_a_sheet_with_an_empty_comment():
    sheet = output("tag", "--lang", "tam", "--to", "csv", stdin="semma movie\n\nbro\n")
    assert json.loads(output("stats", "--json", stdin=sheet))["sentences"] == 3


def test_eval_takes_a_gold_tables_label_column(tmp_path):
    gold = written(tmp_path / "gold.csv", "id,comment,first,second\n1,semma padam,a,tam\n2,so good bro,b,eng\n")
    predicted = "tam\tsemma padam\ntam\tso good bro\n"
    assert (
        json.loads(output("eval", "--json", "--label-column", "second", gold, "-", stdin=predicted))["accuracy"] == 0.5
    )
