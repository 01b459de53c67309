"""Rebuild the bundled model `world`, from FLORES-200's first split and wordfreq's lists."""

import gzip
import json
from collections import defaultdict

import numpy as np

from common import BAN, DATA, LATIN, WORK, bundle, train
from lidcore.formats import make_writer
from lidcore.languages import find_code, stand_in_code
from lidcore.synthesis.mixer import Settings, synthesise

LIST_LENGTH = 70_000
SAMPLED_WORDS = 400_000
TEMPERING = 0.75  # frequencies to this power, so that a sample reaches far down each list
UNSPACED = ("Hans", "Hant", "Jpan", "Thai", "Laoo", "Khmr", "Mymr")


def flores(split):
    """Each language's lines. A language written in two scripts has both."""
    lines = defaultdict(list)
    for path in sorted((DATA / "flores200" / split).glob("*.gz")):
        if not path.name.startswith("arb_Latn"):  # a scholar's transliteration, which no one types
            lines[stand_in_code(path.name[:3])] += gzip.decompress(path.read_bytes()).decode().split("\n")[:-1]
    return lines


def frequencies():
    """wordfreq's commonest words for each language, grouped by frequency: each group is 10**-0.01 of the last."""
    cache = WORK / "wordfreq.json"
    if not cache.exists():
        import wordfreq

        lists = {}
        for name in wordfreq.available_languages():
            groups, total = [], 0
            for group in wordfreq.get_frequency_list(name):
                groups.append([word for word in group if word[0].isalpha() and "0" not in word and "." not in word])
                if (total := total + len(groups[-1])) > LIST_LENGTH:
                    break
            for code in ("hrv", "bos") if name == "sh" else [stand_in_code(find_code(name))]:
                lists[code] = groups
        cache.write_text(json.dumps(lists, ensure_ascii=False), encoding="utf-8")
    return json.loads(cache.read_text(encoding="utf-8"))


def sampled_lines(groups, count, rng, tempering=TEMPERING, length=20):
    """Lines of words in random order, in which each word has its expected count, rounded up or down."""
    words = np.array([word for group in groups for word in group], object)
    weights = np.repeat(10 ** (-0.01 * tempering * np.arange(len(groups))), list(map(len, groups)))
    drawn = rng.permutation(words.repeat((count * weights / weights.sum() + rng.random(len(words))).astype(int)))
    return drawn[: len(drawn) // length * length].reshape(-1, length).tolist()


def short_runs(lines, rng):
    """Text without spaces, cut into runs as short as those in a mixed line."""
    cut = []
    for line in lines:
        marks = [at for at in np.cumsum(rng.integers(2, 14, 40)) if at < len(line) and line[at].isalpha()]
        cut.append(" ".join(line[start:end] for start, end in zip([0, *marks], [*marks, None], strict=True)))
    return cut


def scripts():
    """Russian or Hindi text quotes English words, but a word in Latin letters is not Russian or Hindi."""
    names = [path.name for path in (DATA / "flores200" / "dev").glob("*_Latn.*") if path.name[:3] != "arb"]
    return [(LATIN, sorted({stand_in_code(name[:3]) for name in names}), BAN)]


def training_files():
    mixed, listed, rng = WORK / "world-flores.tsv", WORK / "world-lists.tsv", np.random.default_rng(0)
    if not listed.exists():
        texts = flores("dev")
        for code in sorted({p.name[:3] for p in (DATA / "flores200" / "dev").iterdir() if p.name[4:8] in UNSPACED}):
            texts[code] += short_runs(texts[code], rng)
        with mixed.open("w", encoding="utf-8") as file:
            file.writelines(map(make_writer("tsv").render, synthesise(list(texts.items()), Settings(snippets=1))))
        with listed.open("w", encoding="utf-8") as file:
            for code, groups in frequencies().items():
                end = f"\t{code}\n"
                file.writelines(end.join(line) + end + "\n" for line in sampled_lines(groups, SAMPLED_WORDS, rng))
    return mixed, listed


if __name__ == "__main__":
    bundle("world", train("world", *training_files(), "--recipe", "world"), scripts())
