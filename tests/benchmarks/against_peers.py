"""Raw text in and TSV out, whole process, beside the other tools."""

from timing import DATA, HERE, WORK, comments, heading, made, measure, row, tenfold

CRF = WORK / "tam.crfsuite"


def compare(path, lang, peers):
    seconds, memory = measure(f"cslid tag --lang {lang} {path}", repeats=5)
    words = len(path.read_text(encoding="utf-8").split())
    for name, command in peers.items():
        theirs = measure(f"{command} {path}")[0]
        row(path.name, f"{words:,}", seconds, f"{memory:.0f}", name, theirs, f"{theirs / seconds:.1f}x")


made("crf.log", f"python {HERE}/peers/crf.py {CRF} --train {DATA}/dravidian/tam/train.tsv")
heading("input", "words", "cslid, s", "MB", "peer", "peer, s", "speed-up")
dravidian_peers = {"python-crfsuite": f"python {HERE}/peers/crf.py {CRF}", "heliport": "heliport -q identify -j 2"}
compare(comments("tam"), "tam", dravidian_peers)
compare(tenfold(comments("tam")), "tam", dravidian_peers)
for code in ("mal", "tel"):
    compare(comments(code), code, dravidian_peers)
spanish = made("spa.txt", f"cslid convert --to text {DATA}/lince/lid_spaeng/*.conll")
german = made("deu.txt", f"cslid convert --to text {DATA}/denglisch/*.gz")
for path, lang in (
    (spanish, "Spanish"),
    (tenfold(spanish), "Spanish"),
    (german, "German"),
    (tenfold(german), "German"),
):
    compare(path, lang, {"lingua": f"python {HERE}/peers/lingua_words.py {lang}"})

heading("start-up", "s")
for command in (
    "python -c 'import numpy, click'",
    "echo 'semma padam, bro!' | cslid tag --lang tam",
    "echo 'semma padam, bro!' | cslid tag",
):
    row(f"`{command}`".replace("|", "\\|"), f"{measure(command, repeats=15)[0]:.3f}")
