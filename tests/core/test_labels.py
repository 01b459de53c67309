import pytest

from lidcore.labels import TagSet, is_known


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


@pytest.mark.parametrize(
    ("spellings", "languages", "labels"),
    [
        ("bn ID de FRE Bengali eng_Latn pt-BR", "", "ben ind deu fra ben eng por"),
        ("en num url und NA POS en-hi", "", "eng num url und NA POS en-hi"),
        ("tl en", "", "tel eng"),
        ("tl en", "tgl eng", "tgl eng"),
        ("tl en", "fil eng", "fil eng"),
        ("ne en", "", "name eng"),
        ("ne en", "nep eng", "nep eng"),
        ("ne ne nep en", "nep eng", "name name nep eng"),
        ("ne lang2 lang1", "nep eng", "name nep eng"),
        ("ar arz", "arb arz", "arb arz"),
        ("id en", "msa eng", "ind eng"),
    ],
)
def test_any_iso_code_is_its_language_and_lang_decides_a_clash(spellings, languages, labels):
    tagset = TagSet.detect(spellings.split(), languages.split())
    assert tagset.read(spellings.split()) == labels.split()
    assert tagset.write(labels.split()[1:3]) == spellings.split()[1:3]


def test_a_rare_code_is_no_evidence_of_a_label_column():
    assert is_known("BN") and is_known("Swahili") and is_known("disputed") and not is_known("bro")


def test_a_file_of_short_codes_gets_short_codes():
    assert TagSet.detect(["bn", "en"], ["hin", "ben"]).write(["hin", "ben"]) == ["hi", "bn"]
    assert TagSet.detect(["sw", "en"]).write(["swh"]) == ["sw"]


def test_hindi_is_a_symbol_only_in_linces_nepali_pair():
    assert TagSet("lince", languages=("nep", "eng")).write(["hin", "npi", "spa"]) == ["other", "lang2", "fw"]
    assert TagSet("lince", languages=("spa", "eng")).write(["hin"]) == ["fw"]
    assert TagSet("lince", languages=("hin", "eng")).write(["hin"]) == ["lang2"]


@pytest.mark.parametrize(
    "spellings",
    ["AA BB", "AA AB", "ADJ ADV", "ADJ NOUN SYM _", "NN NN TO VB FW", "YES NO", "CAT DOG", "Person Location Other"],
)
def test_labels_that_are_no_language_tag_set_stay_as_they_are(spellings):
    assert TagSet.detect(spellings.split(), ["tam", "eng"]).read(spellings.split()) == spellings.split()


@pytest.mark.parametrize(
    ("spellings", "languages", "first"),
    [
        ("bn univ acro", "", "ben"),
        ("ID UN", "", "ind"),
        ("de", "", "deu"),
        ("AA en X Y Z", "", "aar"),
        ("AA X Y Z", "aar eng", "aar"),
        ("Tamil X Y Z", "", "tam"),
        ("NAME SYM _", "", "name"),
    ],
)
def test_a_language_tag_set_may_have_labels_of_its_own(spellings, languages, first):
    assert TagSet.detect(spellings.split(), languages.split()).read(spellings.split())[0] == first
