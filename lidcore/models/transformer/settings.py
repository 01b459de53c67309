"""What a transformer's manifest holds. The defaults describe a token classifier that cslid did not train."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..manifest import Settings


@dataclass(frozen=True, kw_only=True)
class TransformerSettings(Settings):
    head: str = "linear"  # or "gru" or "crf"
    heads: list[str] = field(default_factory=lambda: [""])  # the language of each head, or "" for a shared one
    default_head: int = 0  # answers when --lang names none of them
    pooling: str = "first"  # which subwords stand for a word: its "first", their "mean", or the input's "cls"
    context: bool = True  # false encodes each word alone
    max_length: int = 256  # subwords an input; attention is quadratic, and a word's language shows within far fewer
    max_subwords: int = 24  # of one word
    gru_width: int = 256

    def outputs(self, labels: int) -> int:
        """Logits a word, over all heads. A CRF has two states a label."""
        return labels * (2 if self.head == "crf" else 1) * len(self.heads)
