"""`--init` gains on the text that it was shown, and leaves other languages alone."""

import pickle
import random

import pytest

import lidcore
from lidcore import Sentence
from lidcore.bundled.loading import find_folder
from lidcore.formats import ReadOptions
from lidcore.models.manifest import read_manifest
from lidcore.training.data import load_dataset
from lidcore.training.validation import dev_scores, mean_f1
from support import DATA, column, needs_corpora, output, run, written
from tiny import as_sentences, as_tsv, toy_sentences

# A language of each bundled model that the made-up text does not resemble
UNSHOWN = {
    "dravidian": ("mal", "enikku orupaadu ishtamaayi ee movie"),
    "lince": ("spa", "mañana vamos a la playa with friends"),
    "world": ("deu", "ich habe das gestern nicht verstanden sorry"),
}


def made_up(count, seed):
    """The toy text, with its first language called Tupinambá, which no model knows."""
    return as_sentences([[(w, label.replace("tam", "tpn")) for w, label in s] for s in toy_sentences(count, seed)])


def accuracy(tagger, gold):
    return lidcore.evaluate(gold, tagger.tag(sentence.tokens for sentence in gold), bootstrap=0).accuracy


@pytest.fixture(scope="module", params=UNSHOWN)
def adapted(request, tmp_path_factory):
    return request.param, lidcore.train(made_up(150, 1), tmp_path_factory.mktemp("adapted") / "m", init=request.param)


def test_a_new_language_is_learnt_and_the_gain_is_measured_on_held_out_text(adapted):
    base, trained = adapted
    unseen = made_up(60, 2)
    assert (before := accuracy(lidcore.load(model=base), unseen)) < 0.7
    assert accuracy(lidcore.load("tpn", model=trained.folder), unseen) > 0.97
    assert accuracy(lidcore.load(model=trained.folder), unseen) > before + 0.02
    assert trained.held_out["before"] < 0.7 < 0.95 < trained.held_out["after"]


def test_other_languages_and_scripts_keep_their_answers(adapted):
    base, trained = adapted
    code, line = UNSHOWN[base]
    for lang in (code, None):
        after, before = (lidcore.load(lang, model=model)(line, scores=True) for model in (trained.folder, base))
        assert after.labels == before.labels and after.scores == pytest.approx(before.scores, abs=1e-3)
    russian = "привет как дела"
    assert lidcore.load("tpn", model=trained.folder)(russian).labels == lidcore.load(model=base)(russian).labels


def test_a_language_that_is_written_like_the_shown_one_keeps_its_label(tmp_path):
    line, rng = "mujhe nahi pata tumhara kya hua lekin kuch accha karna chahiye", random.Random(0)
    shown = [rng.sample(line.split(), 8) for _ in range(60)]
    lidcore.train([Sentence(words, ["urd"] * 8, " ".join(words)) for words in shown], tmp_path / "m", init="lince")
    assert set(lidcore.load(model=tmp_path / "m")(line).labels) == {"hin"}
    assert set(lidcore.load("urd", model=tmp_path / "m")(line).labels) == {"urd"}


def test_a_line_depends_on_itself_alone(adapted):
    tagger = pickle.loads(pickle.dumps(lidcore.load(model=adapted[1].folder)))
    lines = ["", *(sentence.text for sentence in made_up(20, 3)), "", UNSHOWN[adapted[0]][1], "ka" * 2500, ""]
    assert list(tagger.tag(lines, scores=True)) == [tagger(line, scores=True) for line in lines]


def test_an_adapted_model_is_adapted_again_and_stands_alone(tmp_path):
    def shown(word, label):
        return [Sentence([first, word], ["tam", label], f"{first} {word}") for first in ("semma", "romba", "nalla")] * 3

    lidcore.train(shown("yolo", "slang"), tmp_path / "first", init="dravidian")
    lidcore.train(shown("oneplus", "brand"), tmp_path / "second", init=tmp_path / "first")
    (tmp_path / "first").rename(tmp_path / "gone")
    tagged = lidcore.load("tam", model=tmp_path / "second").tag(["semma yolo", "semma oneplus"])
    assert [sentence.labels[1] for sentence in tagged] == ["slang", "brand"]


def test_labels_that_teach_nothing_change_nothing(tmp_path):
    rng, tagger = random.Random(0), lidcore.load("tam")
    noisy = list(tagger.tag(sentence.tokens for sentence in made_up(60, 4)))
    for sentence in noisy[::2]:
        sentence.labels[0] = rng.choice(["tam", "eng", "name"])
    trained = lidcore.train(noisy, tmp_path / "m", init="dravidian", lang="tam")
    assert trained.held_out["after"] >= trained.held_out["before"]
    assert read_manifest(tmp_path / "m").settings["strength"] < 1


def test_the_command_prints_the_scores_before_and_after_and_needs_no_torch(tmp_path, toy):
    written(tmp_path / "torch.py", "raise ImportError('adapting must not need torch')")
    arguments = ("train", toy / "train.tsv", "--dev", toy / "dev.tsv", "--init", "dravidian", "-o", tmp_path / "m")
    done = run(*arguments, env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 0 and "before, " in done.stderr and " before), macro" in done.stderr
    assert column(output("tag", "--model", tmp_path / "m", "--lang", "tam", stdin="kadam strow"), 1) == ["tam", "eng"]


def test_a_stray_language_among_the_users_own_labels_is_not_the_files_language(tmp_path):
    own = [
        [(word, {"tam": "host", "eng": "guest"}.get(label, label)) for word, label in s] for s in toy_sentences(60, 1)
    ]
    path = written(tmp_path / "own.tsv", as_tsv([*own, [("ishtam", "mal")]]))
    done = run("train", path, "--init", "dravidian", "-o", tmp_path / "m")
    assert "--lang mal" not in done.stderr and done.returncode == 0
    output("train", path, "--lang", "tam", "--init", "dravidian", "-o", tmp_path / "m")
    assert lidcore.load("tam", model=tmp_path / "m")("kadam strow").labels == ["host", "guest"]


@pytest.mark.parametrize(("host", "guest"), [("host", "guest"), ("lang2", "lang1")])
def test_labels_that_name_no_language_apply_to_the_language_that_the_base_finds(tmp_path, host, guest):
    shown = [[(word, host), ("irukku", host), ("movie", guest)] for word in ("semma", "romba", "nalla")]
    lidcore.train(written(tmp_path / "own.tsv", as_tsv(shown * 5)), tmp_path / "m", init="dravidian")
    tagger = lidcore.load(model=tmp_path / "m")
    assert tagger.manifest.settings["shown_languages"] == ["tam"]
    assert tagger("romba irukku movie").labels == [host, host, guest]
    assert tagger(UNSHOWN["dravidian"][1]).labels[0] != host


def test_sentences_that_nobody_checked_are_left_out(tmp_path):
    sentences = made_up(10, 1)
    for number, sentence in enumerate(sentences):
        sentence.fields = {"checked": number < 4}
    lidcore.write(sentences, tmp_path / "corpus.jsonl")
    assert lidcore.train(tmp_path / "corpus.jsonl", tmp_path / "m", init="dravidian").about["files"][0][1] == 4


@pytest.mark.parametrize(
    ("options", "remedy"), [({"recipe": "tfidf-svm"}, "--init or --recipe"), ({"adapt": "weights"}, "leave out adapt")]
)
def test_what_cannot_start_from_a_model_says_so(tmp_path, options, remedy):
    with pytest.raises(lidcore.CslidError, match=remedy):
        lidcore.train(made_up(2, 1), tmp_path / "m", init="world", **options)


def test_one_sentence_is_enough(tmp_path):
    output("train", written(tmp_path / "a.tsv", as_tsv([[("yolo", "slang")]])), "--init", "lince", "-o", tmp_path / "m")
    assert "slang" in read_manifest(tmp_path / "m").labels


@pytest.mark.parametrize("settings", [{"adapt": "weights"}, {"head": "crf"}], ids=str)
def test_training_the_weights_keeps_the_script_rules(tmp_path, settings):
    lidcore.train(as_sentences(toy_sentences(4, 1)), tmp_path / "m", init="dravidian", epochs=1, **settings)
    manifest = read_manifest(tmp_path / "m")
    assert manifest.kind == "compact"
    assert manifest.settings["scripts"] == read_manifest(find_folder("dravidian")).settings["scripts"]
    assert lidcore.load(model=tmp_path / "m")("привет как дела").labels == ["other"] * 3


@needs_corpora
def test_tamil_of_another_topic_gains_and_the_other_languages_lose_next_to_nothing(tmp_path):
    def f1(model, path, lang):
        dataset = load_dataset(path, ReadOptions())
        return mean_f1(dev_scores(lambda _: lidcore.load(lang, model=model), [dataset]))

    comments = list(load_dataset(DATA / "topics" / "tam.tsv", ReadOptions()).batch.sentences())
    trained = lidcore.train(comments[:200], tmp_path / "m", init="dravidian", dev=comments[200:])
    ((name, after),) = trained.scores.items()
    assert after["weighted_f1"] > trained.scores_before[name]["weighted_f1"]
    for code in ("mal", "kan", "tcy", "tel"):
        dev = DATA / "dravidian" / code / "dev.tsv"
        for lang in (code, None):
            assert f1(tmp_path / "m", dev, lang) >= f1("dravidian", dev, lang) - 0.3
