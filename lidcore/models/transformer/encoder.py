"""A Hugging Face encoder with its head, as one torch module from words to logits."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from torch import Tensor, nn

from ...errors import CslidError
from ...text.ragged import spans
from ..torch_support import segment_sums
from .alignment import Aligner, Window, by_length, packed
from .settings import TransformerSettings

# Encoders that take a mask for each pair of subwords, so that sentences can share a row and none needs padding
PACKABLE = ("bert", "distilbert", "electra", "roberta", "xlm-roberta", "camembert")


def fetch(auto_class: str, name: str | Path, **options: Any) -> Any:
    """`from_pretrained`, quietly, from data-only files, and with a one-line error."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    if "Model" in auto_class:
        options |= {"use_safetensors": True, "dtype": torch.float32}
    try:
        return getattr(transformers, auto_class).from_pretrained(str(name), trust_remote_code=False, **options)
    except Exception as error:  # the hub client, the parsers and safetensors each raise kinds of their own
        cause = next(iter(str(error).strip().splitlines()), type(error).__name__)[:160]
        raise CslidError(
            f"{name}: cannot load this encoder ({cause}); check the name and the network, "
            "or give --encoder or --model a folder with safetensors weights"
        ) from None


def padded(rows: Sequence[Sequence[int]], filler: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """The rows as one matrix, and a mask of what is not filler."""
    sizes = np.fromiter(map(len, rows), int, len(rows))
    mask = np.arange(sizes.max()) < sizes[:, None]
    matrix = np.full(mask.shape, filler)
    matrix[mask] = list(chain.from_iterable(rows))
    return torch.as_tensor(matrix, device=device), torch.as_tensor(mask, device=device).long()


class WordEncoder(nn.Module):
    """`model` scores subwords. Its scores are pooled into words, which a GRU may then read in order."""

    def __init__(self, model: Any, tokenizer: Any, settings: TransformerSettings, labels: int) -> None:
        super().__init__()
        self.model = model
        self.settings = settings
        positions = getattr(model.config, "max_position_embeddings", settings.max_length) - 2
        self.aligner = Aligner(
            tokenizer, min(settings.max_length, tokenizer.model_max_length, positions), settings.max_subwords
        )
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

    def forward(
        self, sentences: Sequence[Sequence[str]], heads: Sequence[int], with_states: bool = False
    ) -> tuple[Tensor, Tensor | None]:
        """A row of logits for each word, from its sentence's head; and on request the encoder's own vectors."""
        units = sentences if self.settings.context else [[word] for words in sentences for word in words]
        # In subwords. A CPU is fastest while the activations fit its cache; a training step is best left whole.
        budget = 32_768 if self.device.type != "cpu" else 2048 if self.training else 512
        groups = list(by_length(self.aligner.windows(units), budget, self.packs))
        order = [range(w.first_word, w.first_word + len(w.starts) - 1) for group in groups for w in group]
        rows = torch.cat([self._encode(group, with_states) for group in groups])
        rows = rows[torch.as_tensor(np.argsort(list(chain.from_iterable(order))), device=self.device)]
        logits, states = rows[:, : self.model.config.num_labels], rows[:, self.model.config.num_labels :]
        lengths = [len(words) for words in sentences]
        if "gru" in self.head:
            parts = nn.utils.rnn.pack_sequence(logits.split([n for n in lengths if n]), enforce_sorted=False)
            with torch.autocast(self.device.type, enabled=False):
                read = nn.utils.rnn.unpack_sequence(self.head["gru"](parts)[0])
            logits = self.head["output"](torch.cat(read)).float()
        by_head = logits.reshape(len(logits), len(self.settings.heads), -1)
        chosen = torch.as_tensor(np.repeat(heads, lengths), device=self.device)
        return by_head[torch.arange(len(logits), device=self.device), chosen], states if with_states else None

    def _inputs(self, windows: list[Window]) -> tuple[dict[str, Tensor], Sequence[int]]:
        """The encoder's arguments, and where each window starts among their subwords."""
        if not self.packs:
            ids, mask = padded([window.ids for window in windows], self.filler, self.device)
            return {"input_ids": ids, "attention_mask": mask}, range(0, ids.numel(), ids.shape[1])
        sizes = np.array([len(window.ids) for window in windows])
        origins, width = packed(sizes.tolist())
        places, starts = spans(np.array(origins), sizes), np.repeat(origins, sizes)
        table = np.zeros((3, max(origins) // width + 1, width), int)
        table[0] = self.filler
        subwords = list(chain.from_iterable(window.ids for window in windows))
        table.reshape(3, -1)[:, places] = subwords, places - starts, starts + 1
        ids, positions, owners = torch.as_tensor(table, device=self.device)
        strangers = owners[:, None, :, None] != owners[:, None, None, :]
        positions = positions + getattr(self.model.base_model.embeddings, "padding_idx", -1) + 1  # as RoBERTa counts
        return {"input_ids": ids, "position_ids": positions, "attention_mask": strangers * -1e9}, origins

    def _encode(self, windows: list[Window], with_states: bool) -> Tensor:
        inputs, firsts = self._inputs(windows)
        output = self.model(**inputs, output_hidden_states=with_states)
        rows = output.logits.float()
        if with_states:
            rows = torch.cat([rows, output.hidden_states[-1].float()], dim=-1)
        rows = rows.flatten(0, 1)
        bounds = [(at, *pair) for at, window in zip(firsts, windows, strict=True) for pair in pairwise(window.starts)]
        origins, starts, ends = np.array(bounds).T
        if self.settings.pooling != "mean":
            places = origins if self.settings.pooling == "cls" else origins + starts
            return rows[torch.as_tensor(places, device=self.device)]
        pieces = rows[torch.as_tensor(spans(origins + starts, ends - starts), device=self.device)]
        return segment_sums(pieces, ends - starts) / torch.as_tensor(ends - starts, device=self.device)[:, None]
