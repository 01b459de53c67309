"""The word counts that `world` is trained on: every source, weighed, and cleaned of English."""

import random
import re
from collections import Counter, defaultdict
from statistics import median

import lidcore
import world_romanising as romanising
from common import DATA, HERE
from lidcore.languages import stand_in_code
from lidcore.text.letters import Letters
from lidcore.text.scripts import SCRIPTS
from world_priors import DONORS, MUCH_ENGLISH
from world_text import (
    chat_words,
    counted,
    everyday_text,
    flores,
    lines,
    scaled,
    set_aside,
    subtitle_lists,
    wordfreq_lists,
)

DRAVIDIAN = ("tam", "mal", "kan", "tel", "tcy")
SOUTH_ASIAN = (*DRAVIDIAN, "hin", "urd", "nep", "ben", "mar", "guj", "pan", "sin", "ory", "asm", "snd", "kok")
ROMANISED = (*SOUTH_ASIAN, "ara", "pes", "rus", "ell")
# These share many true words with English. Nigerian Pidgin shares most.
CLOSE_TO_ENGLISH = ("fra", "deu", "nld", "spa", "por", "ita", "cat", "glg", "ron", "dan", "nob", "nno", "swe", "afr")
UNSPACED = ("zho", "yue", "jpn", "tha", "lao", "khm", "mya", "shn")
MARKERS = {
    "eng": ("the", "and", "with", "that", "you", "this", "what"),
    "fra": ("les", "est", "pour", "une", "que"),
    "spa": ("que", "los", "las", "por", "para"),
}
ROUND_NUMBERS = (*range(1, 33), *range(35, 101, 5), *range(150, 1001, 50), 64, 128, 256, 512, 720, 1080)
UNITS = "k m g gb mb kb kbps mbps p th s am pm km kg min mins hrs yrs days cr x"
SPELLING_ONLY = 0.04  # a count too small for the dictionary


def by_script(counts):
    parts, words = defaultdict(Counter), [word for word in counts if word]
    for word, script in zip(words, Letters.of(words).scripts()[0].tolist(), strict=True):
        parts[SCRIPTS[script].replace("Kana", "Hani")][word] = counts[word]
    return parts


def without_borrowings(counts, code, donor="eng"):
    """The counts, less what is a quotation from the donor language or a loan that keeps its spelling.

    A short word may well be both languages' own, so it loses only the donor's share of the text. A longer one must
    be commoner here than in the donor language, and much commoner if the two are unrelated.
    """
    theirs = wordfreq_lists()[donor]
    scale = counts.total() / theirs.total()
    if code == donor:
        return counts
    if code == "pcm":  # most of its words are English ones, which must not be likelier here than in English
        english = scaled(counted(lines(DATA / "raw" / "eng.txt.gz")), theirs.total()) | theirs
        limits = {word: scale * english[word] for word in counts.keys() & english.keys()}
        return Counter(dict(counts) | {w: min(counts[w], n / 2) for w, n in limits.items() if counts[w] < 30 * n})
    quoted = median(counts[word] / (scale * theirs[word]) for word in MARKERS[donor])
    needed = 30 if code in ROMANISED else 1 if code in CLOSE_TO_ENGLISH else 4
    shortest = 4 if code in ROMANISED or code in MUCH_ENGLISH.split() else 5
    cleaned = Counter(counts)
    for word in counts.keys() & theirs.keys():
        ratio = counts[word] / (scale * theirs[word])
        kept = max(1 - 3 * quoted / ratio, 0.03)
        cleaned[word] *= kept * min(ratio / needed, 1) ** (len(word) >= shortest)
        if code in ROMANISED and len(word) > 4 and theirs[word] > 4:
            del cleaned[word]  # labelled text brings back the few that are the language's own
    return cleaned


def shared_words(counts):
    """What all languages have alike: laughter, and each word at its median count in the long lists of Latin letters."""
    lists = [own for (_, script), own in counts.items() if script == "Latn" and own.total() > 1_500_000]
    listings = Counter(word for own in lists for word in own)
    shared = Counter({word: median(own[word] for own in lists) for word, n in listings.items() if 2 * n > len(lists)})
    rng = random.Random(0)
    for _ in range(4000):
        syllable = rng.choice(("ha", "ha", "ha", "ja", "he", "je", "hi", "ah", "ho", "lo", "wk", "xa", "xd"))
        laugh = list(syllable * rng.choice((2, 2, 2, 3, 3, 4, 5, 6)))
        if rng.random() < 0.5:
            laugh.insert(rng.randrange(len(laugh) + 1), rng.choice(syllable))
        shared["".join(laugh)] += 1.5
    return shared


def distinctly_cantonese(counts):
    """Much that is filed as Cantonese is standard Chinese. Keep the runs that have a Cantonese character."""
    chinese = Counter("".join([*everyday_text()["zho"], *flores()["zho_Hant"]]))
    characters = Counter("".join(counts))
    own = {character for character, count in characters.items() if count > 3 * chinese[character] + 10}
    return Counter({run: count for run, count in counts.items() if own.intersection(run)})


def as_runs(counts):
    """For a script without spaces: text, also cut short as in a mixed line; or a list, and runs of its words."""
    rng = random.Random(0)
    if counts.total() > 500_000:
        words = rng.choices(list(counts), list(counts.values()), k=100_000)
        runs = ["".join(words[at : at + rng.randint(2, 7)]) for at in range(0, len(words), 4)]
        return Counter(dict.fromkeys(runs, SPELLING_ONLY)) | Counter(dict(counts.most_common(8000)))
    pieces = [piece for run in counts for piece in re.findall(rf".{{1,{rng.randint(2, 9)}}}", run)]
    return Counter(dict.fromkeys([*counts, *pieces], SPELLING_ONLY)) | Counter(
        {run: n for run, n in counts.items() if len(run) < 7}
    )


def usual_sources():
    """Text and lists that are mostly in one language, in its usual script: each language with its counts."""
    for name, text in flores().items():
        yield stand_in_code(name[:3]), counted(text)
    yield from ((code, counted(text) - counted(set_aside(text))) for code, text in everyday_text().items())
    yield from wordfreq_lists().items()
    yield from subtitle_lists().items()
    yield "eng", counted(lines(DATA / "raw" / "eng.txt.gz"))
    yield "eng", Counter({f"{number}{unit}": 0.3 for number in ROUND_NUMBERS for unit in UNITS.split()})
    yield "yue", counted(lines(HERE / "written" / "cantonese.txt"))
    yield "pcm", counted(lines(DATA / "informal" / "afrisenti" / "pcm.txt.gz"))
    for code in ("kok", "mar", "asm", "snd", "urd", "hin"):  # these share their scripts with better-fed languages
        yield code, Counter(dict.fromkeys(romanising.lexicon(code), 0.1))


def mixed_texts():
    """Text that holds much English: its language, its lines, and what a word of it counts for."""
    for path in sorted(DATA.glob("raw/*.gz")):
        if path.name[:3] != "eng":
            yield path.name[:3], lines(path), 0.05 if "dialogue" in path.name else 1
    for path in sorted(DATA.glob("dakshina/???.txt.gz")):
        yield path.name[:3], lines(path), 0.3
    for path in sorted(DATA.glob("informal/afrisenti/*.gz")):
        if path.name[:3] != "pcm":
            yield stand_in_code(path.name[:3]), lines(path), 1


def sorted_by_tagger(code, text, model):
    """The words of a mixed text that a tagger gives the text's language."""
    languages = {"ary": "ara,fra,eng", "arq": "ara,fra,eng"}.get(code, code)
    tagger = lidcore.load(languages, model=None if code in DRAVIDIAN else model)
    words = (pair for sentence in tagger.tag(text) for pair in zip(sentence.tokens, sentence.labels, strict=True))
    return Counter(word.lower() for word, label in words if label == languages[:3])


def romanised_sources(native):
    """Counts in Latin letters that are made from lexicons, or from `native`, the counts in each language's script."""
    for code in SOUTH_ASIAN:
        spellings = Counter(roman for romans in romanising.lexicon(code).values() for roman in set(romans))
        yield code, Counter(dict.fromkeys(spellings, SPELLING_ONLY))
        yield code, scaled(romanising.by_lexicon(native[code], code), 30_000)
    yield "rus", scaled(romanising.by_rule(native["rus"], romanising.RUSSIAN), 400_000)
    yield "ell", scaled(romanising.by_rule(native["ell"], romanising.GREEK), 400_000)
    yield "srp", romanising.by_rule(native["srp"], romanising.SERBIAN)
    yield "pes", scaled(romanising.by_rule(native["pes"], romanising.PERSIAN), 15_000)
    dialects = scaled(native["arb"], 50_000) + native["arz"] + native["apc"] + native["ajp"] + native["ars"]
    yield "ara", scaled(romanising.by_rule(dialects, romanising.ARABIC), 15_000)


def fixed_counts():
    """By language and script, the counts that need no tagger."""
    counts = defaultdict(Counter)
    for code, source in usual_sources():
        parts = by_script(as_runs(source) if code in UNSPACED else source)
        # Words in any other script are quotations.
        script = max(parts, key=lambda name: parts[name].total())
        if script != "Latn" or code not in ROMANISED:
            counts[code, script].update(without_borrowings(parts[script], code) if script == "Latn" else parts[script])
    counts["yue", "Hani"] = distinctly_cantonese(counts["yue", "Hani"])
    for donor in ("spa", "fra"):
        for code in set(DONORS[donor].split()) - {"ara", "eus", "hat"}:
            counts[code, "Latn"] = without_borrowings(counts[code, "Latn"], code, donor)
    native = defaultdict(Counter, {code: own for (code, script), own in counts.items() if script != "Latn"})
    for code, source in romanised_sources(native):
        if source:
            counts[code, "Latn"].update(without_borrowings(by_script(source)["Latn"], code))
    for code, words in chat_words().items():
        for script, part in by_script(Counter(words)).items():
            if (code, script) in counts:
                own = counts[code, script]
                least = 5e-5 * own.total()
                dict.update(own, {word: max(own[word], least) for word in part})
    return counts


def add_mixed_text(counts, model):
    """`model` sorts each text's words. Without one, those that are common in English are taken out."""
    for code, text, weight in mixed_texts():
        is_sorted = model or code in DRAVIDIAN
        for script, part in by_script(sorted_by_tagger(code, text, model) if is_sorted else counted(text)).items():
            own = "ara" if code in ("ary", "arq") and script == "Latn" else code.replace("arq", "ary")
            if script == "Latn":
                part = without_borrowings(part, own)
                part = without_borrowings(part, own, "fra") if own == "ara" else part
            if (own, script) in counts or (own, script) in (("tcy", "Latn"), ("tcy", "Knda")):
                counts[own, script].update(scaled(part, weight * part.total()))


def pool_hindi_and_urdu(counts):
    """In Latin letters they are one language but for some words, and one has much more informal text."""
    hindi, urdu = counts["hin", "Latn"], counts["urd", "Latn"]
    counts["hin", "Latn"] = hindi + scaled(urdu, urdu.total() / 2)
    counts["urd", "Latn"] = urdu + scaled(hindi, hindi.total() / 4)


def add_unaccented(counts):
    """Many people leave out accents and apostrophes."""
    for (_, script), own in counts.items():
        for word, count in own.most_common(10_000) if script == "Latn" else ():
            if not word.isascii():
                own[romanising.without_accents(word)] += count / 8
            if "'" in word:
                own[romanising.without_accents(word).replace("'", "")] += count / 8


def rows(counts):
    """`word<TAB>label<TAB>count` lines. Of a script that one language has to itself, a short list is enough."""
    sharers = Counter(script for _, script in counts)
    for (code, script), own in counts.items():
        is_varied = script == "Hani" or (script == "Latn" and code in ("eng", *ROMANISED))
        most = (
            (200_000 if script == "Hani" else 130_000)
            if is_varied
            else 12_000
            if sharers[script] == 1
            else 50_000
            if script == "Latn"
            else 40_000
        )
        yield from (f"{word}\t{code}\t{count:.3g}\n" for word, count in own.most_common(most) if count > 0.01 and word)
