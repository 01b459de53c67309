"""How much less likely than English each language is to be met, in nats: a rough judgement of how much it is typed."""

USUAL_SCRIPT = {
    0: "eng",
    1.5: "spa por fra deu rus arb zho jpn hin ben",
    2: "ind ita tur pes",
    2.5: "nld pol vie tgl ukr urd arz mar nep",
    3: "zsm swe ron ces hun swh srp bul cat dan nob fin hrv",
    4: "slk slv lit lvs est als azj afr eus glg isl cym gle mkd bel kaz uzn khk asm hau yor ceb som tcy",
    4.5: "epo nno bos pcm zul xho ibo mlt jav sun kin hat ary apc ckb pbt kir tat tgk uig snd tir yue grn kmr",
}
RAREST = 6.5
# cslid's users come with these, so they count for more than their share of the web.
IN_LATIN_LETTERS = {
    2: "hin tam mal tel kan",
    2.5: "tcy urd ben ara mar nep",
    3: "guj pan sin srp",
    4.5: "rus ell pes ory asm",
    5.5: "snd kok",
}


def prior(code, script):
    for table in (IN_LATIN_LETTERS, USUAL_SCRIPT) if script == "Latn" else (USUAL_SCRIPT,):
        for nats, codes in table.items():
            if code in codes.split():
                return nats
    return 0 if script == "Knda" and code == "kan" else RAREST
