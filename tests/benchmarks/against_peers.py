"""Raw text in and TSV out, whole process, beside the other tools."""

from timing import DATA, HERE, WORK, comments, heading, made, measure, mix, row, tenfold

CRF = WORK / "tam.crfsuite"
HELIPORT = {"heliport": "heliport -q identify -j 2"}


def compare(path, arguments, peers):
    seconds, memory = measure(f"cslid {arguments} {path}", repeats=5)
    words = len(path.read_text(encoding="utf-8").split())
    for name, command in peers.items():
        theirs = measure(f"{command} {path}")[0]
        row(
            path.name,
            f"{words:,}",
            f"`{arguments}`",
            seconds,
            f"{memory:.0f}",
            name,
            theirs,
            f"{theirs / seconds:.1f}x",
        )


made("crf.log", f"python {HERE}/peers/crf.py {CRF} --train {DATA}/dravidian/tam/train.tsv")
heading("input", "words", "command", "cslid, s", "MB", "peer", "peer, s", "speed-up")
compare(mix(), "tag", HELIPORT)
compare(mix(), "classify", HELIPORT)
compare(mix(skipped=2500), "tag", HELIPORT)
compare(comments("tam"), "tag --lang tam", HELIPORT | {"python-crfsuite": f"python {HERE}/peers/crf.py {CRF}"})
compare(tenfold(comments("tam")), "tag --lang tam", HELIPORT)
for code in ("mal", "tel", "ben"):
    compare(comments(code), f"tag --lang {code}", HELIPORT)
spanish = made("spa.txt", f"cslid convert --to text {DATA}/lince/lid_spaeng/*.conll")
german = made("deu.txt", f"cslid convert --to text {DATA}/denglisch/*.gz")
for path, lang in ((spanish, "Spanish"), (german, "German"), (tenfold(german), "German")):
    compare(path, f"tag --lang {lang}", {"lingua": f"python {HERE}/peers/lingua_words.py {lang}"})

heading("start-up", "s")
for command in (
    "python -c 'import numpy, click'",
    "echo 'semma padam, bro!' | cslid tag --lang tam",
    "echo 'semma padam, bro!' | cslid tag",
):
    row(f"`{command}`".replace("|", "\\|"), f"{measure(command, repeats=15)[0]:.3f}")
