"""Labelled word lists for `train --words`: dictionaries, gazetteers and made-up mixed words."""

import csv
import gzip
import random
from collections import Counter, defaultdict
from statistics import median

from added import recalled
from common import DATA, WORK, read, write_word_list


def table(name, delimiter=","):
    with gzip.open(DATA / name, "rt", encoding="utf-8") as file:
        return [row for row in csv.reader(file, delimiter=delimiter) if row]


def frequent(language, count, lowest=0.0, highest=0.1):
    """Common words, by how often other languages use them compared with this one. A name is used everywhere."""
    from wordfreq import get_frequency_dict, top_n_list

    others = [
        get_frequency_dict(code) for code in ("de", "fr", "it", "nl", "pl", "tr", "sv", "pt", "fi", "cs", "id", "hu")
    ]
    own = get_frequency_dict(language)
    words = (word for word in top_n_list(language, count) if word.isalpha() and len(word) > 3)
    return [word for word in words if lowest <= median(other.get(word, 0) for other in others) / own[word] < highest]


def international_names():
    return frequent("en", 50_000, 0.2, 1.5)


def first_names():
    return [row[0] for row in table("gazetteers/indian-names.tsv.gz", "\t")[1:] if row[0].isalpha()]


def places(countries):
    rows = table("gazetteers/world-cities.csv.gz")[1:]
    names = {row[0] for row in rows if row[1] in countries} | {row[1] for row in rows}
    return sorted(
        name for name in names | {row[2] for row in rows if row[1] in countries} if name.isascii() and name.isalpha()
    )


def aksharantar(code):
    """Romanised words, and a third as many in the language's own script."""
    rows = table(f"aksharantar/{code}.csv.gz")
    return [row[0] for row in rows] + [row[1] for row in rows[::3]]


def label_counts(files):
    counts = defaultdict(Counter)
    for code, _, path in (file.partition("=") for file in files):
        for sentence in read(path, code):
            for word, label in zip(sentence.tokens, sentence.labels, strict=True):
                counts[word.lower()][label] += 1
    return counts


def with_endings(label, stems, counts, count):
    """Stems with the endings that follow a known stem in the training data's words of this label."""
    stems = [stem.lower() for stem in stems if stem.isascii()]
    known = set(stems)
    endings = [
        word[cut:]
        for word, labels in counts.items()
        if labels[label] and word not in known
        for cut in [max((at for at in range(4, len(word)) if word[:at] in known), default=0)]
        if cut and len(word) - cut > 1
    ]
    rng = random.Random(0)
    common = [ending for ending, seen in Counter(endings).items() if seen > 1 for _ in range(seen)]
    return [rng.choice(stems) + rng.choice(common) for _ in range(count)]


def consistent(lists, counts):
    """Without the words that the training data, or else an earlier list, labels otherwise."""
    label_of = {word: labels.most_common(1)[0][0] for word, labels in counts.items()}
    return {
        label: [word for word in words if label_of.setdefault(word.lower(), label) == label]
        for label, words in lists.items()
    }


def dravidian_words(files):
    if (WORK / "dravidian-words.tsv").exists():
        return WORK / "dravidian-words.tsv"
    counts = label_counts(files)
    seen = {
        label: [
            word
            for word, labels in counts.items()
            if labels[label] > labels.total() / 2
            and word.isascii()
            and len(word) > 3
            and (label != "eng" or labels[label] > 1)
        ]
        for label in ("eng", "name", "location")
    }
    stems = {label: [word for word in words if counts[word].total() > 2] for label, words in seen.items()}
    names, towns = recalled("dravidian", "name"), recalled("dravidian", "location")
    lists = {
        "location": places({"India"}) + 2 * towns + with_endings("location", stems["location"] + towns, counts, 2000),
        "name": first_names() + international_names()[:4000] + 2 * names,
        "eng": frequent("en", 20_000) + 3 * recalled("dravidian", "eng"),
        "mixed": with_endings("mixed", seen["eng"], counts, 20_000),
        **{code: aksharantar(code) for code in ("tam", "mal", "kan", "tel", "hin")},
    }
    lists["name"] += with_endings("name", stems["name"] + names, counts, 4000)
    return write_word_list("dravidian-words.tsv", consistent(lists, counts))


def lince_words(files):
    if (WORK / "lince-words.tsv").exists():
        return WORK / "lince-words.tsv"
    lists = {
        "name": international_names() * 2 + first_names() + places({"India", "Nepal", "Mexico", "United States"}),
        "eng": frequent("en", 25_000),
        "spa": frequent("es", 30_000),
        "hin": [word for word in aksharantar("hin") if word.isascii()] + 10 * recalled("lince", "hin"),
        "nep": recalled("lince", "nep"),
    }
    lists["name"] += 3 * recalled("lince", "name")
    return write_word_list("lince-words.tsv", consistent(lists, label_counts(files)))
