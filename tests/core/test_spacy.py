import pytest

import lidcore

spacy = pytest.importorskip("spacy")
pytest.importorskip("lidcore.spacy")  # registers the component, as its entry point does in an installed package


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("cslid", config={"lang": "tam"})
    return nlp


def test_spacys_own_tokens_are_labelled_line_by_line(nlp):
    doc = nlp("semma padam, don't  miss\n\nvera level")
    lines = [["semma", "padam", ",", "do", "n't", "miss"], ["vera", "level"]]
    expected = list(lidcore.load("tam").tag(lines, scores=True))
    words = [token for token in doc if not token.is_space]
    assert [token._.cslid for token in words] == expected[0].labels + expected[1].labels
    assert [token._.cslid_score for token in words] == expected[0].scores + expected[1].scores
    assert [token._.cslid for token in doc if token.is_space] == [None, None]
    spans = [(span.text, span.label_) for span in doc.spans["cslid"]]
    assert spans == [("semma padam,", "tam"), ("don't  miss", "eng"), ("vera", "tam"), ("level", "eng")]


def test_a_saved_pipeline_and_its_documents_come_back(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    empty, blank, doc = spacy.load(tmp_path).pipe(["", " \n", "semma movie"])
    assert not empty.spans["cslid"] and not blank.spans["cslid"]
    restored = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert [token._.cslid for token in restored] == ["tam", "eng"]
