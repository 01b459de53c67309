"""An encoder in training: loading it for a recipe, and saving it so that plain transformers can open it."""

from __future__ import annotations

import shutil
from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from ..labels import TagSet
from ..models.manifest import Manifest
from ..models.tagger import Tagger
from ..models.torch_support import mixed_precision, segment_sums
from ..models.transformer.encoder import WordEncoder, fetch
from ..models.transformer.settings import TransformerSettings
from ..models.transformer.tagger import HEAD, TransformerTagger, open_encoder
from .char2subword import Char2Subword
from .learner import Learner
from .masking import MaskedLanguageModel
from .recipe import Recipe

NEW_LAYER_SPEED_UP = 10  # layers that start from nothing learn this much faster than the encoder


class TransformerLearner(Learner):
    def __init__(self, manifest: Manifest, recipe: Recipe, languages: list[str], start: Manifest | None) -> None:
        super().__init__(manifest)
        heads = languages if recipe.heads == "separate" else [""]
        pooling = "cls" if recipe.task == "sentence" and recipe.pooling == "first" else recipe.pooling
        settings = TransformerSettings(
            head=recipe.head,
            heads=heads,
            default_head=max(recipe.retrain_on - 1, 0) % len(heads),
            pooling=pooling,
            context=recipe.context,
        )
        manifest.settings, labels = settings.to_json(), len(manifest.labels)
        width = settings.gru_width if recipe.head == "gru" else settings.outputs(labels)
        depth = {"num_hidden_layers": recipe.layers} if recipe.layers else {}
        names = [f"output{number}" for number in range(width)]
        if recipe.head == "linear" and len(heads) == 1:
            names = _distinct_spellings(manifest)
        model = fetch(
            "AutoModelForTokenClassification",
            recipe.encoder,
            id2label=dict(enumerate(names)),
            label2id={name: number for number, name in enumerate(names)},
            ignore_mismatched_sizes=True,
            **depth,
        )
        self.encoder = WordEncoder(model, fetch("AutoTokenizer", recipe.encoder), settings, labels)
        old = TransformerSettings.from_json(start.settings) if start else None
        if old and old.head == recipe.head == "linear" and len(old.heads) == 1:
            self._inherit_classifier(open_encoder(recipe.encoder, start).model.classifier, len(heads))
        self._size = sum(parameter.numel() for parameter in model.base_model.parameters())
        self.masked = MaskedLanguageModel(self.encoder, recipe.encoder, depth) if recipe.mlm != "off" else None
        model.get_input_embeddings().requires_grad_(not (recipe.freeze_embeddings or recipe.char2subword))
        self.speller = None
        if recipe.char2subword:
            self.speller = Char2Subword(model.get_input_embeddings(), self.encoder.aligner.tokenizer)
            model.set_input_embeddings(self.speller)

    def _inherit_classifier(self, old: nn.Linear, heads: int) -> None:
        """The old labels come first, so their rows carry over to every head."""
        new = self.encoder.model.classifier
        with torch.no_grad():
            new.weight.view(heads, -1, new.in_features)[:, : old.out_features] = old.weight
            new.bias.view(heads, -1)[:, : old.out_features] = old.bias

    def facts(self, words: list[str]) -> dict[str, float]:
        """What may explain why one encoder suits this text better than another."""
        counts, aligner = Counter(words), self.encoder.aligner
        table, vocabulary = aligner.subwords(counts), len(aligner.tokenizer)
        return {
            "parameters": self._size,
            "vocabulary": vocabulary,
            "vocabulary_used": len({subword for word in counts for subword in table[word]}) / vocabulary,
            "subwords_per_word": sum(len(table[word]) * count for word, count in counts.items()) / len(words),
        }

    @property
    def transitions(self) -> Tensor | None:
        return self.encoder.head.get("transitions")

    def forward(
        self, sentences: Sequence[list[str]], sources: Sequence[int], with_states: bool = False
    ) -> tuple[list[Tensor], Tensor | None]:
        heads = [source % len(self.encoder.settings.heads) for source in sources]
        logits, states = self.encoder(sentences, heads, with_states)
        if self.manifest.task == "sentence":
            lengths = [len(words) for words in sentences]
            logits = segment_sums(logits, lengths) / torch.tensor(lengths, device=self.device)[:, None]
        return [logits], states

    def precision(self) -> AbstractContextManager[Any]:
        return mixed_precision(self.device)

    def parameter_groups(self, rate: float) -> list[dict[str, Any]]:
        trained = super().parameter_groups(rate)[0]["params"]
        pretrained = set(self.encoder.model.base_model.parameters())
        pretrained |= set(self.masked.parameters()) if self.masked else set()
        return [
            {"params": [p for p in trained if p in pretrained], "lr": rate},
            {"params": [p for p in trained if p not in pretrained], "lr": rate * NEW_LAYER_SPEED_UP},
        ]

    def clip_gradients(self) -> None:
        nn.utils.clip_grad_norm_(self.parameters(), 1.0)

    def tagger(self, languages: Sequence[str]) -> Tagger:
        return TransformerTagger(self.manifest, self.encoder, languages)

    def save(self, folder: Path) -> None:
        if self.speller:
            self.encoder.model.set_input_embeddings(self.speller.as_table())
        self.encoder.model.save_pretrained(folder)
        self.encoder.aligner.tokenizer.save_pretrained(folder)
        if len(self.encoder.head):
            save_file(
                {name: value.cpu().clone() for name, value in self.encoder.head.state_dict().items()}, folder / HEAD
            )
        for path in folder.glob("*.safetensors"):
            shutil.copymode(folder / "config.json", path)  # safetensors makes its files private


def _distinct_spellings(manifest: Manifest) -> list[str]:
    """The user's own spellings for `id2label`, unless they would merge labels."""
    spellings = TagSet.from_json(manifest.tagset).write(manifest.labels) if manifest.tagset else []
    return spellings if len(set(spellings)) == len(manifest.labels) else manifest.labels
