"""The tagger for a fine-tuned encoder: a folder from `cslid train`, or any token classifier by name."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ..errors import CslidError, require_extra
from ..labels import TagSet
from ..lexicon import Numbered
from .decoding import decode, overrule, rule_labels, sentence_sums
from .folder import Manifest
from .tagger import Prediction, Tagger

if TYPE_CHECKING:
    from .encoder import WordEncoder

HEAD = "head.safetensors"
PLAIN = {"head": "linear", "heads": [""], "pooling": "first", "context": True, "temperature": 1.0, "rules": {}}


def open_encoder(name: str | Path, manifest: Manifest | None) -> WordEncoder:
    require_extra("train", "a transformer", "torch", "transformers")
    from safetensors.torch import load_file

    from .encoder import WordEncoder, fetch

    model, report = fetch("AutoModelForTokenClassification", name, output_loading_info=True)
    if report["missing_keys"]:
        raise CslidError(f"{name}: this encoder has not learnt to label words; fine-tune it with train --encoder")
    settings, labels = (manifest.settings, len(manifest.labels)) if manifest else (PLAIN, model.config.num_labels)
    encoder = WordEncoder(model, fetch("AutoTokenizer", name), settings, labels)
    if len(encoder.head):
        encoder.head.load_state_dict(load_file(Path(name) / HEAD))
    return encoder


def _for_tagging(encoder: WordEncoder) -> WordEncoder:
    """On the best device. A CPU without bf16 runs the encoder's layers in int8, if dev showed that to be safe."""
    import torch

    from .tensors import has_bf16, pick_device

    encoder.to(device := pick_device())
    if device.type == "cpu" and not has_bf16(device) and encoder.settings.get("int8"):
        quantise(encoder)
    return encoder.to(torch.device(device))


def quantise(encoder: WordEncoder) -> None:
    import torch
    from torch.ao import quantization

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # torch announces that this will move to another package
        # A layer that narrows reads outliers, which one scale for the whole batch would flatten.
        plan = {
            name: quantization.per_channel_dynamic_qconfig
            for name, layer in encoder.model.base_model.named_modules()
            if isinstance(layer, torch.nn.Linear)
        }
        quantization.quantize_dynamic(encoder.model.base_model, plan, inplace=True)


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
    return TransformerTagger(manifest, _for_tagging(open_encoder(folder, manifest)), languages)


def load_plain(name: str | Path, languages: Sequence[str]) -> Tagger:
    """A token classifier that cslid did not train, from the hub or a folder."""
    encoder = open_encoder(name, None)
    names = encoder.model.config.id2label
    spellings = [re.sub("^[BI]-", "", names[index]) for index in range(len(names))]
    tagset = TagSet.detect(spellings, languages)
    manifest = Manifest("transformer", tagset.read(spellings), tagset=tagset.to_json(), settings=dict(PLAIN))
    return TransformerTagger(manifest, _for_tagging(encoder), languages)


class TransformerTagger(Tagger):
    forks_well = False

    def __init__(self, manifest: Manifest, encoder: WordEncoder, languages: Sequence[str] = ()) -> None:
        super().__init__(manifest, languages)
        self.encoder = encoder
        heads = manifest.settings["heads"]
        default = manifest.settings.get("default_head", 0)
        self._head = next((i for i in (default, *range(len(heads))) if heads[i] in languages), default)

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        import torch

        from .tensors import mixed_precision

        settings, words, lengths = self.manifest.settings, numbered.words(), numbered.lengths
        crf = self.encoder.head.get("transitions")
        transitions = None if crf is None else crf.detach().cpu().numpy()
        logits = np.zeros((0, len(self.labels) * (1 if crf is None else 2)), np.float32)
        if words:
            sentences = [words[start:end] for start, end in pairwise(accumulate(lengths.tolist(), initial=0))]
            with torch.no_grad(), mixed_precision(self.encoder.device):
                logits = self.encoder.eval()(sentences, [self._head] * len(sentences))[0].cpu().numpy()
        if self.manifest.task == "sentence":
            pooled = sentence_sums(logits, lengths) / np.maximum(lengths, 1)[:, None]
            return decode(pooled, lengths, probabilities, settings["temperature"])
        prediction = decode(logits, lengths, probabilities, settings["temperature"], transitions)
        return overrule(prediction, rule_labels(words, settings["rules"], self.labels))
