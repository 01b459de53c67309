"""The model-labelled data in added/ and written/, and making training files. added/README.md says what the data is."""

from common import HERE, WORK, read, sentence_of, unseen_in, write
from lidcore.labels import label_by_form
from lidcore.text.tokenizer import tokenize

ADDED = HERE / "added"
WRITTEN = HERE / "written"


def made_up(code):
    """The made-up comments in added/, where a word that is not in the line's language ends in `/label`."""
    for line in (ADDED / f"comments-{code}.tsv").read_text(encoding="utf-8").splitlines():
        language, text = line.split("\t")
        words = [word.partition("/") for word in text.split()]
        labels = [label or label_by_form(word) or language for word, _, label in words]
        yield sentence_of([word for word, *_ in words], labels)


def training_file(code, name, sentences, held_out=list):
    """`LANG=FILE` of what `sentences()` gives, less anything like a sentence of `held_out()`."""
    path = WORK / f"{code}-{name}.tsv"
    if not path.exists():
        write(path.name, unseen_in(held_out(), sentences()))
    return f"{code}={path}"


def sentences_in(files):
    """Those of some `LANG=FILE` training files."""
    return [sentence for file in files for sentence in read(file.partition("=")[2])]


def recalled(model, label):
    """Words of a label, for one bundled model."""
    return (ADDED / f"words-{model}-{label}.txt").read_text(encoding="utf-8").split()


def written(code):
    """The made-up comments in written/, where a mark before a word gives its label."""
    marks = {"*": "eng", "^": "name", "%": "location", "+": "mixed"}
    for line in (WRITTEN / f"{code}.txt").read_text(encoding="utf-8").splitlines():
        words, labels = [], []
        for piece in line.split():
            mark = marks.get(piece[0]) if len(piece) > 1 else None
            for word in tokenize(piece[1:] if mark else piece):
                words.append(word)
                labels.append(label_by_form(word) or mark or code)
        if words:
            yield sentence_of(words, labels)
