import json
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lidcore.bundled.loading import BUNDLED
from support import CSLID, EXAMPLES, column, output, refusal, written
from tiny import as_tsv, save_encoder, toy_sentences

SMALL = ("--set", "bucket_bits=12")


def test_a_shared_task_round_trip(tmp_path):
    task, model = EXAMPLES / "shared-task", tmp_path / "m"
    output("train", task / "train.csv", "--dev", task / "val.csv", "-o", model, *SMALL)
    rows = output("tag", "--model", model, task / "test.csv").split()
    assert [row.split(",")[0] for row in rows] == (task / "test.csv").read_text().split()
    assert rows[:5] == ["Word,Tag", "padam,tm", "romba,tm", "super,en", "*,sym"]
    assert output("tag", "--model", model, stdin="romba super") == "romba\ttm\nsuper\ten\n\n"
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["README.md", "cslid.json", "m", "weights.safetensors"]


@pytest.mark.parametrize("options", [(), ("--epochs", 4), ("--epochs", 4, "--set", "adapt=weights")], ids=str)
def test_adapting_learns_a_new_label_and_keeps_the_old(tmp_path, options):
    lines = [[("semma", "tam"), (word, "slang"), ("movie", "eng")] for word in ("yolo", "bruh")] * 20
    output("train", written(tmp_path / "own.tsv", as_tsv(lines)), "--init", "dravidian", *options, "-o", tmp_path / "m")
    text = output("tag", "--model", tmp_path / "m", stdin="padam bruh movie\nenikku orupaadu ishtamaayi")
    assert column(text, 1) == ["tam", "slang", "eng", "mal", "mal", "mal"]


def test_a_model_of_whole_lines(tmp_path):
    def lines(seed):
        words = [
            [w for w, label in s if label == "tam"] if n % 2 else [w for w, label in s if label == "eng"]
            for n, s in enumerate(toy_sentences(150, seed))
        ]
        return "".join(f"{' '.join(own)} !\t{'AB'[n % 2]}\n" for n, own in enumerate(words) if own)

    gold = written(tmp_path / "dev.tsv", lines(2))
    output("train", written(tmp_path / "train.tsv", lines(1)), "--task", "sentence", "-o", tmp_path / "m", *SMALL)
    predicted = output("classify", "--model", tmp_path / "m", gold)
    assert json.loads(output("eval", "--json", gold, "-", stdin=predicted))["accuracy"] > 0.95
    assert "cslid classify" in refusal("tag", "--model", tmp_path / "m", stdin="a", status=2)


def test_a_killed_run_resumes_to_the_same_model(tmp_path, toy):
    arguments = ["train", toy / "train.tsv", "--dev", toy / "dev.tsv", "--epochs", 12, *SMALL]
    output(*arguments, "-o", tmp_path / "whole")
    with subprocess.Popen([CSLID, *map(str, arguments), "-o", tmp_path / "cut"], stderr=subprocess.PIPE) as process:
        next(line for line in process.stderr if b"epoch 2/" in line)
        process.kill()
    assert not (tmp_path / "cut").exists() and (tmp_path / "cut.checkpoint" / "model.pt").exists()
    assert "--resume" in refusal(*arguments, "--seed", 5, "--resume", "-o", tmp_path / "cut")
    output(*arguments, "--resume", "-o", tmp_path / "cut")
    assert len({(tmp_path / name / "weights.safetensors").read_bytes() for name in ("whole", "cut")}) == 1
    assert not (tmp_path / "cut.checkpoint").exists()


@pytest.mark.parametrize("kind", ["transformer", "compact"])
def test_two_processes_train_one_model(tmp_path, toy, tiny_encoder, kind):
    launcher = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        "--master-port=29617",
    ]
    options = ["--encoder", tiny_encoder, "--set", "learning_rate=3e-3"] if kind == "transformer" else []
    options += ["--epochs", "6", "-o", tmp_path / "m"]
    command = [*launcher, "-m", "cslid", "train", toy / "train.tsv", "--dev", toy / "dev.tsv", *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and done.stderr.count("cslid: saved") == 1, done.stderr
    predicted = output("tag", "--model", tmp_path / "m", toy / "dev.tsv")
    assert json.loads(output("eval", "--json", toy / "dev.tsv", "-", stdin=predicted))["accuracy"] > 0.9


def test_a_full_disk_leaves_the_old_model(tmp_path, toy):
    model = shutil.copytree(BUNDLED / "dravidian", tmp_path / "m")
    before = (model / "cslid.json").read_text()

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    done = subprocess.run(
        [CSLID, "train", toy / "train.tsv", "-o", model, *SMALL], capture_output=True, text=True, preexec_fn=small_disk
    )
    assert done.returncode == 1 and "File too large" in done.stderr and "Traceback" not in done.stderr
    assert (model / "cslid.json").read_text() == before and list(tmp_path.iterdir()) == [model]


@pytest.mark.parametrize(
    ("text", "options", "status", "words"),
    [
        ("", (), 1, "no words"),
        ("just a comment\n", (), 1, "no labels"),
        ("a\ttam\n", ("--recipe", "magic"), 2, "tfidf-svm"),
        ("a\ttam\n", ("--set", "epoch=3"), 2, "did you mean epochs"),
        ("a\ttam\n", ("--epochs", 0), 2, "above 0"),
        ("a\ttam\n", ("--set", "mlm=first"), 2, "--encoder"),
        ("a\ttam\nb\teng\n", ("--device", "abacus"), 2, "--device"),
        ("a\ttam\nb\teng\n", ("--encoder", EXAMPLES), 1, "cannot load this encoder"),
    ],
)
def test_bad_training_input_gets_one_line(tmp_path, text, options, status, words):
    assert words in refusal("train", "-o", tmp_path / "m", *options, stdin=text, status=status)
    assert not list(tmp_path.iterdir())


def test_a_folder_of_other_files_is_not_replaced(tmp_path, toy):
    written(tmp_path / "thesis.txt", "years of work")
    assert "thesis.txt" in refusal("train", toy / "train.tsv", "-o", tmp_path)


def test_a_card_is_checked_first_and_then_written(tmp_path, toy):
    arguments = ("train", toy / "train.tsv", "--recipe", "textcat", "-o", tmp_path / "m", "--card")
    assert "--card" in refusal(*arguments, written(tmp_path / "bad.toml", "[[sources]]\ndata = 'x'"))
    output(*arguments, written(tmp_path / "card.toml", "summary = 'Made-up words.'"))
    assert "Made-up words." in (tmp_path / "m" / "README.md").read_text()
    assert "Made-up words." in output("models", tmp_path / "m")


def test_encoders_are_compared_and_the_best_is_kept(tmp_path, toy, tiny_encoder):
    encoders = ("--encoder", save_encoder(tmp_path / "other", "bpe"), "--encoder", tiny_encoder)
    table = output("train", toy / "train.tsv", "--dev", toy / "dev.tsv", *encoders, "-o", tmp_path / "m")
    about = json.loads((tmp_path / "m" / "cslid.json").read_text())["about"]
    assert "subwords per word" in table and "correlation with F1" in table
    assert about["recipe"]["encoder"] == max(about["encoders"], key=lambda row: row["weighted_f1"])["encoder"]


def test_a_real_encoder_where_one_is_downloaded(tmp_path):
    from huggingface_hub import try_to_load_from_cache

    weights = try_to_load_from_cache("sentence-transformers/all-MiniLM-L6-v2", "model.safetensors")
    if not isinstance(weights, str):
        pytest.skip("all-MiniLM-L6-v2 is not in the Hugging Face cache")
    options = ("--encoder", Path(weights).parent, "--set", "batch_size=2", "--epochs", 5)
    output("train", EXAMPLES / "train.tsv", *options, "-o", tmp_path / "m")
    assert column(output("tag", "--model", tmp_path / "m", stdin="padam romba super"), 1) == ["tam", "tam", "eng"]


def test_a_table_of_labelled_lines(tmp_path):
    def labels(text, *options):
        output("train", written(tmp_path / "lines.tsv", text), *arguments, *options)
        return json.loads((tmp_path / "m" / "cslid.json").read_text())["labels"]

    arguments = ("--task", "sentence", "--recipe", "textcat", "-o", tmp_path / "m")
    assert labels("text\tsentiment\nsemma padam\tpos\nmokka padam\tneg\n") == ["neg", "pos"]
    annotated = "semma padam\tpos\tann1\nmokka padam\tneg\tann2\nvera level\tpos\tann1\n"
    assert labels(annotated, "--label-column", 2) == ["neg", "pos"]
    assert "--label-column" in refusal("train", tmp_path / "lines.tsv", *arguments)
