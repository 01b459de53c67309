"""How much less likely than English each language is to be met, in nats: a rough judgement of how much it is typed."""

USUAL_SCRIPT = {
    0: "eng",
    1.5: "spa por fra deu rus arb zho jpn hin ben",
    2: "ind ita tur pes",
    2.5: "nld pol vie tgl ukr urd arz mar nep",
    3: "zsm swe ron ces hun swh srp bul cat dan nob fin hrv",
    4: "slk slv lit lvs est als azj afr eus glg isl cym gle mkd bel kaz uzn khk asm hau yor ceb som tcy",
    4.5: "epo nno bos zul xho ibo mlt jav sun kin hat apc ckb pbt kir tat tgk uig snd tir yue grn kmr",
    5.5: "ary pcm",
    9: "acm acq ars aeb ajp prs",  # FLORES's text of these is close to the standard language's
}
RAREST = 6.5
PRIOR_WEIGHT = 1.25
# cslid's users come with these, so they count for more than their share of the web.
IN_LATIN_LETTERS = {
    0.5: "tam mal tel kan tcy",
    2.5: "hin ben ara mar",
    3: "guj pan sin srp",
    3.5: "nep",
    4.5: "urd rus ell pes ory asm",
    5.5: "snd kok",
}
MUCH_ENGLISH = "deu nld tgl ceb ilo war zsm ind swh yor ibo hau zul xho sna lug twi aka mlt gle gla cym mri"
SOME_ENGLISH = "afr tur swe dan nob fin vie som kin jav sun"
# The language of school and state, and those whose speakers borrow from it as others do from English
DONORS = {
    "spa": "grn quy ayr eus",
    "fra": "ara kab wol bam dyu mos lin hat plt sag fon bre",
    "ind": "jav sun ban min bug ace",
    "tgl": "ceb ilo war pag",
    "tur": "kmr",
    "deu": "tur hsb ltz",
    "rus": "kaz kir tat bak tgk chv sah",
}
DONOR_PRIOR = 1.5


def prior(code, script):
    for table in (IN_LATIN_LETTERS, USUAL_SCRIPT) if script == "Latn" else (USUAL_SCRIPT,):
        for nats, codes in table.items():
            if code in codes.split():
                return nats
    return 0 if script == "Knda" and code == "kan" else RAREST


def english_prior(code):
    """The nats against a line of this language having English in it too."""
    if code == "deu" or (code in " ".join(IN_LATIN_LETTERS.values()).split() and code != "srp"):
        return 0
    return 1 if code in MUCH_ENGLISH.split() else 2.5 if code in SOME_ENGLISH.split() else 4


def prior_rows(varieties):
    """The lines of a file of priors, for these pairs of a language and a script."""
    for code, script in varieties:
        yield f"{code}\t{script}\t{PRIOR_WEIGHT * prior(code, script)}\n"
        if script == "Latn":
            yield f"{code}-eng\t{script}\t{english_prior(code)}\n"
        for donor, codes in DONORS.items():
            if code in codes.split():
                yield f"{code}-{donor}\t{script}\t{DONOR_PRIOR}\n"
