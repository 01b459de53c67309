"""What a writer writes, its reader reads back the same; what a format cannot hold is an error."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lidcore import CslidError, Sentence
from lidcore.formats import FORMATS, make_writer
from lidcore.labels import TagSet
from lidcore.sentence import WordBatch
from lidcore.streams import files, pipeline
from support import read, written

AWKWARD = [
    "#",
    "# a",
    "# sent_enum = 1",
    '"',
    ",",
    ";",
    "nan",
    "_",
    "\xa0",
    " ",
    "a b",
    "\t",
    "\n",
    "\r",
    "",
    "Word",
    "\ufeff",
    "\0",
]
words = st.sampled_from(["padam", "bro", "1"]) | st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=3)
sentences = st.lists(
    st.lists(st.tuples(words, st.sampled_from(["tam", "eng", "name", "mixed"])), min_size=1, max_size=4),
    min_size=1,
    max_size=3,
)


def rendered(name, batch):
    file = io.BytesIO()
    writer = make_writer(name, TagSet(FORMATS[name].tagset or "cslid", languages=("tam", "eng")))
    pipeline.run([batch], lambda same: same, writer, file)
    return file.getvalue()


def as_batch(rows):
    batch = WordBatch.of([Sentence([w for w, _ in row], [label for _, label in row], "") for row in rows])
    batch.texts, batch.lines = None, range(len(batch.words))
    return batch


@pytest.mark.parametrize("name", ["tsv", "lince", "bio", "coli", "csv", "conllu", "jsonl", "doccano", "label-studio"])
@given(rows=sentences)
def test_written_and_read_back(tmp_path_factory, name, rows):
    if name == "coli":
        rows = [[*(pair for pair in row if pair[0].strip() not in ("*", ".")), ("*", "sym")] for row in rows]
    batch = as_batch(rows)
    try:
        data = rendered(name, batch)
    except CslidError as error:
        assert name != "jsonl" and "cannot hold" in str(error) and not all(map(str.isalnum, set(batch.words) - {"*"}))
        return
    back = read(written(tmp_path_factory.getbasetemp() / "round-trip", data), format=name, languages=("tam", "eng"))
    assert (back.words, back.labels, back.lengths) == (batch.words, batch.labels, batch.lengths)


@pytest.mark.parametrize("name", ["tsv", "lince", "bio", "coli", "csv", "conllu", "jsonl", "doccano", "label-studio"])
def test_block_boundaries_change_nothing(tmp_path, monkeypatch, name):
    batch = as_batch([[("படம்", "tam"), ("bro", "eng")] * size + [(".", "sym")] for size in (1, 30, 2, 1, 9)])
    path = written(tmp_path / "file", rendered(name, batch).replace(b"\n", b"\r\n"))
    for size in (61, 100, 257):
        monkeypatch.setattr(files, "BLOCK_BYTES", size)
        back = read(path, format=name, languages=("tam", "eng"))
        assert (back.words, back.labels, back.lengths) == (batch.words, batch.labels, batch.lengths)
