"""What preprocess hides, drops and keeps."""

import random

import pytest

from lidcore.sentence import RawBatch
from lidcore.text.cleaning import Cleaner
from support import EXAMPLES, INPUTS, column, output, records, run, written


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("ravi@cs.example-uni.de ravi@mail.163.example josé@example.com.", "@user @user @user."),
        ("(o'neil+x@example.org), ravi@okbank @ravi_22", "(@user), @user @user"),
        ("请联系ravi@example.com谢谢", "请联系@user谢谢"),
        ("call +91 98765 43210 or 9876543210!", "call +00 00000 00000 or 0000000000!"),
        ("(415) 555-0123, 555-0123, ph:06.12.34.56.78", "(000) 000-0000, 000-0000, ph:00.00.00.00.00"),
        ("९८७६५४३२१० call9876543210", "0000000000 call0000000000"),
        ("t.me/ravi https://example.org/a@b.com/9876543210", "http://url http://url"),
        ('<a href="mailto:ravi@example.org">', '<a href="mailto:@user">'),
        ("2024-01-15 10:30, 15.01.2024 or 15/01/2024", None),
        ("2019 2020 2021, 2019-2020: 10000000 views, 1,234,567,890 and 3.14159265", None),
        ("and/or 24/7 @ home 1234567", None),
    ],
)
def test_no_part_of_an_address_or_a_phone_number_is_left(text, masked):
    cleaned = Cleaner(mask=True)(RawBatch([text]))
    assert cleaned.texts == [masked or text]
    assert "".join(cleaned.words).replace(" ", "") == (masked or text).replace(" ", "")


def test_masking_keeps_each_words_label_and_reaches_the_fields():
    record = '{"id":"1234567890","by":"+91 98765 43210","text":"hi josé@x.org","tokens":["hi","josé","@x.org"],'
    (masked,) = records(output("preprocess", "--mask", "--to", "jsonl", stdin=record + '"labels":["eng","spa","sym"]}'))
    assert (masked["tokens"], masked["labels"]) == (["hi", "@user", "@user"], ["eng", "spa", "sym"])
    assert (masked["id"], masked["by"]) == ("1234567890", "+00 00000 00000")


@pytest.mark.parametrize(
    ("format_name", "text"),
    [
        ("conllu", "# text = hi {0}\n1\thi\thi\t_\t_\t_\t0\tmod@x\t_\tLang=en\n2\t{0}\t{0}\t_\t_\t_\t1\tdep\t_\t_\n\n"),
        ("lince", "# sent_enum = 1\n# raw = hi {0}\nhi\tlang1\thi\n{0}\tother\t{0}\n\n"),
    ],
)
def test_a_masked_word_is_not_left_in_another_column(format_name, text):
    masked = output("preprocess", "--mask", "--to", format_name, stdin=text.format("www.example.org/ravi"))
    assert masked == text.format("http://url")


def test_copies_that_differ_in_emoji_or_punctuation_are_dropped():
    kept = ["don't miss it", "1.5 stars", "15 stars", "🔥", "😡", "படம்", "பாடம்"]
    copies = ["DONT miss it!!! 🔥🔥", "don’t, miss it :D ❤️", "&quot;1.5 stars&quot;", "🔥", "படம்..."]
    assert output("preprocess", "--dedupe", "--to", "text", stdin="\n".join(kept + copies)).splitlines() == kept


def test_kept_sentences_keep_all_their_columns(tmp_path):
    treebank = (INPUTS / "comments.conllu").read_text()
    output("preprocess", "--dedupe", "-o", tmp_path / "once.conllu", stdin=treebank * 2)
    assert (tmp_path / "once.conllu").read_text() == treebank
    ner = "# sent_enum = 7\nhola\tlang2\tO\nAna\tne\tB-PER\n\n"
    assert output("preprocess", "--dedupe", "--to", "lince", stdin=ner * 2) == ner
    assert "other columns" in run("preprocess", "--dedupe", stdin=treebank).stderr


def test_the_parts_of_a_split_keep_the_files_format_and_spellings(tmp_path):
    rng = random.Random(0)
    rows = [f"w{number},{rng.choice(['kn', 'en', 'en-kn'])},{number}" for number in range(300)]
    source = written(tmp_path / "words.csv", "\n".join(["Word,Tag,Count", *rows, ""]))
    output("preprocess", "--split", "80,20", "--to", "coli", source, "-o", tmp_path / "parts")
    train, dev = ((tmp_path / "parts" / name).read_text().splitlines() for name in ("train.csv", "dev.csv"))
    assert train[0] == dev[0] == "Word,Tag,Count" and len(dev) == 61 and sorted(train[1:] + dev[1:]) == sorted(rows)


def test_a_split_loses_no_word(tmp_path):
    output("preprocess", "--split", "2,1,1", EXAMPLES / "train.tsv", "-o", tmp_path)
    parts = "".join(path.read_text() for path in tmp_path.iterdir())
    assert sorted(column(parts, 0)) == sorted(column((EXAMPLES / "train.tsv").read_text(), 0))
