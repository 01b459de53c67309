"""How near our romanisation comes to Aksharantar's spellings, beside the library's ISO 15919 without its marks."""

import unicodedata
from difflib import SequenceMatcher
from statistics import fmean

from indic_transliteration import sanscript

from common import percent, print_table
from lidcore.synthesis.transliteration import SCRIPTS, romanised
from word_lists import table


def unmarked(word, script):
    standard = sanscript.transliterate(word, script, sanscript.ISO)
    return unicodedata.normalize("NFD", standard).encode("ascii", "ignore").decode()


def closeness(pairs):
    exact = fmean(ours == theirs for ours, theirs in pairs)
    return percent(exact), percent(fmean(SequenceMatcher(None, *pair).ratio() for pair in pairs))


rows = []
for code in ("tam", "mal", "kan", "tel", "hin"):
    words = table(f"aksharantar/{code}.csv.gz")[::20]
    ours = closeness([(romanised(native), roman) for roman, native in words])
    rows.append([code, *ours, *closeness([(unmarked(native, SCRIPTS[code]), roman) for roman, native in words])])
print_table(["language", "same spelling", "letters in common", "ISO: same", "ISO: in common"], rows)
