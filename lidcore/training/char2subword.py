"""Char2Subword: a small network that computes a subword's vector from its spelling."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn

from ..models.transformer.packing import padded

MAX_BYTES = 24
WIDTH = 256


class Char2Subword(nn.Module):
    """Stands in for the embedding table, which it keeps only as the target to imitate."""

    spellings: Tensor

    def __init__(self, table: nn.Embedding, tokenizer: Any) -> None:
        super().__init__()
        self.table = table
        subwords = tokenizer.convert_ids_to_tokens(list(range(table.num_embeddings)))
        rows = [[byte + 1 for byte in (subword or " ").encode()[:MAX_BYTES]] for subword in subwords]
        self.register_buffer("spellings", padded(rows, 0, torch.device("cpu"))[0], persistent=False)
        self.bytes = nn.Embedding(257, WIDTH)
        self.places = nn.Parameter(torch.randn(self.spellings.shape[1], WIDTH))
        layer = nn.TransformerEncoderLayer(WIDTH, 4, 2 * WIDTH, dropout=0.0, batch_first=True, norm_first=True)
        self.layers = nn.TransformerEncoder(layer, 2, nn.LayerNorm(WIDTH), enable_nested_tensor=False)
        self.output = nn.Linear(WIDTH, table.embedding_dim)
        self._scale = float(table.weight.detach().std())

    def forward(self, ids: Tensor) -> Tensor:
        distinct, places = ids.unique(return_inverse=True)
        spellings = self.spellings[distinct]
        spellings = spellings[:, : int((spellings > 0).sum(dim=1).max())]
        absent = spellings == 0
        read = self.layers(self.bytes(spellings) + self.places[: spellings.shape[1]], src_key_padding_mask=absent)
        pooled = read.masked_fill(absent[:, :, None], -1e4).amax(dim=1)
        return (self._scale * self.output(pooled).float())[places]

    def imitation_loss(self, ids: list[int]) -> Tensor:
        chosen = torch.tensor(ids, device=self.spellings.device)
        made, wanted = self(chosen), self.table(chosen)
        distance = nn.functional.mse_loss(made, wanted) / self._scale**2
        return distance + (1 - nn.functional.cosine_similarity(made, wanted)).mean()

    @torch.no_grad()
    def as_table(self) -> nn.Embedding:
        """Every subword's vector, worked out once, so that the saved encoder is an ordinary one."""
        ids = torch.arange(len(self.spellings), device=self.spellings.device)
        return nn.Embedding.from_pretrained(torch.cat([self(part) for part in ids.split(2048)]))
