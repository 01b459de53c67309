"""A Python call for each line, beside lingua with all its languages. Each side has its models loaded beforehand."""

from time import perf_counter

from lingua import LanguageDetectorBuilder

import lidcore
from timing import comments, heading, mix, row

LINES = 4000


def microseconds(call, lines):
    for line in lines[-200:]:
        call(line)
    start = perf_counter()
    for line in lines[:LINES]:
        call(line)
    return 1e6 * (perf_counter() - start) / LINES


detector = LanguageDetectorBuilder.from_all_languages().with_preloaded_language_models().build()
heading("lines", "`lang`", "cslid, µs", "lingua, µs", "speed-up")
for path, lang in ((mix(), None), (comments("tam"), "tam"), (comments("mal"), "mal"), (comments("ben"), "ben")):
    lines = path.read_text(encoding="utf-8").split("\n")[:-1]
    ours, theirs = microseconds(lidcore.load(lang), lines), microseconds(detector.detect_multiple_languages_of, lines)
    row(path.name, lang or "", f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.1f}x")
