"""lingua's spans as word<TAB>label. Usage: lingua_words.py LANGUAGE TEXT"""

import sys
from pathlib import Path

from lingua import Language, LanguageDetectorBuilder

detector = LanguageDetectorBuilder.from_languages(Language.from_str(sys.argv[1]), Language.ENGLISH).build()
lines = Path(sys.argv[2]).read_text(encoding="utf-8").split("\n")[:-1]
for line, spans in zip(lines, detector.detect_multiple_languages_in_parallel_of(lines), strict=True):
    rows = (f"{w}\t{span.language.name}\n" for span in spans for w in line[span.start_index : span.end_index].split())
    sys.stdout.write("".join(rows) + "\n")
