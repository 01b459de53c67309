"""Masked language modelling on the encoder that is being fine-tuned."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from ..errors import UsageError
from ..models.transformer.encoder import WordEncoder
from ..models.transformer.packing import by_length, padded
from ..models.transformer.pretrained import fetch

MASKED_SHARE = 0.15


class MaskedLanguageModel(nn.Module):
    def __init__(self, encoder: WordEncoder, name: str, options: dict[str, Any]) -> None:
        super().__init__()
        self.aligner, self.filler = encoder.aligner, encoder.filler
        if self.aligner.tokenizer.mask_token_id is None:
            raise UsageError(f"{name} has no mask token, so it cannot use mlm; change --encoder")
        self.model = fetch("AutoModelForMaskedLM", name, **options)
        setattr(self.model, self.model.base_model_prefix, encoder.model.base_model)
        output = self.model.get_output_embeddings()
        if getattr(self.model.config, "tie_word_embeddings", False):
            output.weight = encoder.model.get_input_embeddings().weight
        # Scoring the whole vocabulary is most of the cost, so only the masked places get that far.
        self._masked = torch.zeros(0, dtype=torch.bool)
        output.register_forward_pre_hook(lambda _, inputs: (inputs[0][self._masked],))

    def forward(self, sentences: Sequence[list[str]]) -> tuple[Tensor, int]:
        """The summed loss, and how many subwords were masked."""
        tokenizer, device = self.aligner.tokenizer, self.model.device
        total, count = torch.zeros((), device=device), 0
        for windows in by_length(self.aligner.windows(sentences), 4096):
            ids, attention = padded([window.ids for window in windows], self.filler, device)
            special = torch.isin(ids, torch.tensor(tokenizer.all_special_ids, device=device))
            draw = torch.rand(ids.shape, device=device).masked_fill(special, 1)
            self._masked = (draw < MASKED_SHARE) | (draw == draw.min())
            # As in BERT: of the chosen, eight in ten are hidden, one is swapped and one stays.
            shown = torch.where(draw < 0.9 * MASKED_SHARE, torch.randint_like(ids, len(tokenizer)), ids)
            shown = shown.masked_fill(draw < 0.8 * MASKED_SHARE, tokenizer.mask_token_id)
            logits = self.model(input_ids=shown, attention_mask=attention).logits
            total = total + nn.functional.cross_entropy(logits.float(), ids[self._masked], reduction="sum")
            count += len(logits)
        return total, count

    def loss(self, sentences: Sequence[list[str]]) -> Tensor:
        total, count = self(sentences)
        return total / count

    @torch.no_grad()
    def perplexity(self, sentences: Sequence[list[str]]) -> float:
        torch.manual_seed(0)  # the same masks every time, so that epochs compare
        self.eval()
        return math.exp(self.loss(sentences))
