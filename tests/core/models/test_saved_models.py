"""Folders saved in each released format version still open and give the same answers. Never regenerate them."""

import json

import pytest

import lidcore
from support import ROOT

FOLDERS = sorted(path.parent for path in (ROOT / "tests" / "saved_models").glob("*/*/cslid.json"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: f"{folder.parent.name}-{folder.name}")
def test_a_released_folder_opens(folder):
    expected = json.loads((folder.parent / "expected.json").read_text())[folder.name]
    (sentence,) = lidcore.load(model=folder).tag("kadam Strex maaaaluth படம் ! owkku 12", scores=True)
    assert sentence.labels == expected["labels"]
    assert sentence.scores == pytest.approx(expected["scores"], abs=0.02)
