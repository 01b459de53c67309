"""Rebuild the bundled model `dravidian`: wide teachers label raw comments, and a small student learns from both."""

import gzip
import random
import shutil
from functools import cache, partial

from added import made_up, recalled, sentences_in, training_file
from bundling import DEVANAGARI, KANNADA, LATIN, MALAYALAM, NOT_LATIN, TAMIL, TELUGU, averaged, bundle, only
from common import (
    DATA,
    DRAVIDIAN,
    TOPICS,
    WORK,
    read,
    repeated,
    sentence_of,
    settings,
    split_file,
    splits,
    train,
    unseen_in,
    write,
)
from lidcore.labels import label_by_form
from lidcore.models.folder import write_manifest
from lidcore.models.manifest import read_manifest
from stand_off import stand_off
from word_lists import (
    aksharantar,
    consistent,
    first_names,
    foreign_names,
    frequent,
    in_context,
    label_counts,
    places,
    well_known_places,
    with_endings,
    word_list,
)

SHARED = {"bucket_bits": 18, "learning_rate": 8e-3, "substitution": 0.06, "batch_size": 384, "keep": "last"}
TEACHER = {"dimensions": 48, "hidden": 128, "message": 32, "certainty": 1.0, "epochs": 14}
TEACHER |= {"ngram_dropout": 0.5, "spelling_noise": 0.1}
TEACHERS = [
    {"window": 3},
    {"shortest_ngram": 1, "ngram_dropout": 0.62, "case_noise": 0.05},
]
FIRST_PASS = {"hidden": 96, "certainty": 0.985, "epochs": 20, "learning_rate": 0.01}
FIRST_PASS |= {"unlabelled_ratio": 0.7, "ngram_dropout": 0.4, "case_noise": 0.3, "spelling_noise": 0.18}
SECOND_PASS = {"adapt": "weights", "epochs": 4, "keep": "best", "batch_size": 384, "learning_rate": 2.5e-3}
SECOND_PASS |= {"unlabelled_ratio": 0.4, "ngram_dropout": 0.45, "case_noise": 0.2, "spelling_noise": 0.12}
SECOND_PASS |= {"substitution": 0.05, "certainty": 0.985}
THIRD_PASS = SECOND_PASS | {"keep": "last", "seed": 4, "learning_rate": 4e-3, "unlabelled_ratio": 0.7}
THIRD_PASS |= {"ngram_dropout": 0.6, "class_weights": 0.1, "substitution": 0.04}
SCARCE = ("kan", "tcy")  # the other three have far more text, labelled and raw
ANY_SCRIPT = ["eng", "name", "location", "mixed", "other"]
SCRIPTS = [
    only(LATIN, [*DRAVIDIAN, "hin", *ANY_SCRIPT]),
    only(NOT_LATIN, ["other"]),
    only(DEVANAGARI, ["hin", *ANY_SCRIPT]),
    only(TAMIL, ["tam", *ANY_SCRIPT]),
    only(TELUGU, ["tel", *ANY_SCRIPT]),
    only(KANNADA, ["kan", "tcy", *ANY_SCRIPT]),
    only(MALAYALAM, ["mal", *ANY_SCRIPT]),
]


def cmtet():
    """CMTET's text alone, since its own tag set calls many names Telugu or English."""
    for path in sorted((DATA / "cmtet").glob("*.gz")):
        for paragraph in gzip.decompress(path.read_bytes()).decode().split("\n\n"):
            if words := [row[0] for line in paragraph.split("\n") if len(row := line.split()) == 2]:
                yield sentence_of(words)


@cache
def comments(corpus):
    """`corpus` is a language's code for the comments on films, or such as `tam-topics` for the others."""
    return list(cmtet()) if corpus == "tel" else read(DATA / "raw" / f"{corpus}.txt.gz")


def tuning(code):
    """Comments off the subject of films that choose settings, so that the sets in topics/ need not."""
    return stand_off(f"{code}-tuning", comments(f"{code}-topics"))


@cache
def held_out():
    paths = [split_file(code, "dev") for code in DRAVIDIAN]
    paths += [DATA / "fire2015" / "dev.tsv", *(DATA / "topics" / f"{code}.tsv" for code in TOPICS)]
    return [sentence for sentences in (*map(read, paths), *map(tuning, TOPICS)) for sentence in sentences]


def later_sets(code):
    """The comments that were labelled after the first training set, as `LANG=FILE`."""
    corpora = {"more": code, "topics": f"{code}-topics"} if code in TOPICS else {"more": code}
    return [
        training_file(code, name, partial(stand_off, f"{code}-{name}", comments(corpus)), held_out)
        for name, corpus in corpora.items()
    ]


def real_comments():
    return [*splits(DRAVIDIAN, "train"), *(file for code in DRAVIDIAN for file in later_sets(code))]


def in_language(code, files):
    return [file for file in files if file.startswith(f"{code}=")]


def made_up_comments():
    return [training_file(code, "made-up", partial(made_up, code), held_out) for code in ("tam", "kan", "tcy")]


def names_in_context(code):
    """This language's share of the listed names and places, each among words of its comments."""
    known = {
        "location": recalled("dravidian", "location") + well_known_places(),
        "name": recalled("dravidian", "name") + foreign_names()[:2500],
    }
    lists = consistent(known, label_counts(sentences_in(real_comments())))
    share = {label: words[TOPICS.index(code) :: len(TOPICS)] for label, words in lists.items()}
    return in_context(share, sentences_in(later_sets(code)))


def training_files():
    names = [training_file(code, "names", partial(names_in_context, code)) for code in TOPICS]
    return real_comments() + made_up_comments() + names


def words(counts):
    """Dictionary words, names and places, also with the endings that such words take in the training data."""
    seen = {
        label: [word for word, labels in counts.items() if labels[label] > labels.total() / 2 and len(word) > 3]
        for label in ("eng", "name", "location")
    }
    common = {label: [word for word in own if counts[word].total() > 2] for label, own in seen.items()}
    names, towns = recalled("dravidian", "name"), recalled("dravidian", "location")
    english = [word for word in seen["eng"] if counts[word]["eng"] > 1]
    return {
        "location": places({"India"}) + 2 * towns + with_endings("location", common["location"] + towns, counts, 3000),
        "name": first_names()
        + foreign_names()
        + 2 * names
        + with_endings("name", common["name"] + names, counts, 6000),
        "eng": frequent("en", 20_000) + 3 * recalled("dravidian", "eng"),
        "mixed": with_endings("mixed", english, counts, 20_000),
        **{code: aksharantar(code) for code in ("tam", "mal", "kan", "tel", "hin")},
    }


def labelled_data():
    files = training_files()
    dev = splits(DRAVIDIAN, "dev") + [training_file(code, "tuning", partial(tuning, code)) for code in TOPICS]
    return [*files, *repeated("--dev", dev), "--words", word_list("dravidian", words, files)]


def teachers():
    data = labelled_data()
    recipes = [SHARED | TEACHER | own | {"seed": seed} for seed, own in enumerate(TEACHERS)]
    return [train(f"dravidian-teacher-{recipe['seed']}", *data, *settings(**recipe)) for recipe in recipes]


def crf(code):
    """A CRF that learns from all of the language's labelled comments that `dravidian` does."""
    return train(f"crf-{code}", *in_language(code, real_comments() + made_up_comments()), "--recipe", "feature-crf")


def crf_teacher(code):
    """The CRF, claiming only its own language. It has met a few words of the others, and would teach them too."""
    folder = shutil.copytree(crf(code), WORK / f"dravidian-crf-{code}", dirs_exist_ok=True)
    manifest = read_manifest(folder)
    manifest.languages = [code, "eng"]
    write_manifest(folder, manifest)
    return folder


def reworded(code):
    """The labelled comments with some words spliced to others, so that the teachers have new words to label."""
    rng, own = random.Random(0), sentences_in(in_language(code, real_comments()))
    vocabulary = sorted({word for comment in own for word in comment.tokens if word[0].isalpha()})
    latin, native = [word for word in vocabulary if word.isascii()], [word for word in vocabulary if not word.isascii()]

    def spliced(word):
        head, tail = rng.sample([word, rng.choice(latin if word.isascii() else native)], 2)
        return head[: rng.randint(1, len(head))] + tail[rng.randint(len(tail) // 2, len(tail)) :].lower()

    for comment in 8 * own:
        yield sentence_of(
            [spliced(word) if word[0].isalpha() and rng.random() < 0.4 else word for word in comment.tokens]
        )


def devanagari():
    """Hindi beside Nepali and Marathi. The word lists alone would teach that all Devanagari is Hindi."""
    for locale, label in {"hi": "hin", "ne-NP": "other", "mr": "other"}.items():
        for sentence in read(DATA / "informal" / "commonvoice" / f"{locale}.txt.gz")[:600]:
            yield sentence_of(sentence.tokens, [label_by_form(word) or label for word in sentence.tokens])


def unlabelled(corpus):
    """`LANG=FILE` of a corpus's comments that are in no dev set and no training set."""
    code, path = corpus[:3], WORK / f"{corpus}-raw.txt"
    if not path.exists():
        write(path.name, unseen_in(held_out() + read(split_file(code, "train")), comments(corpus)), "text")
    return f"{code}={path}"


def teaching(corpora):
    """The options that have the teachers label these corpora."""
    # Kannada and Tulu have little or no raw text, so the teachers label their training text again.
    text = [*map(unlabelled, corpora), *splits(SCARCE, "train")]
    return repeated("--teacher", teachers()) + repeated("--unlabelled", text)


def first_pass():
    taught = teaching(["tam", "mal", "kan", "tel", *(f"{code}-topics" for code in TOPICS)])
    return train("dravidian-first-pass", *labelled_data(), *taught, *settings(**SHARED | FIRST_PASS))


def further_pass(name, start, recipe, files=(), more_teaching=()):
    """A short pass that shows the scarce languages twice."""
    again = [file for file in real_comments() if file[:3] in SCARCE]
    taught = [*teaching(["tam", "mal", "tel", "tam-topics"]), *more_teaching]
    return train(name, *again, *files, *labelled_data(), *taught, "--init", start, *settings(**recipe))


def student():
    """The mean of the last two passes. The third is better on the scarce languages, and the second on Tamil."""
    second = further_pass("dravidian-second-pass", first_pass(), SECOND_PASS)
    more_teaching = repeated("--teacher", [*map(crf_teacher, SCARCE), second])
    texts = [training_file(code, "reworded", partial(reworded, code)) for code in SCARCE]
    more_teaching += repeated("--unlabelled", texts)
    files = [training_file("tcy", "devanagari", devanagari, held_out)]
    third = further_pass("dravidian-third-pass", second, THIRD_PASS, files, more_teaching)
    return averaged("dravidian", [second, third])


if __name__ == "__main__":
    bundle("dravidian", student(), SCRIPTS, DRAVIDIAN)
