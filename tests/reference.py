"""Generates docs/reference.md from the commands' own help. Run this file after changing an option or a setting."""

import json
from dataclasses import fields

import click

from cslid.main import COMMANDS, cslid
from lidcore.training.recipe import ALL_KINDS, Recipe
from support import ROOT

PATH = ROOT / "docs" / "reference.md"


def command_help(name):
    parent = click.Context(
        cslid, info_name="cslid", terminal_width=110, max_content_width=110, **cslid.context_settings
    )
    command = cslid.get_command(parent, name)
    return command.get_help(click.Context(command, parent, name))


def setting_row(setting):
    about = setting.metadata
    choices = f": {', '.join(f'`{choice}`' for choice in about['choices'] if choice)}" if about["choices"] else ""
    kinds = "all" if about["kinds"] == ALL_KINDS else ", ".join(about["kinds"])
    return f"| `{setting.name}` | `{json.dumps(setting.default)}` | {kinds} | {about['help']}{choices} |"


def render():
    parts = ["# Reference", "Generated from `--help` by `python tests/reference.py`."]
    parts += [f"## cslid {name}\n\n```text\n{command_help(name)}\n```" for name in COMMANDS]
    parts += [
        "## Recipe settings",
        "For `--set` and recipe files. [Training](training.md) gives an encoder's own defaults.",
    ]
    rows = ["| setting | default | models | meaning |", "| --- | --- | --- | --- |", *map(setting_row, fields(Recipe))]
    return "\n\n".join([*parts, "\n".join(rows)]) + "\n"


if __name__ == "__main__":
    PATH.write_text(render(), encoding="utf-8")
