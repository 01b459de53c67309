"""What training may replace, what it says of damaged files, and which models may teach."""

import json
import shutil

import pytest

import lidcore
from lidcore import CslidError, Sentence
from lidcore.models.manifest import read_manifest
from lidcore.training.progress import Progress
from lidcore.training.teachers import open_teachers
from support import ROOT, written
from tiny import as_sentences, toy_sentences

SENTENCES = as_sentences(toy_sentences(20, seed=1))
QUICK = {"bucket_bits": 8, "epochs": 1}


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def model(tmp_path):
    """An ensemble from 0.2.0, which has folders within it."""
    return shutil.copytree(ROOT / "tests" / "saved_models" / "1" / "ensemble", tmp_path / "m")


def test_retraining_replaces_only_the_files_of_the_model(model):
    (model / "notes").mkdir()
    (model / "empty").mkdir()
    own = {"notes/README.md": b"mine", "seed-0/todo.txt": b"mine too", "train.log": b"and this"}
    for name, text in own.items():
        written(model / name, text)
    lidcore.train(SENTENCES, model, recipe="textcat")
    after = contents(model)
    assert after.keys() - own.keys() == {"README.md", "cslid.json", "features.json", "weights.safetensors"}
    assert own.items() <= after.items() and (model / "empty").is_dir() and not (model / "seed-1").exists()
    assert lidcore.load(model=model)("kadam").labels == ["tam"]


def test_notes_written_into_the_card_are_kept(model):
    for round_ in range(2):
        written(model / "README.md", (model / "README.md").read_text() + f"my note {round_}\n")
        lidcore.train(SENTENCES, model, recipe="textcat")
    assert sorted(path.read_text().splitlines()[-1] for path in model.glob("README-*")) == ["my note 0", "my note 1"]


def test_a_file_of_the_user_s_is_not_written_over_and_the_run_is_not_lost(model):
    written(model / "features.json", "mine")
    before = contents(model)
    with pytest.raises(CslidError, match=r"your features\.json"):
        lidcore.train(SENTENCES, model, recipe="textcat")
    assert contents(model) == before
    (model / "features.json").unlink()
    lidcore.train(SENTENCES, model, recipe="textcat", resume=True)
    assert read_manifest(model).kind == "classical" and list(model.parent.iterdir()) == [model]


@pytest.mark.parametrize("option", ["init", "teacher", "encoder"])
def test_the_output_may_not_be_an_input(model, option):
    before = contents(model)
    (link := model.with_name("link")).symlink_to(model)
    for source in (link, model / "seed-0"):
        more = {"unlabelled": SENTENCES} if option == "teacher" else {}
        with pytest.raises(CslidError, match="is an input"):
            lidcore.train(SENTENCES, model, **{option: source}, **more)
    assert contents(model) == before


def test_a_read_only_model_and_a_loop_of_links_are_refused(model):
    (model / "cslid.json").chmod(0o444)
    (loop := model.with_name("loop")).symlink_to(loop)
    for output in (model, loop):
        with pytest.raises(CslidError, match="cannot be written"):
            lidcore.train(SENTENCES, output, recipe="textcat")


@pytest.mark.parametrize("name", ["checksums", "labels", "languages", "settings", "about", "kind", "format_version"])
def test_a_null_in_a_manifest_is_called_damage(model, name):
    written(model / "cslid.json", json.dumps(json.loads((model / "cslid.json").read_text()) | {name: None}))
    with pytest.raises(CslidError, match="damaged"):
        lidcore.load(model=model)


def test_a_cut_checkpoint_is_named(tmp_path):
    class Interrupting(Progress):
        def start(self, title, done, steps):
            if "epoch 2/" in title:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lidcore.train(SENTENCES, tmp_path / "m", bucket_bits=8, progress=Interrupting())
    checkpoint = tmp_path / "m.checkpoint" / "model.pt"
    whole = checkpoint.read_bytes()
    for size in (0, 10, len(whole) // 2):
        written(checkpoint, whole[:size])
        with pytest.raises(CslidError, match=r"model\.pt: the checkpoint is damaged.*--resume"):
            lidcore.train(SENTENCES, tmp_path / "m", bucket_bits=8, resume=True)


def test_world_teaches_only_the_languages_of_the_text(tmp_path):
    labelled = as_sentences([[("ich", "deu"), ("like", "eng")]] * 4)
    text = written(tmp_path / "raw.txt", "mañana vamos a la playa\n" * 40)
    options = {"bucket_bits": 10, "epochs": 5, "batch_size": 4, "unlabelled_ratio": 10, "context": False}
    lidcore.train(labelled, tmp_path / "m", teacher="world", unlabelled=f"spa={text}", **options)
    student = lidcore.load(model=tmp_path / "m")
    assert student("mañana playa").labels == ["spa", "spa"] and "fra" not in student.labels


def test_a_teacher_labels_only_languages_that_it_knows(tmp_path):
    folders = []
    for code in ("spa", "hin"):
        shown = [Sentence(["la", "the"], [code, "eng"], "la the")]
        folders.append(lidcore.train(shown, tmp_path / code, recipe="textcat").folder)
    assert [teacher.labels for teacher in open_teachers(folders, ("hin", "eng"))] == [["eng", "hin"]]
    assert len(open_teachers(folders, ("deu", "eng"))) == 2


def test_a_disputed_word_is_not_learnt(tmp_path):
    merged = [*SENTENCES, Sentence(["kadam", "me"], ["tam", "disputed"], "kadam me")]
    assert "disputed" not in read_manifest(lidcore.train(merged, tmp_path / "m", **QUICK).folder).labels
