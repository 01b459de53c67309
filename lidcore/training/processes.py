"""Training in several processes, as torchrun and accelerate start them. A lone process needs no torch here."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager


def process_rank() -> tuple[int, int]:
    """This process's number, and how many there are."""
    return int(os.environ.get("RANK", "0")), int(os.environ.get("WORLD_SIZE", "1"))


def is_main_process() -> bool:
    """Whether this is the one that writes and reports."""
    return process_rank()[0] == 0


@contextmanager
def process_group(device_name: str) -> Iterator[None]:
    """Join the other processes, if there are any."""
    if process_rank()[1] == 1:
        yield
        return
    import torch

    from ..models.torch_support import pick_device

    joining, device = not torch.distributed.is_initialized(), pick_device(device_name)
    if joining:
        if device.type == "cuda":
            torch.cuda.set_device(device)
        torch.distributed.init_process_group("nccl" if device.type == "cuda" else "gloo")
    try:
        yield
    finally:
        if joining:
            torch.distributed.destroy_process_group()


def wait_for_all() -> None:
    """Go on when every process has come this far."""
    if process_rank()[1] > 1:
        import torch

        torch.distributed.barrier()
