import pytest

from lidcore.labels import TagSet
from lidcore.languages import parse_languages


@pytest.mark.parametrize(
    ("names", "codes"),
    [
        ("Greek", "ell eng"),
        ("msa-ea", "arb arz"),
        ("TULU", "tcy eng"),
        ("de, tr", "deu tur"),
        ("eng", "eng"),
        ("spa-eng", "spa eng"),
        ("punjabi", "pan eng"),
    ],
)
def test_language_names(names, codes):
    assert parse_languages(names) == tuple(codes.split())


def test_other_depends_on_the_tag_set():
    assert TagSet.detect(["lang1", "other"], ["spa", "eng"]).read(["other", "other", "unk"], ["!", "12", "x"]) == [
        "sym",
        "number",
        "other",
    ]
    assert TagSet.detect(["KAN", "OTHER"]).read(["OTHER"]) == ["other"]


def test_unknown_labels_pass_through():
    tagset = TagSet.detect(["en", "SLANG"])
    assert tagset.read(["en", "SLANG"]) == ["eng", "SLANG"] and tagset.write(["eng", "SLANG"]) == ["en", "SLANG"]


def test_stand_ins_come_from_the_file():
    tagset = TagSet.detect(["Tulu", "Kannada", "English", "Name", "Other", "sym"])
    assert tagset.write(["kan", "mal", "location", "number", "ambiguous"]) == [
        "Kannada",
        "Other",
        "Name",
        "sym",
        "Other",
    ]


def test_a_lince_file_keeps_its_letter_case():
    assert TagSet.detect(["LANG1", "LANG2", "NE"], ["spa", "eng"]).write(["spa", "location"]) == ["LANG2", "NE"]
