"""The compact model in training: its weights as torch parameters, and their export to the tagger's form."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save
from torch import Tensor, nn
from torch.nn import functional

from ..models.compact import network
from ..models.compact.features import extract
from ..models.compact.network import LANGUAGE_EMBEDDINGS, Shape
from ..models.compact.settings import CompactSettings, SwitchPenaltySettings
from ..models.compact.switch_penalty import SwitchPenaltyTagger
from ..models.compact.tagger import WEIGHTS, CompactTagger
from ..models.manifest import Manifest
from ..models.tagger import Tagger
from ..models.torch_support import segment_sums
from ..text.letters import vector_weights
from ..text.ragged import owners
from .learner import Learner
from .ngram_table import bag_of_ngrams, on_weight_grid, quantised_table, zero_table_gradient
from .recipe import Recipe

# The share of sentences that get other languages' embeddings too, so that --lang may be vague or absent
LANGUAGE_NOISE = 0.1


def _unrounded(values: Tensor) -> Tensor:
    return values


def _settings(
    recipe: Recipe, languages: list[str], label_counts: list[int], start: CompactSettings | None
) -> CompactSettings:
    """A starting model keeps its shape, its language embeddings and its script rules."""
    if start is None:
        shape = Shape(**{size.name: getattr(recipe, size.name) for size in fields(Shape)})
        start = CompactSettings(shape=shape, embedded_languages=[], certainty=recipe.certainty)
    embedded = list(dict.fromkeys([*start.embedded_languages, *languages]))
    settings = replace(start, embedded_languages=embedded, certainty=recipe.certainty)
    if not recipe.switch_cost:
        return settings
    values: dict[str, Any] = vars(settings) | {"switch_penalty": recipe.switch_cost, "label_counts": label_counts}
    return SwitchPenaltySettings(**values)


class CompactLearner(Learner):
    def __init__(
        self,
        manifest: Manifest,
        recipe: Recipe,
        languages: list[str],
        label_counts: list[int],
        start: CompactTagger | None,
    ) -> None:
        """`languages` has one for each training file."""
        super().__init__(manifest)
        self.recipe = recipe
        settings = _settings(recipe, languages, label_counts, start.settings if start else None)
        if start:  # nothing says in which scripts a new label is written
            new = [label for label in manifest.labels if label not in start.manifest.labels]
            settings = replace(settings, scripts=[replace(rule, labels=rule.labels + new) for rule in settings.scripts])
        manifest.settings = settings.to_json()
        self.shape, names = settings.shape, settings.embedded_languages
        self._embedding_of_source = np.array([names.index(code) for code in languages])

        outputs = len(manifest.labels) * (2 if recipe.head == "crf" else 1)
        values = {"ngrams": 0.02 * torch.randn(2**self.shape.bucket_bits, self.shape.dimensions)}
        for name, shape in self.shape.weight_shapes(outputs, len(names)).items():
            is_offset = len(shape) == 1 or name == LANGUAGE_EMBEDDINGS
            values[name] = torch.zeros(shape) if is_offset else torch.randn(shape) / shape[0] ** 0.5
        if recipe.head == "crf":
            values["transitions"] = torch.zeros(outputs, outputs)
        if start:
            _inherit(values, start)
        values["ngrams"][0] = 0
        self.weights = nn.ParameterDict({name: nn.Parameter(value) for name, value in values.items()})

    @property
    def transitions(self) -> Tensor | None:
        return self.weights.get("transitions")

    def forward(
        self, sentences: Sequence[list[str]], sources: Sequence[int], with_states: bool = False
    ) -> tuple[list[Tensor], Tensor | None]:
        lengths = np.fromiter(map(len, sentences), int)
        states = network.word_states(self.weights, self._vectors(list(chain.from_iterable(sentences))), _unrounded)
        dropped = functional.dropout(states, self.recipe.dropout)
        outputs = [network.own_logits(self.weights, dropped)]
        if self.shape.context:
            outputs.append(outputs[0] + self._correction(dropped, lengths, sources))
        if self.manifest.task == "sentence":
            outputs = [segment_sums(outputs[-1], lengths) / self._tensor(lengths)[:, None].sqrt()]
        return outputs, states

    def zero_grad(self, set_to_none: bool = True) -> None:
        zero_table_gradient(self, self.weights["ngrams"])

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.device)

    def _vectors(self, words: list[str]) -> Tensor:
        features = extract(words, self.shape.bucket_bits, self.shape.shortest_ngram)
        sums = bag_of_ngrams(self.weights["ngrams"], features.buckets, features.starts, self.recipe.ngram_dropout)
        return sums * self._tensor(vector_weights(features.sizes))

    def _correction(self, states: Tensor, lengths: np.ndarray, sources: Sequence[int]) -> Tensor:
        centres, messages = network.context_inputs(self.weights, states, _unrounded)
        embedded = len(self.weights[LANGUAGE_EMBEDDINGS])
        vagueness = (torch.rand(len(lengths), 1) < LANGUAGE_NOISE) * 2 * torch.rand(len(lengths), 1)
        shares = (torch.rand(len(lengths), embedded) < vagueness).float()
        shares[np.arange(len(lengths)), self._embedding_of_source[list(sources)]] = 1
        shares = (shares / shares.sum(dim=1, keepdim=True)).to(self.device)
        means = segment_sums(messages, lengths) / self._tensor(lengths)[:, None]
        by_sentence = network.sentence_inputs(self.weights, means, shares, _unrounded)
        sentence_of, words = owners(lengths), np.arange(len(states))
        around = network.neighbour_rows(words + 1, sentence_of, words, self.shape.window)
        neighbours = functional.embedding(self._tensor(around), functional.pad(messages, (0, 0, 1, 0)))
        sentences = functional.embedding(self._tensor(sentence_of), by_sentence)
        return network.correction(self.weights, centres, neighbours, sentences, _unrounded)

    def _export(self) -> dict[str, np.ndarray]:
        values = {name: parameter.detach() for name, parameter in self.weights.items()}
        table, scale = quantised_table(values.pop("ngrams"))
        return {name: on_weight_grid(value) for name, value in values.items()} | {"ngrams": table, "ngram_scale": scale}

    def tagger(self, languages: Sequence[str]) -> Tagger:
        tagger_class = SwitchPenaltyTagger if self.recipe.switch_cost else CompactTagger
        return tagger_class(self.manifest, self._export(), languages)

    def save(self, folder: Path) -> None:
        (folder / WEIGHTS).write_bytes(save(self._export()))


def _inherit(values: dict[str, Tensor], start: CompactTagger) -> None:
    """Copy a model's weights in. New labels and languages come after the old, and start out neutral."""
    old = {name: torch.tensor(array, dtype=torch.float32) for name, array in start.weights.items()}
    old["ngrams"] *= old["ngram_scale"]
    for name in ("own", "own_bias", "correction"):
        if name in old and "transitions" in values and "transitions" not in old:
            old[name] = old[name].repeat_interleave(2, dim=-1)
        elif name in old and "transitions" in old and "transitions" not in values:
            old[name] = old[name].unflatten(-1, (-1, 2)).mean(dim=-1)
    for name in values.keys() & old.keys():
        values[name].zero_()
        if name == LANGUAGE_EMBEDDINGS:
            values[name] += old[name].mean(dim=0)
        values[name][tuple(map(slice, old[name].shape))] = old[name]
