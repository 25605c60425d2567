"""A user's mistake and a run that cannot finish are different exceptions."""

from collections.abc import Iterable
from difflib import get_close_matches


class TieoutError(Exception):
    """The base of every error that tieout raises on purpose."""


class UsageError(TieoutError):
    """A bad argument or setting. Exit code 2."""


class DeskError(UsageError):
    """A fault in a desk's files, named by file and line."""


class DataError(TieoutError):
    """Data that could not be had or cannot be trusted. Raised in a tool, it becomes a gap."""


class Outage(DataError):
    """A source that may answer later."""


class RunError(TieoutError):
    """The run cannot go on. The message gives the cause and the next step. Exit code 1."""


class Stopped(RunError):
    """The cause is outside the run, such as an outage or a limit. Once it is put right, the run can be resumed."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that does not exist, with the nearest one that does."""
    names = sorted(known)
    if nearest := get_close_matches(name, names, n=1, cutoff=0.5):
        return f"unknown {kind} '{name}'. Did you mean '{nearest[0]}'?"
    return f"unknown {kind} '{name}'. Known: {', '.join(names) or 'none'}."
