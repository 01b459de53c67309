"""Averaging compact models, and putting one into the package with its card and the labels that each script may get."""

import shutil
import tomllib
from statistics import fmean

import numpy as np
from safetensors.numpy import load_file, save_file

from common import BUNDLED, HERE, WORK, evaluate, split_file
from lidcore.models.compact.network import WEIGHT_GRID
from lidcore.models.folder import write_manifest
from lidcore.models.manifest import read_manifest
from lidcore.models.weights import WEIGHTS

# Ranges of code points. A word's first character decides its script.
LATIN = [[0x41, 0x5A], [0x61, 0x7A], [0xC0, 0x2AF], [0x1D00, 0x1EFF], [0xFF21, 0xFF5A], [0x1D400, 0x1D6A3]]
LETTER_X = [[0x58, 0x58], [0x78, 0x78]]  # it begins the one common emoticon of letters, `xD`
NOT_LATIN = [[0x370, 0x1CFF], [0x1F00, 0x1FFF], [0x2D00, 0x2DDF], [0x3005, 0xD7FF], [0xF900, 0xFAFF], [0xFB1D, 0xFEFC]]
ARABIC, DEVANAGARI = [[0x600, 0x6FF], [0xFB50, 0xFEFC]], [[0x900, 0x97F]]
TAMIL, TELUGU, KANNADA, MALAYALAM = ([[start, start + 0x7F]] for start in (0xB80, 0xC00, 0xC80, 0xD00))
BAN = 64  # more than any label's logit can lead by


def only(ranges, labels, cost=BAN):
    """A script rule: any other label costs this much for a word in the ranges. Where rules overlap, the last holds."""
    return {"ranges": ranges, "labels": labels, "cost": cost}


def averaged(name, models):
    """A model whose weights are the mean of these compact models'. They must share a starting point."""
    members = [load_file(model / WEIGHTS) for model in models]
    table = np.mean([member.pop("ngrams") * member.pop("ngram_scale") for member in members], axis=0)
    scale = np.abs(table).max(keepdims=True)[0] / 127
    weights = {"ngrams": (table / scale).round().astype(np.int8), "ngram_scale": scale}
    for key in members[0]:
        mean = np.mean([member[key] for member in members], axis=0)
        weights[key] = (mean / WEIGHT_GRID).round() * WEIGHT_GRID

    folder = shutil.copytree(models[-1], WORK / name, dirs_exist_ok=True)
    save_file(weights, folder / WEIGHTS)
    manifest = read_manifest(folder)
    manifest.temperature = round(fmean(read_manifest(model).temperature for model in models), 3)
    write_manifest(folder, manifest)
    return folder


def bundle(name, model, scripts, dev_codes):
    """Replace the bundled model of this name. `scripts` are its script rules."""
    folder = BUNDLED / name
    shutil.rmtree(folder, ignore_errors=True)
    manifest = read_manifest(shutil.copytree(model, folder))
    manifest.settings["scripts"] = scripts
    manifest.tagset = None  # a bundled model answers in cslid's labels
    manifest.about["files"] = [[path.removeprefix(f"{WORK.name}/"), *sizes] for path, *sizes in manifest.about["files"]]
    manifest.about["recipe"] |= manifest.settings["shape"]  # which the last pass took from the first
    manifest.about.pop("scores_before", None)
    manifest.about |= {"name": name} | tomllib.loads((HERE / "cards" / f"{name}.toml").read_text(encoding="utf-8"))
    write_manifest(folder, manifest)
    manifest.about["scores"] = {code: dev_scores(name, code) for code in dev_codes}
    write_manifest(folder, manifest)


def dev_scores(name, code):
    report = evaluate(split_file(code, "dev"), name, code)
    return {key: round(getattr(report, key), 5) for key in ("accuracy", "macro_f1", "weighted_f1")}
