"""Several files as one input."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from ..sentence import Batch
from . import ReadOptions, open_source


class Inputs:
    """The files of a command, read one after another. The first that is not empty decides the output's format."""

    def __init__(self, files: Sequence[str | os.PathLike[str]], reading: ReadOptions) -> None:
        self._unopened = (open_source(path, reading) for path in files)
        for self.first in self._unopened:  # noqa: B020
            if self.first.peek() is not None:
                break
        self.opened = [self.first]

    def __iter__(self) -> Iterator[Batch]:
        yield from self.first
        for source in self._unopened:
            self.opened.append(source)
            yield from source
