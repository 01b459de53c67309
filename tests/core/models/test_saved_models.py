"""Folders saved in each released format version still open and give the same answers. Never regenerate them."""

import json
from dataclasses import fields

import pytest

import lidcore
from lidcore.models.compact.settings import SwitchPenaltySettings
from lidcore.models.manifest import read_manifest
from support import ROOT

FOLDERS = sorted(path.parent for path in (ROOT / "tests" / "saved_models").glob("*/*/cslid.json"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: f"{folder.parent.name}-{folder.name}")
def test_a_released_folder_opens(folder):
    expected = json.loads((folder.parent / "expected.json").read_text())[folder.name]
    tagger, line = lidcore.load(model=folder), "kadam Strex maaaaluth படம் ! owkku 12"
    (answer,) = tagger.tag(line, scores=True) if tagger.manifest.task == "word" else tagger.classify(line)
    assert (answer.labels or [answer.label]) == expected["labels"]
    assert (answer.scores or [answer.score]) == pytest.approx(expected["scores"], abs=0.02)


def test_version_1_settings_are_migrated_and_the_folder_is_left_alone():
    folder = ROOT / "tests" / "saved_models" / "1" / "switching"
    before = (folder / "cslid.json").read_bytes()
    manifest = read_manifest(folder)
    assert (manifest.kind, manifest.temperature, manifest.rules["symbol"]) == ("switch-penalty", 0.5, "sym")
    assert manifest.settings.keys() == {setting.name for setting in fields(SwitchPenaltySettings)} - {"scripts"}
    assert (folder / "cslid.json").read_bytes() == before
