"""Rebuild the bundled model `lince`: teachers label more text, and a student learns from that and from LinCE."""

import random
from collections import defaultdict
from functools import cache, partial
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

from added import label_by_form, made_up, recalled, training_file, written
from arabic import reworded, with_new_words
from bundling import ARABIC, DEVANAGARI, LATIN, LETTER_X, NOT_LATIN, bundle, only
from common import DATA, LINCE, read, repeated, sentence_of, settings, split_file, splits, train
from hindi import chat_words, hindi_text, without_symbol_words
from word_lists import (
    aksharantar,
    consistent,
    first_names,
    foreign_names,
    frequent,
    in_context,
    international_names,
    label_counts,
    places,
    word_list,
)

SHARED = {"bucket_bits": 18, "dimensions": 44, "hidden": 128, "message": 32, "window": 3, "shortest_ngram": 1}
SHARED |= {"learning_rate": 8e-3, "batch_size": 192, "epochs": 12, "keep": "last", "certainty": 1.0}
SHARED |= {"ngram_dropout": 0.6, "case_noise": 0.03, "substitution": 0.12}
TEACHER = {"seed": 1, "batch_size": 256, "substitution": 0.16}
ARABIC_TEACHER = {"head": "crf", "bucket_bits": 16, "dimensions": 64, "message": 48, "batch_size": 64}
FIRST_PASS = {"batch_size": 384, "learning_rate": 0.01, "unlabelled_ratio": 1.2, "ngram_dropout": 0.45}
FIRST_PASS |= {"certainty": 0.9995}
SECOND_PASS = FIRST_PASS | {"adapt": "weights", "epochs": 5, "keep": "best", "learning_rate": 4e-3}
SECOND_PASS |= {"unlabelled_ratio": 1.3, "ngram_dropout": 0.5, "case_noise": 0.03, "substitution": 0.08}
SECOND_PASS |= {"class_weights": 0.05}
THIRD_PASS = SECOND_PASS | {"epochs": 5, "keep": "last", "unlabelled_ratio": 2.5}
XLMR_TEACHER = {"epochs": 3, "oversample": 1, "learning_rate": 8e-5}
SPLICED_COPIES = {"spa": 3, "hin": 4, "nep": 3, "msa-ea": 12}
RAW_TEXT = {
    "urdu-tweets": ("hin", "raw/urd.txt.gz", 10_000),
    "wikipedia": ("hin", "dakshina/hin.txt.gz", 3000),
    "comments": ("nep", "raw/nep.txt.gz", 4000),
    "english-tweets": ("spa", "raw/eng.txt.gz", 15_000),
    "sentences": ("spa", "informal/commonvoice/es.txt.gz", 4000),
    "flores": ("msa-ea", "flores200/dev/arb_Arab.dev.gz", 1000),
}
RAW_ARABIC = {
    "egyptian-flores": ("flores200/dev/arz_Arab.dev.gz", 1000),
    "flores": ("flores200/dev/arb_Arab.dev.gz", 1000),
    "sentences": ("informal/commonvoice/ar.txt.gz", 8000),
}
IN_ANY_PAIR = ["name", "mixed", "ambiguous", "foreign", "other"]
IN_LATIN = ["eng", "spa", "hin", "nep", *IN_ANY_PAIR]
SCRIPTS = [
    only(NOT_LATIN, ["foreign"]),
    only(LATIN, IN_LATIN),
    only(LETTER_X, IN_LATIN, cost=6),  # only a sure `xD` outweighs it
    only(ARABIC, ["arb", "arz", *IN_ANY_PAIR]),
    only(DEVANAGARI, ["hin", "nep"]),
]


@cache
def held_out():
    official = [read(split_file(code, split), code) for code in LINCE for split in ("dev", "test")]
    others = [read(DATA / "pairs" / "hin-eng" / "dev.tsv"), read(DATA / "topics" / "urd.tsv")]
    return [sentence for sentences in official + others for sentence in sentences]


@cache
def posts(code):
    """LinCE's training posts, with no word of letters labelled as a symbol."""
    return [without_symbol_words(sentence, code) for sentence in read(split_file(code, "train"), code)]


def devanagari(code):
    """LinCE has next to none. Some English from its own posts goes into each short sentence."""
    rng = random.Random(0)
    english = [[pair for pair in zip(s.tokens, s.labels, strict=True) if pair[1] == "eng"] for s in posts(code)]
    flores, locale = {"hin": ("hin", "hi"), "nep": ("npi", "ne-NP")}[code]
    sentences = read(DATA / "flores200" / "dev" / f"{flores}_Deva.dev.gz")[:400]
    sentences += read(DATA / "informal" / "commonvoice" / f"{locale}.txt.gz")[:600]
    for sentence in sentences:
        pairs = [(word, code) for word in sentence.tokens if not (word.isascii() or label_by_form(word))]
        pairs = pairs[: rng.randint(2, 16)]
        at = rng.choice([0, len(pairs), rng.randint(0, len(pairs))])
        pairs[at:at] = rng.choice(english)[: rng.randint(1, 4)]
        if pairs:
            yield sentence_of(*zip(*pairs, strict=True))


def runs_of(post):
    """Each run of one label in a post, as its label and its words."""
    runs = groupby(zip(post.tokens, post.labels, strict=True), itemgetter(1))
    return [(label, tuple(word for word, _ in run)) for label, run in runs]


def with_other_names(code):
    """The posts with half of their names, of one word or several, swapped for those of other posts."""
    rng = random.Random(0)
    names = sorted({words for post in posts(code) for label, words in runs_of(post) if label == "name"})
    for post in posts(code):
        tokens, labels = [], []
        for label, own in runs_of(post):
            words = rng.choice(names) if label == "name" and rng.random() < 0.5 else own
            tokens += words
            labels += [label] * len(words)
        yield sentence_of(tokens, labels)


def chat(code):
    """The made-up comments of a pair. Their Urdu counts as Hindi, and LinCE has no label for places."""
    names = {"hin": ["hin", "hin-Deva", "urd"], "nep": ["nep", "nep-Deva"]}[code]
    sentences = [sentence for name in names for sentence in written(name)]
    sentences += made_up("hin") if code == "hin" else []
    own = dict.fromkeys(names, code) | {"location": "name"}
    return [sentence_of(s.tokens, [own.get(label, label) for label in s.labels]) for s in sentences]


def training_files():
    files = [training_file(code, "lince", partial(posts, code)) for code in LINCE]
    files.append(training_file("msa-ea", "other-names", partial(with_other_names, "msa-ea")))
    files.append(training_file("msa-ea", "made-up", partial(made_up, "msa-ea"), held_out))
    files.append(training_file("hin", "by-lexicon", hindi_text, held_out))
    for code in ("hin", "nep"):
        files.append(training_file(code, "devanagari", partial(devanagari, code), held_out))
        files += 2 * [training_file(code, "chat", partial(chat, code), held_out)]
    return files


def words(_counts):
    names = 2 * international_names() + first_names() + places({"India", "Nepal", "Mexico", "United States"})
    return {
        "name": names + 3 * recalled("lince", "name"),
        "eng": frequent("en", 25_000),
        "spa": frequent("es", 30_000),
        "hin": [word for word in aksharantar("hin")[::2] if word.isascii()] + chat_words(),
        "nep": recalled("lince", "nep"),
    }


def names_in_context(code):
    """Half of the listed names in Latin letters, each among words of this pair's posts."""
    names = [name for name in recalled("lince", "name") if name.isascii()] + foreign_names()[:2500]
    counts = label_counts(post for pair in LINCE for post in posts(pair))
    return in_context(consistent({"name": names[code == "hin" :: 2]}, counts), posts(code))


def spliced(code):
    """New posts for the teachers to label: each jumps now and then to another post's use of the word it has reached."""
    rng, uses = random.Random(0), defaultdict(list)
    for post in posts(code):
        for at, pair in enumerate(zip(post.tokens, post.labels, strict=True)):
            uses[pair].append((post, at))
    for post in SPLICED_COPIES[code] * posts(code):
        at, tokens = 0, []
        while at < len(post.tokens) and len(tokens) < 40:
            tokens.append(post.tokens[at])
            if rng.random() < 0.25:
                post, at = rng.choice(uses[post.tokens[at], post.labels[at]])
            at += 1
        yield sentence_of(tokens)


def first_lines(path, count):
    return read(DATA / path)[:count]


def unlabelled():
    """Text for the teachers to label, as `LANG=FILE`."""
    files = [training_file(code, "spliced", partial(spliced, code), held_out) for code in LINCE]
    for name, (code, path, count) in RAW_TEXT.items():
        files.append(training_file(code, name, partial(first_lines, path, count), held_out))
    return files


def teachers():
    """A compact model of all four pairs, and some of other kinds that know one pair each and make other mistakes."""
    files = training_files()

    def named(*starts):
        return [file for file in files if Path(file).name.startswith(starts)]

    return [
        train("lince-teacher", *files, *name_files(), *dev_and_words(), *settings(**SHARED | TEACHER)),
        train("lince-teacher-arabic", *named("msa-ea"), *settings(**SHARED | ARABIC_TEACHER)),
        train("lince-crf-msa-ea", *named("msa-ea-lince", "msa-ea-made-up"), "--recipe", "feature-crf"),
        train("lince-crf-spa", *named("spa-lince"), "--recipe", "feature-crf"),
        train("lince-crf-hin", *named("hin-lince", "hin-by-lexicon", "hin-chat"), "--recipe", "feature-crf"),
    ]


def name_files():
    return [training_file(code, "names-in-posts", partial(names_in_context, code)) for code in ("spa", "hin")]


def dev_and_words():
    return [*repeated("--dev", splits(LINCE, "dev")), "--words", word_list("lince", words, training_files())]


def xlmr_teacher():
    files = [file for file in training_files() if Path(file).name in ("msa-ea-lince.tsv", "msa-ea-made-up.tsv")]
    options = ["--dev", *splits(["msa-ea"], "dev"), "--recipe", "xlmr-lince", *settings(**XLMR_TEACHER)]
    return train("lince-teacher-xlmr", *files, *options)


def text_for_xlmr():
    """Less than the other teachers get, since it labels only some hundreds of words a second."""
    arabic = posts("msa-ea")
    texts = {
        "new-words": partial(with_new_words, arabic, copies=3),
        "some-spliced": lambda: islice(spliced("msa-ea"), 2 * len(arabic)),
        "some-reworded": lambda: islice(reworded(arabic), 0, None, 4),
        **{name: partial(first_lines, *source) for name, source in RAW_ARABIC.items()},
    }
    return [training_file("msa-ea", name, sentences, held_out) for name, sentences in texts.items()]


def taught(name, models, text, *options):
    """A compact model that learns from the labelled files, and from these teachers' labels for `text`."""
    teaching = repeated("--teacher", models) + repeated("--unlabelled", text)
    return train(name, *training_files(), *name_files(), *dev_and_words(), *teaching, *options)


def in_other_pairs():
    return [file for file in unlabelled() if not file.startswith("msa-ea=")]


def second_pass():
    """Spliced posts mix the Arabic dialects too freely, so this pass has reworded ones instead."""
    first = taught("lince-first-pass", teachers(), unlabelled(), *settings(**SHARED | FIRST_PASS))
    text = [training_file("msa-ea", "reworded", partial(reworded, posts("msa-ea"))), *in_other_pairs()]
    return taught("lince-second-pass", teachers(), text, "--init", first, *settings(**SECOND_PASS))


def student():
    """XLM-R teaches Arabic beside the model itself, which alone labels the other pairs' text so as to keep them."""
    second, text = second_pass(), [*text_for_xlmr(), *in_other_pairs()]
    return taught("lince", [second, xlmr_teacher()], text, "--init", second, *settings(**THIRD_PASS))


if __name__ == "__main__":
    bundle("lince", student(), SCRIPTS, LINCE)
