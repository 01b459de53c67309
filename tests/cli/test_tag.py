import gzip
import json
import os
import pty
import random
import select
import subprocess
import sys
import time

import pytest

import lidcore
from support import CSLID, EXAMPLES, INPUTS, column, output, records, refusal, run, written

TAG = ("tag", "--lang", "tam")
COMMENTS = EXAMPLES / "comments.txt"


def test_words_and_labels():
    assert output(*TAG, stdin="semma movie!\n\n10") == "semma\ttam\nmovie\teng\n!\tsym\n\n\n10\tnumber\n\n"


@pytest.mark.parametrize("lang", ["ta", "Tamil", "TAM", "tam,eng", "en,ta"])
def test_names_for_a_language(lang):
    assert output("tag", "--lang", lang, COMMENTS) == output(*TAG, COMMENTS)


def test_the_library_gives_the_same_sentences():
    rows = records(output(*TAG, "--to", "jsonl", "--scores", COMMENTS))
    sentences = lidcore.load("tam").tag(COMMENTS.open(encoding="utf-8"), scores=True)
    assert rows == [
        {
            "text": s.text,
            "tokens": s.tokens,
            "labels": s.labels,
            "offsets": list(map(list, s.offsets)),
            "scores": s.scores,
        }
        for s in sentences
    ]


@pytest.mark.parametrize("options", [TAG, ("tag",), ("classify",), ("preprocess",), ("convert", "--to", "csv")])
def test_empty_input_gives_empty_output(options):
    assert output(*options) == ""


def test_gzip_in_and_out(tmp_path):
    packed = written(tmp_path / "in.txt.gz", gzip.compress(COMMENTS.read_bytes()))
    output(*TAG, packed, "-o", tmp_path / "out.gz")
    unpacked = gzip.decompress((tmp_path / "out.gz").read_bytes()).decode()
    assert unpacked == output(*TAG, COMMENTS) == output(*TAG, stdin=packed.read_bytes())


def test_preprocessing_first_changes_nothing():
    text = (INPUTS / "separators.txt").read_bytes()
    assert output(*TAG, stdin=output("preprocess", stdin=text)) == output(*TAG, stdin=text)


@pytest.mark.parametrize("options", [TAG, ("tag", "--to", "jsonl", "--scores")])
def test_jobs_change_nothing(tmp_path, options):
    rng, words = random.Random(0), (EXAMPLES / "mixed.txt").read_text().split()
    lines = (" ".join(word + rng.choice(["", "a", "ing"]) for word in rng.choices(words, k=9)) for _ in range(40_000))
    path = written(tmp_path / "large.txt", "\n".join(lines))
    assert output(*options, "--jobs", 3, path) == output(*options, "--jobs", 1, path)


def test_an_error_after_forking_is_still_one_line(tmp_path):
    path = written(tmp_path / "large.txt", b"semma padam bro\n" * 200_000 + b"\xff\n")
    assert "line 200001" in refusal(*TAG, "--jobs", 2, path, "-o", tmp_path / "out.tsv")
    assert list(tmp_path.iterdir()) == [path]


def test_each_line_is_answered_as_it_arrives():
    with subprocess.Popen([CSLID, *TAG], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for word in (b"semma", b"padam"):
            process.stdin.write(word + b"\n")
            assert select.select([process.stdout], [], [], 30)[0]
            assert process.stdout.read(100) == word + b"\ttam\n\n"


@pytest.mark.parametrize("skipped", [1, 900_000])
def test_a_closed_pipe_ends_it_quietly(skipped):
    command = f"yes semma | {CSLID} tag --lang tam --jobs 2 | head -{skipped} | head -1"
    done = subprocess.run(command, shell=True, capture_output=True, timeout=60)
    assert (done.stdout, done.stderr) == (b"semma\ttam\n", b"")


def test_the_locale_changes_nothing():
    plain = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert output(*TAG, stdin=COMMENTS.read_bytes(), env=plain) == output(*TAG, COMMENTS)


def on_terminal(text, **environment):
    ours, theirs = pty.openpty()
    command = [CSLID, *TAG, "--to", "inline"]
    subprocess.run(
        command, input=text.encode(), stdout=theirs, env=os.environ | {"NO_COLOR": ""} | environment, check=True
    )
    return os.read(ours, 10_000).decode()


def test_colour_only_on_a_terminal_and_text_stays_text():
    assert output(*TAG, "--to", "inline", stdin="semma movie") == "semma/tam movie/eng\n"
    assert on_terminal("semma movie", NO_COLOR="1") == "semma/tam movie/eng\r\n"
    shown = on_terminal("semma \x1b[2J <b>")
    assert "\x1b[32msemma\x1b[0m" in shown and "<b>" in shown and "\x1b[2J" not in shown


def test_tagging_imports_no_torch():
    code = (
        "import sys, lidcore; list(lidcore.load().tag(['semma bro', 'hola amigo', 'guten Tag'])); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in modules and not {"torch", "transformers", "click", "sklearn"} & set(modules)


@pytest.mark.parametrize(
    ("options", "stdin", "status", "words"),
    [
        (("--lang", "elvish"), "", 2, "unknown language 'elvish'"),
        (("--lang", "tam,deu", "--model", "dravidian"), "", 2, "does not know German"),
        (("--lang", "tlh"), "", 2, "does not know Klingon"),
        (("--model", "nowhere"), "", 1, "no such model"),
        (("--lang", "tam", "absent.txt"), "", 1, "absent.txt"),
        (("--lang", "tam", "--encoding", "morse"), "a", 2, "--encoding"),
        (("--lang", "tam", "--to", "xml"), "", 2, "--to"),
        (("--lang", "tam"), b"ok\n\x00\x01", 1, "line 2: binary data"),
        (("--lang", "tam"), "semma".encode("utf-16"), 1, "--encoding"),
        (("--lang", "tam"), gzip.compress(b"semma padam\n" * 99)[:30], 1, "cannot be read"),
        (("--lang", "tam"), "a\ttam\nb\nc\teng\n", 1, "line 2: 1 columns"),
        pytest.param(("--lang", "tam"), "ok\n" + "a" * 10_000_001, 1, "line 2: longer than", id="long"),
    ],
)
def test_bad_input_gets_one_line(options, stdin, status, words):
    assert words in refusal("tag", *options, stdin=stdin, status=status)


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
def test_a_full_disk():
    assert "No space left" in refusal(*TAG, COMMENTS, "-o", "/dev/full")
    done = subprocess.run(f"{CSLID} tag --lang tam {COMMENTS} > /dev/full", shell=True, capture_output=True)
    assert (done.returncode, done.stderr) == (1, b"cslid: No space left on device\n")


def test_an_existing_output_survives_a_failure(tmp_path):
    path = written(tmp_path / "out.tsv", "precious")
    assert run(*TAG, COMMENTS, INPUTS / "latin1.txt", "-o", path).returncode == 1
    assert path.read_text() == "precious" and list(tmp_path.iterdir()) == [path]


def test_a_terminated_run_leaves_no_partial_file(tmp_path):
    with subprocess.Popen([CSLID, *TAG, "-o", tmp_path / "out.tsv"], stdin=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b"semma\n")
        while not any(path.stat().st_size for path in tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
        assert process.wait() == 143
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("lang", "before", "after"),
    [
        ("spa", "hola\tlang1\tO\nfriend\tlang2\tB-X\n!\tne\tO\n", "hola\tlang2\tO\nfriend\tlang1\tB-X\n!\tother\tO\n"),
        ("hin", "bahut\ten\tADV\ngood\thi\tADJ\n12\trest\tNUM\n", "bahut\thi\tADV\ngood\ten\tADJ\n12\trest\tNUM\n"),
    ],
)
def test_only_the_language_column_changes(lang, before, after):
    comment = "# sent_enum = 7\tpositive\n"
    assert output("tag", "--lang", lang, stdin=f"{comment}{before}\n") == f"{comment}{after}\n"


def test_output_stays_within_the_target_labels():
    text = "nalla padam Chennai 100 ಚೆನ್ನಾಗಿದೆ"
    assert column(output(*TAG, "--tagset", "lince", stdin=text), 1) == ["lang2", "lang2", "ne", "other", "fw"]
    assert column(output(*TAG, "--tagset", "coli", stdin=text), 1) == ["TM", "TM", "LOCATION", "NUMBER", "OTHER"]


def test_a_spreadsheet_keeps_its_columns_and_runs_no_formula():
    table = 'id,comment,label\n=1+1,"@ravi semma",-3\n2,,x\n'
    assert output(*TAG, "--column", "comment", "--to", "csv", stdin=table) == (
        "\ufeffsentence,id,source_label,word,label,position\r\n"
        "1,'=1+1,-3,'@ravi,sym,1\r\n1,'=1+1,-3,semma,tam,2\r\n2,2,x,,,\r\n"
    )


def test_without_lang_each_line_finds_its_languages():
    expected = ["tam-eng", "mal-eng", "spa-eng", "hin-eng", "deu-eng", "fra", "eng", "und"]
    assert column(output("classify", EXAMPLES / "mixed.txt"), 0) == expected
    rows = records(output("tag", "--to", "jsonl", EXAMPLES / "mixed.txt"))
    assert [row["labels"][0] for row in rows] == ["tam", "mal", "spa", "hin", "deu", "fra", "eng", "sym"]
    assert all(0 < row["score"] <= 1 for row in records(output("classify", "--to", "jsonl", EXAMPLES / "mixed.txt")))


def test_any_languages():
    text = "Ich komme später çünkü bugün çok işim var"
    assert column(output("tag", "--lang", "de,Turkish", stdin=text), 1) == ["deu"] * 3 + ["tur"] * 5
    assert (
        output("tag", "--lang", "zh", "--to", "inline", stdin="我很喜欢this movie")
        == "我很喜欢/zho this/eng movie/eng\n"
    )
    assert column(output("tag", "--lang", "sw", stdin="ninakupenda sana"), 1) == ["swa", "swa"]


def test_a_script_speaks_for_itself():
    assert column(output("tag", stdin="это очень cool идея"), 1) == ["rus", "rus", "eng", "rus"]
    assert column(output("tag", "--lang", "hin", stdin="अच्छा movie привет"), 1) == ["hin", "eng", "rus"]


def test_names_take_a_language_on_request():
    text = "Chennai la Vijay 2 trailerukku vandhaar !"
    assert column(output(*TAG, stdin=text), 1) == ["location", "tam", "name", "number", "mixed", "tam", "sym"]
    labels = column(output(*TAG, "--languages-only", stdin=text), 1)
    assert (labels[3], labels[6]) == ("number", "sym") and set(labels) <= {"tam", "eng", "number", "sym"}


def test_models_are_described():
    text = " ".join(output("models").split())
    assert all(words in text for words in ("Tulu (tcy)", "model-labelled", "CC BY 4.0", "Cyrl: ", "ben*", " snd,"))
    (world,) = json.loads(output("models", "world", "--json"))
    assert "rus" in world["scripts"]["Latn"] and "rus" not in world["measured"]["Latn"]
