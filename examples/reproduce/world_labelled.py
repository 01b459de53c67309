"""The labelled sentences that `world` learns switching and word kinds from."""

import lidcore
from added import WRITTEN, written
from common import DATA, DRAVIDIAN, LINCE, WORK, sentence_of, split_file
from lidcore.labels import label_by_form
from lidcore.text.tokenizer import tokenize
from stand_off import stand_off
from world_priors import MUCH_ENGLISH
from world_text import everyday_text, is_held_out, set_aside

PAIRS = {path.parent.name: path for path in sorted(DATA.glob("pairs/*/train.tsv"))}
WRITTEN_NAMES = [file.stem for file in sorted(WRITTEN.glob("*.txt")) if file.stem != "cantonese"]


def as_file(name, sentences):
    """The path of a file in the work folder, which is written the first time. `sentences` is lazy."""
    if not (path := WORK / f"world-{name}.tsv").exists():
        lidcore.write(sentences, path, format="tsv")
    return path


def lince_sentences(code):
    """LinCE's Nepali set calls Hindi words symbols, so those are left unlabelled."""
    for sentence in lidcore.read(split_file(code, "train"), lang=code):
        words = zip(sentence.tokens, sentence.labels, strict=True)
        sentence.labels = ["_" if label == "sym" and word.isalpha() else label for word, label in words]
        yield sentence


def written_sentences(names):
    for name in names:
        for sentence in written(name):
            sentence.labels = [name[:3] if label == name else label for label in sentence.labels]
            yield sentence


def relabelled_sentences(code):
    """Comments of raw/ that have model-labelled stand-off labels."""
    comments = lidcore.read(DATA / "raw" / f"{code}.txt.gz", format="text")
    yield from (sentence for sentence in stand_off(f"{code}-raw", comments) if not is_held_out(sentence.text))


def plain_sentences(without):
    """Everyday sentences in one language each, of the languages whose speakers seldom borrow English."""
    for code, text in everyday_text().items():
        for words in map(tokenize, set_aside(text) if code not in (*without, *MUCH_ENGLISH.split()) else ()):
            yield sentence_of(words, [label_by_form(word) or code for word in words])


def labelled_files(without=frozenset()):
    """`LANG=FILE` or `FILE` for each training set, bar those whose first language is in `without`."""
    files = {pair.replace("-", ","): path for pair, path in PAIRS.items()}
    files |= {code: split_file(code, "train") for code in DRAVIDIAN}
    files |= {code: as_file(f"raw-{code}", relabelled_sentences(code)) for code in ("sin", "urd")}
    files |= {code: as_file(f"lince-{code}", lince_sentences(code)) for code in LINCE}
    names, part = [name for name in WRITTEN_NAMES if name[:3] not in without], "-part" if without else ""
    many_pairs = as_file(f"written{part}", written_sentences(names)), as_file(f"plain{part}", plain_sentences(without))
    return [*(f"{lang}={path}" for lang, path in files.items() if lang[:3] not in without), *many_pairs]


def labelled_sentences():
    for spec in labelled_files():
        yield from lidcore.read(str(spec).rpartition("=")[2])
