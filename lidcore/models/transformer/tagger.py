"""The tagger for a fine-tuned encoder: a folder from `cslid train`, or any token classifier by name."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ...errors import UsageError, require_extra
from ...labels import TagSet
from ...sentence import cut_into
from ...text.lexicon import Numbered
from ...text.ragged import group_sums
from ..decoding import decode, forbid, overrule, rule_labels
from ..manifest import Manifest
from ..tagger import Prediction, Tagger

if TYPE_CHECKING:
    from .encoder import WordEncoder

# The faster two tip some near-ties, and differently on different processors, so they are never the default.
PRECISIONS = ("float32", "bf16", "int8")


def load(folder: Path, manifest: Manifest, languages: Sequence[str]) -> Tagger:
    """The transformer saved in a folder."""
    encoder, precision = _open(folder, manifest)
    return TransformerTagger(manifest, encoder, languages, precision)


def load_plain(name: str | Path, languages: Sequence[str]) -> Tagger:
    """A token classifier that cslid did not train, from the hub or a folder."""
    encoder, precision = _open(name, None)
    names = encoder.model.config.id2label
    spellings = [re.sub("^[BI]-", "", names[index]) for index in range(len(names))]
    tagset = TagSet.detect(spellings, languages)
    manifest = Manifest("transformer", tagset.read(spellings), tagset=tagset.to_json())
    return TransformerTagger(manifest, encoder, languages, precision)


def _open(name: str | Path, manifest: Manifest | None) -> tuple[WordEncoder, str]:
    precision = os.environ.get("CSLID_PRECISION", "").lower() or "float32"
    if precision not in PRECISIONS:
        raise UsageError(f"CSLID_PRECISION is {precision!r}: set it to one of {', '.join(PRECISIONS)}")
    require_extra("train", "a transformer", "torch", "transformers")
    from .int8 import can_use_int8, use_int8
    from .pretrained import open_encoder

    encoder = open_encoder(name, manifest)
    if precision == "int8":
        if not (can_use_int8(encoder.device) and encoder.packs):  # other families read their layers' weights directly
            raise UsageError("int8 needs an x86 processor and a BERT or RoBERTa encoder; unset CSLID_PRECISION")
        use_int8(encoder.model.base_model)
    return encoder, precision


class TransformerTagger(Tagger):
    forks_well = False

    def __init__(
        self, manifest: Manifest, encoder: WordEncoder, languages: Sequence[str] = (), precision: str = "float32"
    ) -> None:
        super().__init__(manifest, languages)
        self.encoder, self.precision = encoder, precision
        heads, default = encoder.settings.heads, encoder.settings.default_head
        self._head = next((head for head in (default, *range(len(heads))) if heads[head] in languages), default)

    def predict(self, numbered: Numbered, probabilities: bool = False) -> Prediction:
        words, lengths, temperature = numbered.words(), numbered.lengths, self.manifest.temperature
        crf = self.encoder.head.get("transitions")
        transitions = None if crf is None else crf.detach().cpu().numpy()
        if words:
            logits = forbid(self._logits(cut_into(words, lengths.tolist())), words, self.manifest)
        else:
            logits = np.zeros((0, len(self.labels) if crf is None else len(crf)), np.float32)
        if self.manifest.task == "sentence":
            pooled = group_sums(logits, lengths) / np.maximum(lengths, 1)[:, None]
            return decode(pooled, lengths, probabilities, temperature)
        prediction = decode(logits, lengths, probabilities, temperature, transitions)
        return overrule(prediction, rule_labels(words, self.rules))

    def _logits(self, sentences: list[list[str]]) -> np.ndarray:
        import torch

        from ..torch_support import in_bf16

        with torch.no_grad(), in_bf16(self.encoder.device, self.precision == "bf16"):
            return self.encoder.eval()(sentences, [self._head] * len(sentences)).logits.cpu().numpy()
