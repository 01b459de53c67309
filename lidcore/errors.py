"""The errors that a user can mend. Each message is one line: place, cause and remedy."""

from importlib.util import find_spec


class CslidError(Exception):
    """Bad input, a bad model or a missing extra."""


class UsageError(CslidError):
    """Options that are wrong whatever the input holds."""


def input_error(name: str, line: int | None, cause: str) -> CslidError:
    """An error at a line of a file, or in the file as a whole."""
    return CslidError(f"{name}: {cause}" if line is None else f"{name}, line {line}: {cause}")


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Refuse with the install command unless all the modules are installed."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        raise CslidError(
            f"{purpose} needs {' and '.join(missing)}: run pip install '.[{extra}]' in cslid's source folder"
        )
