"""Each training option changes what it should. Training is deterministic, so an ignored one changes nothing."""

import random
from dataclasses import fields

import numpy as np
import pytest

import lidcore
from lidcore import Sentence
from lidcore.models.manifest import read_manifest
from lidcore.training.batching import noised
from lidcore.training.data import Example
from lidcore.training.recipe import Recipe
from tiny import SYLLABLES, as_sentences, toy_sentences

RARE = [Sentence(["Kumar", "kadam"], ["name", "tam"], "Kumar kadam")]
TRAINING, DEV = as_sentences(toy_sentences(24, seed=1)) + RARE, as_sentences(toy_sentences(20, seed=2))
QUICK = {"bucket_bits": 12, "epochs": 6, "batch_size": 12, "learning_rate": 2e-2}
PROBE = [sentence.tokens for sentence in DEV[:6]]

# For each setting, another value; after it, whatever both runs need for the setting to matter
COMPACT = {
    "context": False,
    "seed": 1,
    "seeds": 2,
    "ensemble_with": "textcat",
    "class_weights": 0.5,
    "epochs": 3,
    "batch_size": 5,
    "learning_rate": 1e-3,
    "weight_decay": 2.0,
    "schedule": "constant",
    "head": "crf",
    "focal_gamma": 2.0,
    "oversample": 3,
    "retrain_on": 1,
    "retrain_rate": (0.5, {"retrain_on": 1}),
    "case_noise": 0.9,
    "spelling_noise": 0.9,
    "substitution": (0.9, {"words": RARE}),
    "transliterate": "carry",
    "align": 1.0,
    "threshold": (0.4, {"self_train": True, "unlabelled": DEV}),
    "unlabelled_ratio": (0.2, {"self_train": True, "unlabelled": DEV}),
    "bucket_bits": 9,
    "shortest_ngram": 1,
    "dimensions": 8,
    "hidden": 8,
    "message": 4,
    "window": 1,
    "ngram_dropout": 0.0,
    "dropout": 0.5,
    "certainty": 0.2,
    "switch_cost": (2.0, {"context": False}),
}
TRANSFORMER = {
    "context": False,
    "head": "gru",
    "layers": 1,
    "freeze_embeddings": False,
    "pooling": "mean",
    "char2subword": 1,
    "mlm": "joint",
    "mlm_epochs": (2, {"mlm": "first"}),
}
CLASSICAL = {
    "classifier": "textcat",
    "class_weights": 1.0,
    "ngrams": [2, 3],
    "tfidf": False,
    "word_features": True,
    "shape_features": True,
    "subword_vectors": 4,
    "regularisation": 0.01,
    "max_features": 20,
    "trees": (2, {"classifier": "extratrees"}),
    "profile_size": (10, {"classifier": "textcat"}),
}
ADAPTED = {"context": False, "seed": 1, "class_weights": 1.0, "epochs": 2}
TESTED_BY_NAME = {"description", "task", "adapt", "encoder", "patience", "keep", "self_train", "heads"}
CHANGES = {"compact": COMPACT, "transformer": TRANSFORMER, "classical": CLASSICAL, "adapted": ADAPTED}


@pytest.fixture(scope="module")
def answers(tmp_path_factory, tiny_encoder):
    """The scores that a model gives some words, by its kind and settings."""
    usual = {
        "compact": {"bucket_bits": 8, "epochs": 1, "batch_size": 8},
        "transformer": {"encoder": tiny_encoder, "epochs": 1, "learning_rate": 1e-2},
        "classical": {"classifier": "svm"},
        "adapted": {"init": "dravidian", "epochs": 1, "lang": "tam"},
    }
    known = {}

    def train(kind, **settings):
        folder = lidcore.train(TRAINING, tmp_path_factory.mktemp("m"), **usual[kind] | settings).folder
        return [sentence.scores for sentence in lidcore.load(model=folder).tag(PROBE, scores=True)]

    def remembered(kind, again=False, **settings):
        if again or (key := repr((kind, settings))) not in known:
            known[key := repr((kind, settings))] = train(kind, **settings)
        return known[key]

    return remembered


@pytest.mark.parametrize("kind", CHANGES)
def test_the_same_settings_give_the_same_model(answers, kind):
    assert answers(kind) == answers(kind, again=True)


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind, changes in CHANGES.items() for name in changes])
def test_a_setting_changes_the_model(answers, kind, name):
    change = CHANGES[kind][name]
    value, needed = change if isinstance(change, tuple) else (change, {})
    assert answers(kind, **needed | {name: value}) != answers(kind, **needed)


def test_no_setting_is_left_untested():
    ours = {setting.name for setting in fields(Recipe) if set(setting.metadata["kinds"]) & set(CHANGES)}
    assert ours == TESTED_BY_NAME.union(*CHANGES.values())


def sentences_of(*rows):
    return as_sentences([[tuple(word.split("/")) for word in row.split()] for row in rows])


def labels(folder, line, lang=None):
    return lidcore.load(lang, model=folder)(line).labels


@pytest.mark.parametrize("head", ["linear", "crf"])
def test_context_tells_a_shared_word_apart(tmp_path, head):
    training = sentences_of("kadam/tam me/tam", "string/eng me/eng") * 20
    for context, distinct in ((True, 2), (False, 2 if head == "crf" else 1)):  # a CRF's transitions are context too
        lidcore.train(training, tmp_path / "m", context=context, head=head, **QUICK)
        assert len({labels(tmp_path / "m", f"{first} me")[1] for first in ("kadam", "string")}) == distinct


def test_class_weights_favour_the_rare_label(tmp_path):
    training = sentences_of("me/tam") * 12 + sentences_of("me/name") * 6 + sentences_of("kadam/tam") * 40
    for weights, label in ((0.0, "tam"), (1.0, "name")):
        lidcore.train(training, tmp_path / "m", class_weights=weights, **QUICK)
        assert labels(tmp_path / "m", "me") == [label]


def test_a_word_list_teaches_words_that_no_sentence_has(tmp_path):
    names = sentences_of("zizy/name", "qubyv/name")
    for words, learnt in (((), False), (names, True)):
        lidcore.train(TRAINING + RARE * 20, tmp_path / "m", words=words, substitution=0.9, **QUICK)
        assert (labels(tmp_path / "m", "zizy qubyv") == ["name", "name"]) == learnt


def test_transliteration_teaches_the_other_script(tmp_path):
    training = sentences_of("amma/tam string/eng", "string/eng amma/tam", "string/eng") * 10
    scores = {}
    for method in ("off", "carry"):
        lidcore.train(training, tmp_path / "m", transliterate=method, context=False, **QUICK)
        tagged = lidcore.load(model=tmp_path / "m")("அம்மா", scores=True)
        scores[method] = tagged.scores[0] if tagged.labels == ["tam"] else 0
    assert scores["off"] < 0.9 < scores["carry"]


def test_self_training_learns_from_unlabelled_text(answers):
    texts = [as_sentences(toy_sentences(20, seed)) for seed in (5, 6)]
    first, second = (answers("compact", self_train=True, unlabelled=text) for text in texts)
    assert first != second


def test_each_file_may_have_its_own_head(tmp_path, tiny_encoder):
    files = [sentences_of(f"kadam/{code} string/eng") * 16 for code in ("tam", "mal")]
    lidcore.train(files, tmp_path / "m", encoder=tiny_encoder, heads="separate", learning_rate=3e-3, batch_size=4)
    assert [labels(tmp_path / "m", "kadam string", code)[0] for code in ("tam", "mal")] == ["tam", "mal"]


def test_the_best_epoch_on_dev_is_kept(tmp_path):
    def swapped(sentence):
        return Sentence(sentence.tokens, [{"tam": "eng", "eng": "tam"}.get(x, x) for x in sentence.labels], "")

    options = {"dev": list(map(swapped, DEV)), **QUICK, "learning_rate": 1e-3}  # so dev gets worse with each epoch
    best, last = (lidcore.train(TRAINING, tmp_path / "m", keep=keep, **options).scores for keep in ("best", "last"))
    assert all(best[name]["weighted_f1"] > last[name]["weighted_f1"] for name in best)


def test_noise_changes_its_share_of_the_input_and_never_the_labels():
    example, rng = Example(["Kadam", "string", "12345"], np.array([0, 1, 2]), 0), random.Random(0)

    def copies(**noise):
        recipe = Recipe(**{"case_noise": 0, "spelling_noise": 0} | noise)
        made = [noised(example, recipe, {}, rng) for _ in range(1000)]
        assert all(copy.targets is example.targets and copy.words[2] == "12345" for copy in made)
        return [copy.words for copy in made if copy.words != example.words]

    assert not copies()
    recased, misspelt = copies(case_noise=0.3), copies(spelling_noise=0.1)
    assert 250 < len(recased) < 350 and {" ".join(words).lower() for words in recased} == {"kadam string 12345"}
    assert 140 < len(misspelt) < 230 and {words[0][0] for words in misspelt} == {"K"}


def test_dev_calibrates_the_scores(tmp_path):
    rng = random.Random(0)
    doubtful = as_sentences(toy_sentences(150, seed=2))
    for sentence in doubtful:
        sentence.labels = [
            rng.choice(["tam", "eng"]) if x != "sym" and rng.random() < 0.3 else x for x in sentence.labels
        ]

    def overconfidence(**options):
        lidcore.train(TRAINING, tmp_path / "m", **QUICK, **options)
        tagged = list(lidcore.load(model=tmp_path / "m").tag([s.tokens for s in doubtful], scores=True))
        confidence = np.mean([score for sentence in tagged for score in sentence.scores])
        return confidence - lidcore.evaluate(doubtful, tagged, bootstrap=0).accuracy

    assert abs(overconfidence(dev=doubtful, keep="last")) < 0.03 < 0.08 < overconfidence()


@pytest.mark.parametrize("head", ["linear", "gru", "crf"])
def test_an_encoder_goes_on_from_its_start(tmp_path, tiny_encoder, head):
    options = {"encoder": tiny_encoder, "learning_rate": 3e-3, "batch_size": 4, "head": head}
    start = lidcore.train(TRAINING, tmp_path / "start", **options).folder
    more = sentences_of("kadam/tam string/eng" + (" ka/slang" if head == "linear" else ""))
    again = lidcore.train(more, tmp_path / "m", init=start, dev=DEV, epochs=1, learning_rate=1e-6)
    ((name, after),) = again.scores.items()
    assert after["accuracy"] == again.scores_before[name]["accuracy"] > 0.7
    assert ("slang" in read_manifest(again.folder).labels) == (head == "linear")


def test_the_hmm_learns_from_plain_text_and_follows_the_neighbours(tmp_path):
    rng, files = random.Random(0), []
    for code, syllables in SYLLABLES.items():
        lines = (" ".join(["me", *("".join(rng.choices(syllables, k=2)) for _ in range(5)), "!"]) for _ in range(50))
        (tmp_path / f"{code}.txt").write_text("\n".join(lines))
        files.append(f"{code}={tmp_path / code}.txt")
    lidcore.train(files, tmp_path / "m", recipe="hmm")
    assert labels(tmp_path / "m", "kadam me kadamlu ! string me strowth") == ["tam"] * 3 + ["sym"] + ["eng"] * 3
    with pytest.raises(lidcore.CslidError, match="which language"):
        lidcore.train(tmp_path / "tam.txt", tmp_path / "m", recipe="hmm")


@pytest.mark.parametrize("recipe", ["line-svm", "count-svm", "tfidf-fasttext", "tfidf-extratrees", "textcat"])
def test_a_classical_recipe_labels_whole_lines(tmp_path, recipe):
    def lines(seed):
        rng = random.Random(seed)
        texts = [(" ".join("".join(rng.choices(own, k=2)) for _ in range(3)), code) for code, own in SYLLABLES.items()]
        return [Sentence([], [], text, label=code.upper()) for text, code in texts]

    lidcore.train([line for seed in range(20) for line in lines(seed)], tmp_path / "m", recipe=recipe, task="sentence")
    texts = [line.text for line in lines(99)]
    assert [line.label for line in lidcore.load(model=tmp_path / "m").classify([*texts, ""])] == ["TAM", "ENG", "und"]


def test_a_line_svm_reads_the_order_and_the_case_of_words(tmp_path):
    shown = {"good not": "a", "not good": "b", "GOOD NOT": "c"}
    lidcore.train(
        [Sentence([], [], text, label=own) for text, own in shown.items()] * 5, tmp_path / "m", recipe="line-svm"
    )
    assert [line.label for line in lidcore.load(model=tmp_path / "m").classify(list(shown))] == list(shown.values())
