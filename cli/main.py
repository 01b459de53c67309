"""The entry point: finds the subcommand, and turns failures into one line on stderr."""

from __future__ import annotations

import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import click

from lidcore import CslidError, __version__
from lidcore.errors import UsageError

from .guard import guarded
from .terminal import note

# Each is a module with a click command named `command`, imported only when it runs.
COMMANDS = (
    *("tag", "classify", "eval", "stats", "convert", "preprocess"),
    *("select", "review", "agree", "train", "synth", "models"),
)


class LazyGroup(click.Group):
    """Imports a subcommand's module only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return guarded(import_module(f".{cmd_name}", __package__).command) if cmd_name in COMMANDS else None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="cslid", message="%(prog)s %(version)s")
def cslid() -> None:
    """Label each word of code-switched text with its language.

    \b
    Example:
      echo "semma movie bro" | cslid tag --lang tam
    """


def _fail(message: str, status: int) -> int:
    note(message)
    return status


def _flush_stdout() -> None:
    if sys.stdout:  # it is None if the shell closed it, with >&-
        sys.stdout.flush()


def _run() -> int:
    try:
        status = cslid.main(prog_name="cslid", standalone_mode=False)
        _flush_stdout()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        return _fail(" ".join(error.format_message().split()), error.exit_code)
    except CslidError as error:
        return _fail(str(error), 2 if isinstance(error, UsageError) else 1)
    except (click.Abort, KeyboardInterrupt):
        return 130
    except OSError as error:
        # Whatever is still buffered can't be written either, and would fail again at exit.
        if sys.stdout:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}", 1)
    except SystemExit as stop:
        # click's own answer to a closed pipe
        if isinstance(stop.__context__, BrokenPipeError):
            return 0
        raise
    return status or 0


def main() -> None:
    """The `cslid` command."""
    # numpy's matrices here are too small for threads to help, and idle ones would spin on the workers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)  # a batch holds many lists and no cycles, so frequent collections find nothing
    bytes(30 << 20)  # freeing this makes glibc keep memory between batches, instead of faulting it in each time
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # unwind, so no partial file stays
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115  (progress bars need one, even after 2>&-)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.reconfigure(encoding="utf-8", errors=stream.errors)  # type: ignore[union-attr]
    status = _run()
    if "torch" in sys.modules:
        sys.exit(status)
    with suppress(OSError):
        _flush_stdout()
    os._exit(status)  # every file is closed, and taking the interpreter apart is a tenth of a short run
