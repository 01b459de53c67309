"""How many processes are worth starting."""

from __future__ import annotations

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def available_cores(root: Path = Path("/")) -> int:
    """The cores that this process may run on, or fewer if a container's CPU quota says so."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([cores, *map(math.ceil, _quotas(root))])


def _quotas(root: Path) -> Iterator[float]:
    """The limits, in cores, of this process's control group and of those above it."""
    for folder in _control_groups(root):
        for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):  # cgroups version 2, and version 1
            with suppress(OSError, ValueError):  # where there is no limit, the quota is "max" or -1
                quota, period = map(int, " ".join((folder / name).read_text() for name in files).split())
                if quota > 0:
                    yield quota / period


def _control_groups(root: Path) -> Iterator[Path]:
    try:
        memberships = (root / "proc/self/cgroup").read_text().splitlines()
    except OSError:
        return
    for _, controllers, name in (line.split(":", 2) for line in memberships):
        if not controllers or "cpu" in controllers.split(","):
            mount, group = root / "sys/fs/cgroup" / controllers, Path(name.lstrip("/"))
            yield from (mount / part for part in (group, *group.parents))
