"""Loading from Hugging Face's hub, or from a folder that transformers saved."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import load_file

from ...errors import CslidError
from ..manifest import Manifest
from ..torch_support import pick_device
from .encoder import WordEncoder
from .settings import TransformerSettings

HEAD = "head.safetensors"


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


def open_encoder(name: str | Path, manifest: Manifest | None) -> WordEncoder:
    """A fine-tuned encoder, on the best device. One that cslid did not train has no manifest."""
    model, report = fetch("AutoModelForTokenClassification", name, output_loading_info=True)
    if report["missing_keys"]:
        raise CslidError(f"{name}: this encoder has not learnt to label words; fine-tune it with train --encoder")
    settings = TransformerSettings.from_json(manifest.settings if manifest else {})
    labels = len(manifest.labels) if manifest else model.config.num_labels
    encoder = WordEncoder(model, fetch("AutoTokenizer", name), settings, labels)
    if len(encoder.head):
        encoder.head.load_state_dict(load_file(Path(name) / HEAD))
    return encoder.to(pick_device())
