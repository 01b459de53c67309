"""The reference is current, and the docs' commands print what the docs say."""

import doctest
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import reference
from cslid.main import COMMANDS
from pseudo_terminal import PseudoTerminal
from support import CSLID, EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.fixture
def shell(tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    environment = os.environ | {"PATH": f"{Path(CSLID).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(command):
        if "cslid review" in command:  # its comment has the keys to press
            with PseudoTerminal(command, tmp_path) as terminal:
                return terminal.press(command.partition("# keys:")[2] or "q").finish()
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        return done.stdout

    return run


def squeezed(text):
    return " ".join(text.split())


def test_the_reference_is_current():
    assert squeezed(reference.PATH.read_text(encoding="utf-8")) == squeezed(reference.render()), (
        "run python tests/reference.py"
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_example_runs(shell, tmp_path, name):
    printed = shell(re.search(r"Example:\n +(.*)", reference.command_help(name))[1])
    assert printed or (tmp_path / "my-model").is_dir()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```console" in page.read_text(encoding="utf-8")], ids=lambda page: page.name
)
def test_console_sessions(shell, page):
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL):
        for step in re.split(r"(?m)^\$ ", block)[1:]:
            command, _, expected = step.partition("\n")
            printed = shell(command)
            assert doctest.OutputChecker().check_output(squeezed(expected), squeezed(printed), doctest.ELLIPSIS), (
                printed
            )


def test_python_sessions():
    result = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
