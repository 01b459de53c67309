"""The tagger for a fine-tuned encoder: a folder from `cslid train`, or any token classifier by name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ...errors import CslidError, require_extra
from ...labels import TagSet
from ...text.lexicon import Numbered
from ..decoding import decode, overrule, rule_labels, sentence_sums
from ..manifest import Manifest
from ..tagger import Prediction, Tagger
from .settings import TransformerSettings

if TYPE_CHECKING:
    from .encoder import WordEncoder

HEAD = "head.safetensors"


def open_encoder(name: str | Path, manifest: Manifest | None) -> WordEncoder:
    require_extra("train", "a transformer", "torch", "transformers")
    from safetensors.torch import load_file

    from ..torch_support import pick_device
    from .encoder import WordEncoder, fetch

    model, report = fetch("AutoModelForTokenClassification", name, output_loading_info=True)
    if report["missing_keys"]:
        raise CslidError(f"{name}: this encoder has not learnt to label words; fine-tune it with train --encoder")
    settings = TransformerSettings.from_json(manifest.settings if manifest else {})
    labels = len(manifest.labels) if manifest else model.config.num_labels
    encoder = WordEncoder(model, fetch("AutoTokenizer", name), settings, labels)
    if len(encoder.head):
        encoder.head.load_state_dict(load_file(Path(name) / HEAD))
    return encoder.to(pick_device())


def _for_tagging(name: str | Path, manifest: Manifest | None) -> WordEncoder:
    encoder = open_encoder(name, manifest)
    from .int8 import integers_are_faster, use_integers

    if encoder.packs and integers_are_faster(encoder.device):  # other families read their layers' weights directly
        use_integers(encoder.model.base_model)
    return encoder


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
    return TransformerTagger(manifest, _for_tagging(folder, manifest), languages)


def load_plain(name: str | Path, languages: Sequence[str]) -> Tagger:
    """A token classifier that cslid did not train, from the hub or a folder."""
    encoder = _for_tagging(name, None)
    names = encoder.model.config.id2label
    spellings = [re.sub("^[BI]-", "", names[index]) for index in range(len(names))]
    tagset = TagSet.detect(spellings, languages)
    manifest = Manifest("transformer", tagset.read(spellings), tagset=tagset.to_json())
    return TransformerTagger(manifest, encoder, languages)


class TransformerTagger(Tagger):
    forks_well = False

    def __init__(self, manifest: Manifest, encoder: WordEncoder, languages: Sequence[str] = ()) -> None:
        super().__init__(manifest, languages)
        self.encoder = encoder
        heads = encoder.settings.heads
        default = encoder.settings.default_head
        self._head = next((i for i in (default, *range(len(heads))) if heads[i] in languages), default)

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        import torch

        from ..torch_support import mixed_precision

        words, lengths = numbered.words(), numbered.lengths
        crf = self.encoder.head.get("transitions")
        transitions = None if crf is None else crf.detach().cpu().numpy()
        logits = np.zeros((0, len(self.labels) * (1 if crf is None else 2)), np.float32)
        if words:
            sentences = [words[start:end] for start, end in pairwise(accumulate(lengths.tolist(), initial=0))]
            with torch.no_grad(), mixed_precision(self.encoder.device):
                logits = self.encoder.eval()(sentences, [self._head] * len(sentences))[0].cpu().numpy()
        if self.manifest.task == "sentence":
            pooled = sentence_sums(logits, lengths) / np.maximum(lengths, 1)[:, None]
            return decode(pooled, lengths, probabilities, self.manifest.temperature)
        prediction = decode(logits, lengths, probabilities, self.manifest.temperature, transitions)
        return overrule(prediction, rule_labels(words, self.manifest.rules, self.labels))
