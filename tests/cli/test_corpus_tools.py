"""convert, preprocess, eval, stats and synth, through the command."""

import gzip
import json
from xml.etree import ElementTree

import pytest

from support import DATA, EXAMPLES, INPUTS, column, needs_corpora, output, read, records, refusal, run, written


def tsv(labels):
    return "".join(f"w{number}\t{label}\n" for number, label in enumerate(labels.split())) + "\n"


def test_a_merge_is_reported_in_one_line():
    done = run("convert", "--to", "lince", INPUTS / "coli-tamil.csv")
    assert done.stderr == "cslid: merged Location and name as ne\n"
    assert "padam\tlang2\nsuper\tlang1\n" in done.stdout


def test_lince_labels_need_a_language():
    assert "--lang" in refusal("convert", "--to", "tsv", INPUTS / "hash-words.conll")
    assert output("convert", "--to", "text", INPUTS / "hash-words.conll").startswith('# #lunes " null "\n')


@pytest.mark.parametrize(
    "table", ["tm\tTA\nlocation\tname\n", "from,to\r\ntam,TA\r\nLOCATION, name", '{"tm": "TA", "Location": "name"}']
)
def test_the_users_own_table(tmp_path, table):
    text = output("convert", "--to", "tsv", "--map", written(tmp_path / "map", table), INPUTS / "coli-tamil.csv")
    assert column(text, 1)[:6] == ["TA", "eng", "mixed", "sym", "TA", "name"]


def test_a_sentence_without_an_ending_gets_one():
    assert (
        output("convert", "--to", "coli", stdin="a\ttam\n\nb\teng\n.\tsym\n") == "Word,Tag\na,TM\n*,SYM\nb,EN\n.,SYM\n"
    )


@needs_corpora
@pytest.mark.parametrize("pair", ["spa", "hin", "nep", "msa-ea"])
@pytest.mark.parametrize("split", ["train", "dev", "test"])
def test_lince_survives_jsonl(pair, split):
    path = DATA / "lince" / ("lid_msaea" if pair == "msa-ea" else f"lid_{pair}eng") / f"{split}.conll"
    jsonl = output("convert", "--lang", pair, "--to", "jsonl", path)
    assert output("convert", "--lang", pair, "--to", "lince", stdin=jsonl).encode() == path.read_bytes()


@needs_corpora
def test_treebanks_survive():
    for path in (DATA / "ud").iterdir():
        original = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        assert output("convert", path).encode() == original


def test_preprocess_changes_nothing_unasked():
    text = "@ravi ｓｅｍｍａ www.example.org\n@RAVI ｓｅｍｍａ www.example.org\nபடம் super\n"
    assert output("preprocess", "--to", "text", stdin=text) == text
    cleaned = run(
        "preprocess", "--to", "text", "--mask", "--dedupe", "--normalise", "nfkc", "--script", "latin", stdin=text
    )
    assert (cleaned.stdout, cleaned.stderr) == ("@user semma http://url\n", "cslid: left out 2 sentences\n")


def test_a_split_is_seeded_and_keeps_duplicates_together(tmp_path):
    text = "".join(f"{'WORD' if number % 2 else 'word'} {number // 2}\n" for number in range(200))
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        output("preprocess", "--split", "80,10,10", "--seed", seed, "-o", tmp_path / name, stdin=text)
    parts = [read(tmp_path / "a" / f"{name}.tsv").words[1::2] for name in ("train", "dev", "test")]
    assert list(map(len, parts)) == [160, 20, 20] and sum(len(set(part)) for part in parts) == 100
    first, same, other = ((tmp_path / name / "dev.tsv").read_text() for name in "abc")
    assert first == same != other


def evaluated(tmp_path, gold, *predictions, options=()):
    paths = [written(tmp_path / f"{number}.tsv", tsv(labels)) for number, labels in enumerate((gold, *predictions))]
    return json.loads(output("eval", "--json", *options, *paths))


def test_eval_scores_in_the_gold_tag_set(tmp_path):
    report = evaluated(tmp_path, "lang2 lang2 lang1 ne other fw", "spa spa eng location number hin")
    assert report["accuracy"] == 1 and set(report["labels"]) == {"lang1", "lang2", "ne", "other", "fw"}
    assert evaluated(tmp_path, "tam eng sym", "lang2 lang1 other")["accuracy"] == 1


def test_labels_that_cannot_be_matched_are_an_error(tmp_path):
    paths = written(tmp_path / "a.tsv", tsv("L1 L2 L1 sym")), written(tmp_path / "b.tsv", tsv("tam eng tam sym"))
    assert "--map" in refusal("eval", *paths)
    assert '"accuracy": 1.0' in output("eval", "--json", "--map", written(tmp_path / "map", "L1 tam\nL2 eng"), *paths)
    assert evaluated(tmp_path, "A B C", "A A A")["accuracy"] == 1 / 3


def test_a_file_that_ends_early_is_refused(tmp_path):
    paths = written(tmp_path / "a.tsv", tsv("tam eng")), written(tmp_path / "b.tsv", tsv("tam"))
    assert "b.tsv has ended" in refusal("eval", *paths) and "b.tsv has ended" in refusal("eval", *reversed(paths))


def test_eval_on_parts_of_the_words(tmp_path):
    seen = written(tmp_path / "seen.txt", "W0 w1 w2 w3")
    report = evaluated(tmp_path, "tam tam sym eng tam", "tam tam sym tam tam", options=("--train", seen))
    assert (report["switch_points"]["support"], report["switch_points"]["accuracy"]) == (2, 0.5)
    assert (report["unseen"]["support"], report["unseen"]["accuracy"]) == (1, 1)
    assert report["errors"] == [
        {"word": "w3", "gold": "eng", "predicted": "tam", "count": 1, "context": "w0 w1 w2 [w3] w4"}
    ]
    only = evaluated(tmp_path, "tam tam sym eng", "tam tam sym tam", options=("--labels", "Tamil"))
    assert list(only["labels"]) == ["tam"] and only["macro_f1"] == 0.8


def test_several_runs_are_tested_against_the_first(tmp_path):
    def labelled(name, wrong):
        return written(tmp_path / name, "".join(f"w\t{'eng' if n in wrong else 'tam'}\n\n" for n in range(200)))

    runs = [labelled("a", range(10)), labelled("b", range(5, 16)), labelled("c", range(60))]
    report = json.loads(output("eval", "--json", labelled("gold", ()), *runs))
    first, near, far = report["runs"]
    assert report["accuracy"] == pytest.approx((0.95 + 0.945 + 0.7) / 3) and report["deviation"]["accuracy"] > 0.1
    assert near["p_value"]["accuracy"] > 0.3 and far["p_value"]["accuracy"] < 0.01
    assert first["interval"]["accuracy"] == pytest.approx([0.92, 0.98], abs=0.011)


def test_labels_stay_text_in_tables_and_pictures(tmp_path):
    gold = written(tmp_path / "gold.tsv", "[red]a\t[bold]<x>&\nb\t:smile:\n")
    predicted = "[red]a\t:smile:\nb\t:smile:\n"
    shown = output("eval", "--confusion", "--errors", 3, "--plot", tmp_path / "m.svg", gold, "-", stdin=predicted)
    assert all(text in shown for text in ("[bold]<x>&", ":smile:", "[[red]a]", "cslid:0."))
    assert "[bold]<x>&" in ElementTree.parse(tmp_path / "m.svg").getroot().itertext()


def test_measures_of_mixing():
    text = tsv("eng eng hin hin sym sym hin hin eng eng eng hin hin")
    expected = {"cmi": 45.454545, "m_index": 0.983607, "i_index": 0.3, "language_entropy": 0.99403}
    expected |= {"burstiness": -0.483509, "span_entropy": 1.5}
    assert json.loads(output("stats", "--json", stdin=text)).items() >= expected.items()
    mixed, empty, plain = records(output("stats", "--per-line", "--json", stdin=text + "\n" + tsv("tam tam")))
    assert mixed.items() >= expected.items() and (empty["cmi"], plain["cmi"], plain["burstiness"]) == (0, 0, None)
    assert "█" in output("stats", stdin=text) and "45.4545" in output("stats", "--to", "csv", stdin=text)
    assert "cslid tag" in refusal("stats", EXAMPLES / "comments.txt")


TEXTS = (f"deu={EXAMPLES / 'de.txt'}", f"eng={EXAMPLES / 'en.txt'}")


@pytest.mark.parametrize("strategy", ["random", "parallel"])
def test_synthetic_words_carry_their_files_language(strategy):
    text = output("synth", "--strategy", strategy, *TEXTS)
    assert (
        text
        == output("synth", "--strategy", strategy, *TEXTS)
        != output("synth", "--strategy", strategy, "--seed", 1, *TEXTS)
    )
    sources = {"deu": (EXAMPLES / "de.txt").read_text(), "eng": (EXAMPLES / "en.txt").read_text(), "sym": "."}
    assert all(word in sources[label] for word, label in zip(column(text, 0), column(text, 1), strict=True))
    assert all("\tdeu" in sentence and "\teng" in sentence for sentence in text.split("\n\n")[:8])


@pytest.mark.parametrize(
    "entries", ["hund dog\nkatze cat\n", "dog @ hund\ncat @ katze\n", '"hund","dog"\n"katze","cat"']
)
def test_a_dictionary_is_read_in_either_direction(tmp_path, entries):
    options = ("--strategy", "translated", "--dictionary", f"deu,eng={written(tmp_path / 'd', entries)}")
    assert output("synth", *options, "deu=-", stdin="Hund\nKatze\n") == "dog\teng\n\ncat\teng\n\n"


def test_synth_refuses_what_it_cannot_use(tmp_path):
    assert "deu=" in refusal("synth", EXAMPLES / "de.txt", status=2)
    short = written(tmp_path / "short.txt", "one line\n")
    assert "number of lines" in refusal("synth", "--strategy", "parallel", TEXTS[0], f"eng={short}")


def test_words_that_a_dictionary_lacks_stay(tmp_path):
    german = written(tmp_path / "de.txt", "Meine Schwester kocht jeden Sonntag eine Suppe .\n" * 30)
    english = written(tmp_path / "en.txt", "nothing here is known .\n")
    options = ("--strategy", "translated", "--dictionary", written(tmp_path / "d", "Schwester\tsister\nSuppe\tsoup\n"))
    texts = [
        row["tokens"] for row in records(output("synth", f"deu={german}", f"eng={english}", *options, "--to", "jsonl"))
    ]
    assert sorted(map(len, texts)) == [5] + [8] * 30
    assert any("sister" in words for words in texts)


def test_a_spreadsheet_of_words_reads_back_with_its_sentences(tmp_path):
    comments = "@ravi semma . padam\n-_- 'tis =good\n"
    output("tag", "--lang", "tam", "--to", "csv", "-o", tmp_path / "words.csv", stdin=comments)
    assert output("convert", "--to", "tsv", tmp_path / "words.csv") == output("tag", "--lang", "tam", stdin=comments)


def test_a_second_split_leaves_no_stale_test_set(tmp_path):
    output("preprocess", "--split", "60,20,20", EXAMPLES / "train.tsv", "-o", tmp_path)
    before = (tmp_path / "train.tsv").read_bytes()
    assert "test.tsv" in refusal("preprocess", "--split", "80,20", EXAMPLES / "train.tsv", "-o", tmp_path)
    assert (tmp_path / "train.tsv").read_bytes() == before
