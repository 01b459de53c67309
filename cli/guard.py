"""Keeps every command from writing over what it reads."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from lidcore.errors import UsageError
from lidcore.streams.destinations import STDIO, check_output

OUTPUT_FLAGS = ("-o", "--plot", "--merge")


def guarded(command: click.Command) -> click.Command:
    """The command, made to check its outputs first. Its arguments and its other FILE options count as inputs."""
    run = command.callback
    assert run

    def check_and_run(**given: Any) -> Any:
        _check_outputs(command.params, given)
        return run(**given)

    command.callback = check_and_run
    return command


def _check_outputs(parameters: list[click.Parameter], given: dict[str, Any]) -> None:
    inputs: list[str] = []
    outputs: dict[str, str] = {}
    for parameter in parameters:
        flag, value = parameter.opts[0], given.get(parameter.name or "")
        if value is None:
            continue
        if flag in OUTPUT_FLAGS:
            outputs[flag] = str(value)
        elif isinstance(parameter, click.Argument) or "FILE" in (parameter.metavar or ""):
            inputs += _paths_in(value)
    for flag, output in outputs.items():
        check_output(output, inputs, flag)
    files = [Path(output).resolve() for output in outputs.values() if output != STDIO]
    if len(set(files)) < len(files):
        raise UsageError(f"{' and '.join(outputs)} name the same file; give each its own")


def _paths_in(value: Any) -> Iterator[str]:
    for spec in map(str, value if isinstance(value, (tuple, list)) else [value]):
        yield spec
        if "=" in spec and not Path(spec).exists():
            yield spec.partition("=")[2]  # LANG=FILE
