"""`select`, `agree` and `convert --corrections`."""

import json

import pytest

from support import EXAMPLES, INPUTS, column, output, records, refusal, run, written


def sentence(number, line, **fields):
    tokens, labels = zip(*(pair.split("/") for pair in line.split()), strict=True)
    return {"id": number, "tokens": tokens, "labels": labels, **fields}


def jsonl(path, *sentences):
    return written(path, "".join(json.dumps(one) + "\n" for one in sentences))


@pytest.fixture
def corpus(tmp_path):
    return jsonl(
        tmp_path / "corpus.jsonl",
        sentence(1, "semma/tam movie/eng", user={"name": "ravi"}, scores=[0.9, 0.99]),
        sentence(2, "romba/tam nalla/tam padam/tam da/tam bro/eng", user={"name": "meena"}, scores=[1, 1, 1, 0.9, 1]),
        sentence(3, "best/eng teaser/eng !/sym", pinned=True, scores=[1, 0.3, 1]),
        sentence(4, "حلو/arz very/eng nice/eng", scores=[1, 1, 1]),
    )


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ("--lang Tamil", [1, 2]),
        ("--lang ara", [4]),
        ("--lang tam,ara", []),
        ("--min-cmi 20 --min-words 3", [2, 4]),
        ("--lang tam --max-words 2 --invert", [2, 3, 4]),
        ("--where ID=2 --where id=3", [2, 3]),
        ("--where user.name=ravi --where id=1", [1]),
        ("--where pinned=TRUE", [3]),
        ("--unsure 2", [3, 1]),
        ("--unsure 1 --lang tam", [1]),
        ("--sample 9 --lang tam", [1, 2]),
    ],
)
def test_select_keeps_whole_sentences(corpus, options, kept):
    whole = records(output("convert", corpus))
    assert records(output("select", *options.split(), corpus)) == [whole[number - 1] for number in kept]


@pytest.mark.parametrize("name", ["hash-words.conll", "coli-tamil.csv"])
def test_select_and_its_inverse_part_a_file_in_its_own_format(name):
    first, second = (output("select", "--min-words", 5, *invert, INPUTS / name) for invert in ([], ["--invert"]))
    header = "Word,Tag\n" if name.endswith(".csv") else ""
    assert first != header != second
    assert output("convert", INPUTS / name) in (
        first + second.removeprefix(header),
        second + first.removeprefix(header),
    )


def test_a_treebank_keeps_its_columns_through_select_and_corrections(tmp_path):
    treebank = (INPUTS / "comments.conllu").read_text()
    assert output("select", "--lang", "tam", "--sample", 1, stdin=treebank) == treebank
    checked = jsonl(tmp_path / "checked.jsonl", sentence(1, "trailer/eng la/tam mass/tam !/_"))
    assert output("convert", "--corrections", checked, stdin=treebank) == treebank.replace("Lang=en|", "Lang=ta|")


def test_select_keeps_raw_text_raw():
    assert output("select", "--min-words", 2, stdin="a\nb,  c\n") == "b,  c\n"
    kept = output("select", "--column", "comment", "--where", "author=meena", EXAMPLES / "export.csv")
    assert "indha paattu romba nalla irukku" in kept and "102" in kept and "ravi" not in kept


@pytest.mark.parametrize("format_name", ["tsv", "csv"])
def test_unsure_reads_the_scores_of_other_formats(corpus, format_name):
    converted = corpus.with_suffix(f".{format_name}")
    output("convert", "--to", format_name, corpus, "-o", converted)
    (picked,) = records(output("select", "--unsure", 1, "--to", "jsonl", converted))
    assert picked["scores"] == [1, 0.3, 1]


def test_select_names_what_is_missing(corpus):
    assert "--scores" in refusal("select", "--unsure", 5, EXAMPLES / "dev.tsv")
    assert "cslid tag" in refusal("select", "--lang", "tam", EXAMPLES / "comments.txt")
    assert "id, user, pinned" in refusal("select", "--where", "auther=ravi", corpus)
    assert "FIELD=VALUE" in refusal("select", "--where", "ravi", corpus, status=2)


def test_agree_compares_shared_sentences_in_any_order_and_format(tmp_path):
    first = written(tmp_path / "a.tsv", "semma\tTM\nmovie\tEN\n\nonly\tEN\n\nthala\tTM\nmass\tEN\n\n")
    second = jsonl(
        tmp_path / "b.jsonl",
        sentence(3, "thala/name mass/eng"),
        sentence(1, "semma/tam movie/eng"),
        sentence(2, "only/eng", checked=False),
    )
    done = run("agree", "--json", first, second)
    report = json.loads(done.stdout)
    assert (report["words"], report["observed"], report["cohen_kappa"]) == (4, 0.75, pytest.approx(0.6))
    assert report["labels"]["EN"]["cohen_kappa"] == 1
    assert report["disagreements"] == [{"labels": ["TM", "name"], "count": 1, "words": ["thala"]}]
    assert "not compared: 1" in done.stderr
    assert "0.600" in output("agree", first, second)


def test_agree_counts_in_linces_own_labels(tmp_path):
    files = [written(tmp_path / name, "a\tlang1\n2\tother\n!\tother\n") for name in ("a.conll", "b.conll")]
    assert list(json.loads(output("agree", "--json", *files))["labels"]) == ["other", "lang1"]


def test_merge_takes_the_majority_and_marks_the_rest(tmp_path):
    lines = ["thala/tam mass/eng", "thala/name mass/eng", "thala/eng mass/tam"]
    files = [jsonl(tmp_path / f"{name}.jsonl", sentence(1, line)).name for name, line in zip("abc", lines, strict=True)]
    jsonl(tmp_path / "c.jsonl", sentence(2, "extra/eng"), sentence(1, lines[2]))
    output("agree", *files, "--merge", "merged.jsonl", cwd=tmp_path)
    shared, extra = records((tmp_path / "merged.jsonl").read_text())
    votes = {"a.jsonl": "tam", "b.jsonl": "name", "c.jsonl": "eng"}
    assert (shared["labels"], shared["disputed"]) == (
        ["disputed", "eng"],
        [{"index": 0, "word": "thala", "votes": votes}],
    )
    assert (extra["id"], extra["labels"], extra["disputed"]) == (2, ["eng"], [])


def test_agree_refuses_what_it_cannot_compare(corpus):
    assert "two files" in refusal("agree", corpus, status=2)
    assert "share no" in refusal("agree", corpus, EXAMPLES / "dev.tsv")
    assert "no labels" in refusal("agree", corpus, EXAMPLES / "comments.txt")


def test_corrections_go_back_and_are_not_picked_again(corpus, tmp_path):
    checked = written(tmp_path / "checked.tsv", "best\teng\nteaser\tname\n!\tsym\n\nstray\teng\n\n")
    done = run("convert", corpus, "--corrections", checked)
    before, after = records(output("convert", corpus)), records(done.stdout)
    assert after.pop(2) == before.pop(2) | {"labels": ["eng", "name", "sym"], "scores": [1, 1, 1], "checked": True}
    assert after == [one | {"checked": False} for one in before]
    assert "stray" in done.stderr
    assert [one["id"] for one in records(output("select", "--unsure", 9, stdin=done.stdout))] == [1, 2, 4]


def test_copies_take_their_own_corrections_and_later_files_win(tmp_path):
    corpus = jsonl(tmp_path / "corpus.jsonl", *(sentence(n, "thala/tam") for n in (1, 2)), sentence(3, "da/tam"))
    first = jsonl(tmp_path / "1.jsonl", sentence(2, "thala/name"), sentence(1, "thala/eng"), sentence(3, "da/eng"))
    second = jsonl(tmp_path / "2.jsonl", sentence(3, "da/other"))
    corrected = output("convert", corpus, "--corrections", first, "--corrections", second, "--to", "tsv")
    assert column(corrected, 1) == ["eng", "name", "other"]


def test_corrections_that_fit_nothing_are_refused(corpus, tmp_path):
    assert "none of" in refusal("convert", corpus, "--corrections", EXAMPLES / "dev.tsv", "-o", tmp_path / "out.jsonl")
    assert not (tmp_path / "out.jsonl").exists()


def test_lang1_is_not_matched_with_a_named_language_by_guess(corpus, tmp_path):
    lince = written(tmp_path / "a.conll", "# sent_enum = 1\nsemma\tlang2\nmovie\tlang1\n\n")
    assert "--lang" in refusal("agree", lince, corpus)
    assert "--lang" in refusal("convert", lince, "--corrections", corpus)
    assert json.loads(output("agree", "--json", "--lang", "tam", lince, corpus))["observed"] == 1


def test_a_sheet_has_its_columns_though_the_first_input_gives_nothing(corpus, tmp_path):
    short = jsonl(tmp_path / "short.jsonl", sentence(0, "ok/eng", user={}, scores=[1]))
    assert "meena" in output("select", "--min-words", 5, "--to", "csv", short, corpus)
