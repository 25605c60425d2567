"""A stored run made again: exactly, or afresh on its frozen data."""

import difflib
import json
import re
from pathlib import Path

from tieout.api import Desk
from tieout.config import DeskConfig
from tieout.crew.session import Order, Staffing
from tieout.errors import RunError, UsageError
from tieout.evidence import content_hash
from tieout.journal import Archive, Listener, RunLog
from tieout.runs import Run, load_run
from tieout.settings import DEFAULT_DESK, home

_DESK_FILE = re.compile(r"\w+\.yaml|skills/[\w-]+/SKILL\.md|tools/[\w .-]+\.py|crews/\w[\w .-]*/[\w .-]+\.yaml")


def replay(
    run: str | Path,
    *,
    model: str | None = None,
    desk: str | Path | None = None,
    trust: bool = False,
    on_event: Listener | None = None,
) -> Run:
    """Rebuild a run's report from its journal, with no model and no source. Raises RunError unless it is the same.

    With `model` or `desk`, make a new run that sees only the frozen data. An exported file is someone else's, so
    its own Python tools run, and its model settings are used, only with `trust`.
    """
    archive = Archive.find(run)
    order, is_trusted = Order(**archive.start["order"]), trust or not Path(run).is_file()
    if desk is not None:
        other = Desk(desk, model=model, offline=True)
        chosen = model or (order.model if is_trusted else other.model)
        return other.start(order.model_copy(update={"model": chosen}), {"on_event": on_event}, archive)
    if model and not is_trusted:  # its settings could send a key of yours to any address
        raise UsageError("To run an exported file on a model, give your own --desk, or --trust the one in the file.")
    stored = _stored_desk(archive, is_trusted)
    if model:
        return stored.start(order.model_copy(update={"model": model}), {"on_event": on_event}, archive)
    original = load_run(run)
    if not original.report and (original.resumable or original.pending):
        raise RunError(f"Run {archive.run} stopped before it had a report. Go on with: tieout resume {archive.run}")
    staff = Staffing(stored.config, order.crew, order.model, archive.start["models"])
    rebuilt = stored.rebuild(order, staff, RunLog(archive.run, archive.events, None))
    if (rebuilt.status, rebuilt.report) != (original.status, original.report):
        raise RunError(
            f"Run {archive.run} (made by tieout {archive.start['tieout']}) matches its hashes, but its report does "
            f"not come out the same. `tieout show` has the stored one.\n{changes(original, rebuilt)}"
        )
    return rebuilt


def changes(before: Run, after: Run) -> str:
    """A unified diff of two runs' reports, less their ids."""

    def lines(run: Run) -> list[str]:
        return (run.report or f"{run.status}: {run.error}").replace(run.id, "…").splitlines()

    return "\n".join(difflib.unified_diff(lines(before), lines(after), before.id, after.id, n=0, lineterm=""))


def _stored_desk(archive: Archive, is_trusted: bool) -> Desk:
    """The desk as it was when the run was last at work. It is kept unpacked, since a new run on it may be resumed."""
    version = [event.data["desk"]["version"] for event in archive.events if event.kind in ("start", "resume")][-1]
    text, folders = archive.frozen[version], []
    for n, files in enumerate(json.loads(text)):
        folders.append(home() / "desks" / content_hash(text)[:16] / str(n))
        for name, content in files.items():
            if not _DESK_FILE.fullmatch(name):
                raise RunError(f"Run {archive.run} names a file that no desk has: {name!r}.")
            if name.endswith(".py"):
                packaged = DEFAULT_DESK / name
                # The built-in tools belong to the installed release, like the library that they call.
                if packaged.is_file() and (n == 0 or packaged.read_text("utf-8") == content):
                    continue
                if not is_trusted:
                    raise UsageError(f"This run has Python code of its own ({name}). If you trust it, add --trust.")
            path = folders[n] / name
            if not (path.exists() and path.read_text("utf-8") == content):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(content, "utf-8")
    return Desk(DeskConfig(folders[-1], folders[:-1]), offline=True)
