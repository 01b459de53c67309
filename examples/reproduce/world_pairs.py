"""`world` beside lingua on pairs that nothing was tuned for: synthetic mixes of FLORES's held-out split."""

from common import percent, print_table
from lidcore.synthesis.mixer import Settings, synthesise
from world import flores
from world_scores import lingua, ours

PAIRS = ("fra eng", "tgl eng", "swh eng", "yor eng", "ind eng", "tur deu", "spa por", "rus ukr", "kaz rus", "zul xho")
texts, rows = flores("devtest"), []
for pair in map(str.split, PAIRS):
    batches = synthesise([(code, texts[code][:300]) for code in pair], Settings(one_word_share=0.3))
    sentences = [sentence for batch in batches for sentence in batch.sentences()]
    rows.append(["-".join(pair), percent(lingua(pair, sentences)), percent(ours(pair, sentences))])
print_table(["pair", "lingua", "cslid"], rows)
