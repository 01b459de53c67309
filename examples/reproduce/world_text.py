"""The text that `world` learns from, as counts of words. Nothing that repeats an evaluation sentence is counted."""

import gzip
import re
from collections import Counter, defaultdict
from functools import cache

import regex

from common import DATA, HERE
from lidcore.languages import find_code, stand_in_code

WORD = regex.compile(r"[\p{L}\p{M}\d\u200c\u200d]*\p{L}[\p{L}\p{M}\d\u200c\u200d]*(?:['’-][\p{L}\p{M}]+)*")
ADDRESS = re.compile(r"https?://\S+|www\.\S+|[@#]\w+|&\w+;|\\n")
LIST_WORDS = 1_000_000  # what a frequency list counts for, as words of text
# Common Voice's and the subtitles' names that are not plain codes, and what is left out as too small or too artificial
RENAMED = {"zh-HK": "yue", "zh_tw": "zho", "no": "nob", "tl": "tgl", "swa": "swh", "ia": None, "vot": None}


def code_of(name):
    return RENAMED.get(name, stand_in_code(find_code(re.split("[-_]", name)[0])))


def raw_lines(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if path.suffix == ".gz" else data).decode().rstrip("\n").split("\n")


def _letters(text):
    return "".join(WORD.findall(ADDRESS.sub(" ", text).lower()))


@cache
def _evaluation_sentences():
    token_files = [*DATA.glob("pairs/*/dev.tsv"), *DATA.glob("topics/*.tsv"), *DATA.glob("dravidian/*/dev.tsv")]
    texts = [line.split("\t")[0] for path in DATA.glob("lines/*.tsv") for line in raw_lines(path)]
    for path in token_files:
        texts += re.sub(r"\t.*\n", " ", path.read_text(encoding="utf-8")).split("\n")
    return set(map(_letters, texts))


def is_held_out(text):
    return _letters(text) in _evaluation_sentences()


def lines(path):
    """A text file's distinct lines, without addresses, and without those that an evaluation set has."""
    return [ADDRESS.sub(" ", line) for line in dict.fromkeys(raw_lines(path)) if not is_held_out(line)]


def counted(texts):
    return Counter(WORD.findall("\n".join(texts).lower()))


def scaled(counts, total):
    factor = total / max(sum(counts.values()), 1)
    return Counter({word: count * factor for word, count in counts.items()})


@cache
def flores(split="dev"):
    """Each variety's lines, by its FLORES name. `arb_Latn` is a scholar's transliteration, which no one types."""
    paths = sorted((DATA / "flores200" / split).glob("*.gz"))
    return {path.name[:8]: raw_lines(path) for path in paths if not path.name.startswith("arb_Latn")}


@cache
def everyday_text():
    """Common Voice's sentences and NusaX's reviews, by language."""
    texts = defaultdict(list)
    for path in sorted([*DATA.glob("informal/commonvoice/*.gz"), *DATA.glob("informal/nusax/*.gz")]):
        if code := code_of(path.name.split(".")[0]):
            texts[code] += lines(path)
    return texts


def set_aside(text):
    """A few sentences that are not counted, so that switching can learn from lines that borrow nothing."""
    return text[::12][:200] if len(text) > 1500 else []


@cache
def wordfreq_lists():
    """wordfreq's commonest words by language, scaled to LIST_WORDS."""
    import wordfreq

    lists = {}
    for name in wordfreq.available_languages():
        counts, length = Counter(), 120_000 if name == "en" else 60_000
        for centibels, group in enumerate(wordfreq.get_frequency_list(name)):
            if len(counts) < length:
                counts.update(dict.fromkeys(filter(WORD.fullmatch, group), LIST_WORDS * 10 ** (-centibels / 100)))
        for code in ("hrv", "bos", "srp") if name == "sh" else [code_of(name)]:
            lists[code] = Counter({word: count for word, count in counts.items() if "0" not in word})
    return lists


@cache
def subtitle_lists():
    lists = defaultdict(Counter)
    for path in sorted(DATA.glob("informal/subtitles/*.gz")):
        rows = (line.rsplit(" ", 1) for line in raw_lines(path))
        lists[code_of(path.name.split(".")[0])].update({word: int(n) for word, n in rows if WORD.fullmatch(word)})
    return {code: scaled(counts, min(counts.total(), LIST_WORDS)) for code, counts in lists.items()}


def chat_words():
    """Model-written abbreviations, slang and greetings, by language."""
    rows = (line.split("\t") for line in raw_lines(HERE / "written" / "chat-words.tsv"))
    return {stand_in_code(code): WORD.findall(words.lower()) for code, words in rows}
