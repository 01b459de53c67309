"""The model: a Hugging Face encoder with its head, as one torch module from words to logits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from .alignment import Aligner, Window
from .first_subword import POOLINGS, WordPlaces
from .packing import PACKABLE, EncoderInput, by_length, packed_input, padded_input
from .settings import TransformerSettings

# Subwords a batch. A CPU is fastest while the activations fit its cache, but a training step is best left whole.
GPU_BUDGET, CPU_TRAINING_BUDGET, CPU_TAGGING_BUDGET = 32_768, 2048, 512


class Encoded(NamedTuple):
    logits: Tensor  # (words, outputs)
    states: Tensor | None  # (words, hidden): the encoder's own vectors, on request


class WordEncoder(nn.Module):
    """`model` is a token classifier. A GRU head reads its outputs in order; a CRF head's transitions are kept here."""

    def __init__(self, model: Any, tokenizer: Any, settings: TransformerSettings, labels: int) -> None:
        super().__init__()
        self.model, self.settings = model, settings
        positions = getattr(model.config, "max_position_embeddings", settings.max_length) - 2  # RoBERTa skips two
        max_length = min(settings.max_length, tokenizer.model_max_length, positions)
        self.aligner = Aligner(tokenizer, max_length, settings.max_subwords)
        self.filler = tokenizer.pad_token_id or 0
        self.packs = model.config.model_type in PACKABLE
        self.head = nn.ParameterDict()
        if settings.head == "crf":
            self.head["transitions"] = nn.Parameter(torch.zeros(2 * labels, 2 * labels))
        elif settings.head == "gru":
            self.head["gru"] = nn.GRU(settings.gru_width, settings.gru_width // 2, batch_first=True, bidirectional=True)
            self.head["output"] = nn.Linear(settings.gru_width, settings.outputs(labels))

    @property
    def device(self) -> torch.device:
        return next(self.model.parameters()).device

    def forward(self, sentences: Sequence[Sequence[str]], heads: Sequence[int], with_states: bool = False) -> Encoded:
        """A row of logits for each word. `heads` names the head that answers for each sentence."""
        lengths = [len(words) for words in sentences]
        texts = sentences if self.settings.context else [[word] for words in sentences for word in words]
        batches = list(by_length(self.aligner.windows(texts), self._budget(), self.packs))

        encoded = [self._encode(windows, with_states) for windows in batches]
        logits = _in_reading_order([part.logits for part in encoded], batches)
        states = _in_reading_order([part.states for part in encoded], batches) if with_states else None

        if self.settings.head == "gru":
            logits = self._read_with_gru(logits, lengths)
        return Encoded(self._of_own_head(logits, np.repeat(heads, lengths)), states)

    def _budget(self) -> int:
        if self.device.type != "cpu":
            return GPU_BUDGET
        return CPU_TRAINING_BUDGET if self.training else CPU_TAGGING_BUDGET

    def _encode(self, windows: list[Window], with_states: bool) -> Encoded:
        """One batch through the encoder: a row for each word that its windows answer for."""
        arguments, origins = self._input(windows)
        output = self.model(**arguments, output_hidden_states=with_states)
        places, pool = WordPlaces.of(windows, origins), POOLINGS[self.settings.pooling]

        def by_word(by_subword: Tensor) -> Tensor:  # (rows, width, n) to (words, n)
            return pool(by_subword.float().flatten(0, 1), places)

        return Encoded(by_word(output.logits), by_word(output.hidden_states[-1]) if with_states else None)

    def _input(self, windows: list[Window]) -> EncoderInput:
        if not self.packs:
            return padded_input(windows, self.filler, self.device)
        first_position = getattr(self.model.base_model.embeddings, "padding_idx", -1) + 1  # as RoBERTa counts
        return packed_input(windows, self.filler, first_position, self.device)

    def _read_with_gru(self, vectors: Tensor, lengths: list[int]) -> Tensor:
        """(words, gru_width) to (words, outputs)."""
        sentences = vectors.split([length for length in lengths if length])
        with torch.autocast(self.device.type, enabled=False):
            read, _ = self.head["gru"](nn.utils.rnn.pack_sequence(sentences, enforce_sorted=False))
        return self.head["output"](torch.cat(nn.utils.rnn.unpack_sequence(read))).float()

    def _of_own_head(self, logits: Tensor, head_of_word: np.ndarray) -> Tensor:
        """(words, heads * outputs) to (words, outputs)."""
        by_head = logits.reshape(len(logits), len(self.settings.heads), -1)
        words = torch.arange(len(logits), device=self.device)
        return by_head[words, torch.as_tensor(head_of_word, device=self.device)]


def _in_reading_order(parts: list[Any], batches: list[list[Window]]) -> Tensor:
    """The batches' rows, which were sorted by their windows' length, in the order of the words."""
    word_numbers = [number for windows in batches for window in windows for number in window.words]
    rows = torch.cat(parts)
    return rows[torch.as_tensor(np.argsort(word_numbers), device=rows.device)]
