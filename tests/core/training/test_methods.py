"""Every option learns the toy languages, and every kind of model keeps the promises."""

import pickle

import numpy as np
import pytest
import torch

import lidcore
from lidcore.models.manifest import read_manifest
from lidcore.training.batching import oversampled
from lidcore.training.data import Example
from lidcore.training.loop import rate_share
from lidcore.training.objectives import classification_loss
from lidcore.training.progress import Progress
from lidcore.training.recipe import make_recipe, read_settings, shipped_recipes
from lidcore.training.run import run_job
from support import INPUTS, read
from tiny import SMALL, save_encoder, toy_f1, toy_job

SHARED_OPTIONS = [
    {},
    {"head": "crf"},
    {"context": False},
    {"focal_gamma": 2.0, "class_weights": 0.5, "oversample": 2, "schedule": "slanted"},
    {"retrain_on": 1, "seeds": 2},
    {"self_train": True, "threshold": 0.6},
    {"transliterate": "carry", "align": 1.0},
    {"transliterate": "pseudo", "self_train": True},
]
ENCODER_OPTIONS = [
    {"head": "gru", "pooling": "mean"},
    {"context": False, "pooling": "cls", "epochs": 10},
    {"heads": "separate", "head": "crf", "layers": 1},
    {"mlm": "first", "mlm_epochs": 2, "freeze_embeddings": False},
    {"mlm": "joint"},
    {"char2subword": 30, "learning_rate": 1e-3},
]


def encoder_settings(encoder):
    return {"encoder": str(encoder), "learning_rate": 3e-3, "epochs": 5, "batch_size": 8}


def check_promises(folder, toy):
    tagger = pickle.loads(pickle.dumps(lidcore.load(model=folder)))
    assert len(tagger.tag_batch(read(INPUTS / "hash-words.conll")).labels) == 9
    sentences = list(tagger.tag(["kadam string " * 2500, "", "ka" * 2500], scores=True))
    assert [(len(s.labels), len(s.scores)) for s in sentences] == [(5000, 5000), (0, 0), (1, 1)]
    assert [sentence.tokens for sentence in tagger.tag([""], scores=True)] == [[]]
    dev = read(toy / "dev.tsv")
    assert np.mean(np.array(tagger.tag_batch(dev).labels) == dev.labels) > 0.9
    assert {path.suffix for path in folder.rglob("*.*")} <= {".json", ".md", ".safetensors", ".crfsuite"}


@pytest.mark.parametrize("options", [*SHARED_OPTIONS, {"context": False, "switch_cost": 0.5}], ids=str)
def test_compact_options(tmp_path, toy, options):
    assert toy_f1(toy, tmp_path / "m", SMALL | options) > 0.9
    check_promises(tmp_path / "m", toy)


@pytest.mark.parametrize("options", SHARED_OPTIONS + ENCODER_OPTIONS, ids=str)
def test_encoder_options(tmp_path, toy, tiny_encoder, options):
    assert toy_f1(toy, tmp_path / "m", encoder_settings(tiny_encoder) | options) > 0.9
    check_promises(tmp_path / "m", toy)


@pytest.mark.parametrize(
    "name", [name for name in shipped_recipes() if "classifier" in read_settings(name) and "line" not in name]
)
def test_classical_recipes(tmp_path, toy, name):
    assert toy_f1(toy, tmp_path / "m", read_settings(name)) > 0.9
    check_promises(tmp_path / "m", toy)


@pytest.mark.parametrize("name", shipped_recipes())
def test_shipped_recipes_are_valid(name):
    assert make_recipe(read_settings(name)).description


@pytest.mark.parametrize("kind", ["sentencepiece", "bpe"])
def test_plain_transformers_open_our_models_and_we_open_theirs(tmp_path, toy, kind):
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    toy_f1(
        toy, tmp_path / "m", encoder_settings(save_encoder(tmp_path / "encoder", kind)) | {"freeze_embeddings": False}
    )
    model, tokenizer = (
        auto.from_pretrained(tmp_path / "m") for auto in (AutoModelForTokenClassification, AutoTokenizer)
    )
    inputs = tokenizer(" kadam string", return_tensors="pt")
    logits = model(**inputs).logits[0]
    firsts = (inputs.word_ids().index(word) for word in (0, 1))
    theirs = [model.config.id2label[logits[first].argmax().item()] for first in firsts]
    assert theirs == next(lidcore.load(model=tmp_path / "m").tag("kadam string")).labels
    (tmp_path / "m" / "cslid.json").unlink()
    assert next(lidcore.load(model=tmp_path / "m").tag("kadam string")).labels == theirs


def test_an_encoder_is_distilled_into_a_compact_model(tmp_path, toy, tiny_encoder):
    toy_f1(toy, tmp_path / "teacher", encoder_settings(tiny_encoder))
    job = toy_job(toy, SMALL | {"unlabelled_ratio": 100, "batch_size": 4}, teachers=[tmp_path / "teacher"])
    job.training[0].batch.labels[3:] = ["_"] * (len(job.training[0].batch.labels) - 3)
    assert next(iter(run_job(job, tmp_path / "m").about["scores"].values()))["accuracy"] > 0.9
    assert read_manifest(tmp_path / "m").kind == "compact"


def test_training_stops_when_dev_stops_gaining(tmp_path, toy):
    class Counting(Progress):
        epochs = 0

        def finish(self, summary):
            self.epochs += 1

    toy_f1(
        toy,
        tmp_path / "m",
        SMALL | {"epochs": 40, "patience": 2, "schedule": "constant"},
        progress=(seen := Counting()),
    )
    assert 3 <= seen.epochs < 15


def test_schedules():
    assert [rate_share("slanted", done) for done in (0, 0.1, 1)] == pytest.approx([1 / 32, 1, 1 / 32])
    assert [rate_share("linear", done) for done in (0, 0.04, 0.52, 1)] == pytest.approx([0, 1, 0.5, 0])


def test_focal_loss_and_class_weights():
    logits, targets = torch.tensor([[0.8, 0.2], [0.5, 0.5]]).log(), torch.eye(2)
    expected = (0.2**2 * -np.log(0.8) + 3 * 0.5**2 * -np.log(0.5)) / 4
    assert classification_loss(logits, targets, torch.tensor([1.0, 3.0]), 2).item() == pytest.approx(expected)


def test_only_sentences_with_rare_labels_are_oversampled():
    examples = [Example(["w"], np.array([label]), 0) for label in [0] * 10 + [1] * 10 + [2]]
    assert np.bincount([example.targets[0] for example in oversampled(examples, 4)]).tolist() == [10, 10, 4]
