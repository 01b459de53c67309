import pyarrow.parquet as pq
import pytest
from datatrove.data import Document
from datatrove.pipeline.writers import ParquetWriter

from lidcore.datatrove import CodeSwitchTagger

ENGLISH, MIXED, BARELY_MIXED = (
    "best trailer of the year",
    "indha padam romba super bro",
    "indha padam romba nalla iruku bro",
)


def documents(*texts):
    return [Document(text, str(number)) for number, text in enumerate(texts)]


@pytest.mark.parametrize("first", [ENGLISH, "🔥 123", " "])
def test_any_first_document_gives_the_same_parquet_schema(tmp_path, first):
    for name, texts in (("own", (first, MIXED)), ("usual", (MIXED, first))):
        step = CodeSwitchTagger("tam", keep_words=True)
        list(ParquetWriter(str(tmp_path / name)).run(step.run(documents(*texts))))
    own, usual = pq.read_table(tmp_path / "own"), pq.read_table(tmp_path / "usual")
    assert own.schema == usual.schema
    assert own.to_pylist()[1]["metadata"]["cslid"]["languages"] == ["tam", "eng"]


def test_dropped_documents_are_counted_and_written_with_the_reason(tmp_path):
    step = CodeSwitchTagger("tam", require="Tamil-English", min_cmi=30, exclusion_writer=ParquetWriter(str(tmp_path)))
    assert [document.text for document in step.run(documents(ENGLISH, MIXED, BARELY_MIXED))] == [MIXED]
    dropped = {row["text"]: row["metadata"]["filter_reason"] for row in pq.read_table(tmp_path).to_pylist()}
    assert dropped == {ENGLISH: "missing_language", BARELY_MIXED: "low_cmi"}
    names = ("total", "forwarded", "dropped", "dropped_missing_language", "dropped_low_cmi")
    assert [step.stats[name].total for name in names] == [3, 1, 2, 1, 1]
