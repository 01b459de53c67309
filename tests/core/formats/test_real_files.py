"""Files as people save and type them."""

import pytest

from lidcore import CslidError
from lidcore.formats.label_map import read_label_map
from support import read, written


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Word,Tag\npadam,tm\nbro,en\n.,sym\n"),
        ("a.csv", "\ufeffsep=;\r\nWORD ; TAG;\r\npadam;TM;\r\n;;\r\nbro; en ;\r\n.;Sym;"),
        ("a.csv", 'Tamil training data,\n\n"tag","word"\n"tm","padam"\n"en","bro"\n"sym","."\n'),
        ("a.txt", "id\tWord\tLanguage\n1\tpadam\tTamil\n2\tbro\tEnglish\n3\t.\tSYM\n"),
        ("a.tsv", "padam\ttam \nbro\tENG\t\n.\tsym"),
        ("a.tsv", "# text = padam bro.\npadam\ttam\nbro\teng\n.\tsym\n \t\n"),
        ("a.csv", "Word,Tag\rpadam,tm\rbro,en\r.,sym\r"),
        ("a.csv", "id, Word, Tag\n1, padam, tm.\n2, bro, ｅｎ\n3, ., sym\n"),
        ("a.tsv", '"padam"\t"tam"\n"bro"\t"eng"\n"."\t"sym"\n'),
        ("a.conll", "padam tam\nbro eng\n. sym\n"),
        ("a.txt", '{"tokens": ["padam", "bro", "."], "labels": ["tam", "eng", "sym"]}\n\n'),
    ],
)
def test_token_files(tmp_path, name, text):
    batch = read(written(tmp_path / name, text))
    assert (batch.words, batch.labels, batch.lengths) == (["padam", "bro", "."], ["tam", "eng", "sym"], [3])


@pytest.mark.parametrize(
    "text",
    [
        'id,comment\n1,"a, b"\n2,c\n',
        "Export of 2 comments\n\nID;Comment\n1;a, b\n;\n2;c\n",
        "id\tcomment\n1\ta, b\n2\tc\n",
        '{"id": 1, "Comment": "a, b"}\n{"id": 2, "Comment": "c"}\n',
    ],
)
def test_tables(tmp_path, text):
    assert read(written(tmp_path / "table", text), column="comment").texts == ["a, b", "c"]


@pytest.mark.parametrize(
    "text",
    [
        "hello, world\nyes, indeed\n",
        "word\nis a word in this line\n",
        "{not json} at all\n",
        "a stray\ttab here\nplain line\nand one more\n",
        "semma\npadam\n",
        '"quoted\n',
    ],
)
def test_comments_are_not_mistaken_for_anything_else(tmp_path, text):
    assert read(written(tmp_path / "comments.txt", text)).texts == text.split("\n")[:-1]


@pytest.mark.parametrize(
    ("name", "text", "options", "words"),
    [
        ("a.csv", "Word,Tag\na,tm\nb,c,tm\n", {}, "line 3: 3 columns"),
        ("a.csv", "Word,Tag\n,tm\n", {}, "line 2: the word is missing"),
        ("a.csv", 'id,text\n1,"open\n2,b\n', {"column": "text"}, "line 2: a quote"),
        ("a.csv", "id,text\n1,a\n", {"column": "body"}, "id, text"),
        ("a.csv", "padam,tm\nbro,en\nda,tm\n", {}, "--from tsv"),
        ("a.tsv", "id\ttext\n1\tsemma padam\n", {}, "--column"),
        ("a.tsv", "tam\tpadam\neng\tbro\ntam\tda\n", {}, "labels stand before"),
        ("a.tsv", "My data\t\npadam\ttam\n", {}, "if it is a title"),
        ("a.jsonl", '{"text": "a"}\n{"text": \n', {}, "line 2: not JSON"),
        ("a.jsonl", '{"tokens": ["a"], "labels": []}\n', {}, "line 1: tokens and labels"),
        ("a.conllu", "1\ta\tb\n", {}, "line 1: 3 tab-separated"),
    ],
)
def test_doubtful_files_are_refused_with_the_cause(tmp_path, name, text, options, words):
    with pytest.raises(CslidError, match=words):
        read(written(tmp_path / name, text), **options)


def test_a_word_list_has_no_sentences(tmp_path):
    assert read(written(tmp_path / "a.csv", "word,tag\n" + "guru,kn\n" * 300)).lengths == [1] * 300


def test_chat(tmp_path):
    text = (
        "@UTF8\n@Languages:\teng, spa\n*ANA:\t+< <I went> [/] &um (be)cause (.) mira@s:spa\n"
        "\tCuba@s:eng&spa . \x151_2\x15\n"
        "%eng:\tgloss\n*LUZ:\t[- spa] vamos xxx a parkear@s:eng+spa now@s +...\n@End\n"
    )
    batch = read(written(tmp_path / "talk.cha", text))
    assert " ".join(batch.words) == "I went because mira Cuba . vamos a parkear now ."
    assert " ".join(batch.labels) == "eng eng eng spa ambiguous sym spa spa mixed eng sym"


def test_denglisch(tmp_path):
    text = 'source,sen_id,sen_num,token,categ\nx,a,1,Das,D\nx,a,1,Team,SE\nx,a,2,",",O\nx,b,2,null,E\n'
    batch = read(written(tmp_path / "posts.csv", text))
    assert (batch.labels, batch.lengths) == (["deu", "ambiguous", "sym", "eng"], [2, 1, 1])


def test_a_label_map_may_name_its_columns_in_either_order(tmp_path):
    assert read_label_map(written(tmp_path / "map.csv", "sep=,\nto,from\ntam,T\n"), "utf-8") == {"t": "tam"}
    assert read_label_map(written(tmp_path / "map.csv", "new_label,old_label\ntam,T\n"), "utf-8") == {"t": "tam"}
