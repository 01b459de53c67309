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

from ..errors import UsageError
from ..labels import TagSet
from ..models.manifest import Manifest
from ..models.tagger import Tagger
from ..models.torch_support import has_bf16, in_bf16, segment_sums
from ..models.transformer.encoder import WordEncoder
from ..models.transformer.pretrained import HEAD, fetch, open_encoder
from ..models.transformer.settings import TransformerSettings
from ..models.transformer.tagger import TransformerTagger
from .char2subword import Char2Subword
from .learner import Learner
from .masking import MaskedLanguageModel
from .recipe import Recipe

NEW_LAYER_SPEED_UP = 10  # layers that start from nothing learn this much faster than the encoder


class TransformerLearner(Learner):
    def __init__(self, manifest: Manifest, recipe: Recipe, languages: list[str], start: Manifest | None) -> None:
        """`languages` has one for each training file."""
        super().__init__(manifest)
        settings, depth = _settings(recipe, languages), _depth_options(recipe)
        manifest.settings = settings.to_json()
        names = _output_names(manifest, settings)
        model = fetch(
            "AutoModelForTokenClassification",
            recipe.encoder,
            id2label=dict(enumerate(names)),
            label2id={name: number for number, name in enumerate(names)},
            ignore_mismatched_sizes=True,
            **depth,
        )
        self.encoder = WordEncoder(model, fetch("AutoTokenizer", recipe.encoder), settings, len(manifest.labels))
        old = TransformerSettings.from_json(start.settings) if start else None
        if old and old.head == recipe.head == "linear" and len(old.heads) == 1:
            self._inherit_classifier(open_encoder(recipe.encoder, start).model.classifier, len(settings.heads))
        elif start and old == settings and start.labels == manifest.labels and len(self.encoder.head):
            self.encoder.head.load_state_dict(open_encoder(recipe.encoder, start).head.state_dict())
        self._size = sum(parameter.numel() for parameter in model.base_model.parameters())

        table = _subword_table(model, recipe)
        self.masked = MaskedLanguageModel(self.encoder, recipe.encoder, depth) if recipe.mlm != "off" else None
        self.speller = None
        if table is not None:
            table.requires_grad_(not (recipe.freeze_embeddings or recipe.char2subword))
            if recipe.char2subword:
                self.speller = Char2Subword(table, self.encoder.aligner.tokenizer)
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
        return in_bf16(self.device, has_bf16(self.device))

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


def _settings(recipe: Recipe, languages: list[str]) -> TransformerSettings:
    heads = languages if recipe.heads == "separate" else [""]
    return TransformerSettings(
        head=recipe.head,
        heads=heads,
        default_head=max(recipe.retrain_on - 1, 0) % len(heads),
        pooling="cls" if recipe.task == "sentence" and recipe.pooling == "first" else recipe.pooling,
        context=recipe.context,
    )


def _depth_options(recipe: Recipe) -> dict[str, Any]:
    """What to change in the encoder's configuration to keep only its first layers."""
    if not recipe.layers:
        return {}
    config = fetch("AutoConfig", recipe.encoder)
    if recipe.layers > config.num_hidden_layers:
        raise UsageError(f"{recipe.encoder} has {config.num_hidden_layers} layers; lower the setting layers")
    options: dict[str, Any] = {"num_hidden_layers": recipe.layers}
    if getattr(config, "layer_types", None):  # as in ModernBERT, whose layers attend in two ways
        options["layer_types"] = config.layer_types[: recipe.layers]
    return options


def _subword_table(model: Any, recipe: Recipe) -> nn.Embedding | None:
    """None for an encoder of characters, such as CANINE."""
    try:
        return model.get_input_embeddings()
    except NotImplementedError:
        if recipe.char2subword or recipe.mlm != "off":
            cause = f"{recipe.encoder} has no subword table, so it cannot use mlm or char2subword"
            raise UsageError(f"{cause}; change --encoder") from None
        return None


def _output_names(manifest: Manifest, settings: TransformerSettings) -> list[str]:
    """For `id2label`. Where each output is a label, the user's own spellings, unless they would merge labels."""
    if settings.head != "linear" or len(settings.heads) > 1:
        width = settings.gru_width if settings.head == "gru" else settings.outputs(len(manifest.labels))
        return [f"output{number}" for number in range(width)]
    spellings = TagSet.from_json(manifest.tagset).write(manifest.labels) if manifest.tagset else []
    return spellings if len(set(spellings)) == len(manifest.labels) else manifest.labels
