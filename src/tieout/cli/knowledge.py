"""knowledge add, search, list and remove."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from tieout.api import Desk
from tieout.cli.output import console, plain, print_json, print_table
from tieout.errors import UsageError
from tieout.knowledge import Added, base
from tieout.report.report import place

CORRECTIONS = ("company", "ticker", "form", "year", "quarter", "published")


def add(args: Namespace) -> int:
    corrections = {name: value for name in CORRECTIONS if (value := getattr(args, name)) is not None}
    if not args.paths and (corrections or not args.edgar):
        raise UsageError("name the files to correct." if corrections else "give a file, a folder or --edgar TICKER.")
    if args.edgar and args.offline:
        raise UsageError("--edgar downloads from the SEC, so it cannot be used with --offline.")
    knowledge, results = Desk(args.desk).knowledge, list[Added]()
    try:
        with _progress() as progress:
            results += knowledge.add(args.paths, progress=progress, **corrections)
            for ticker in args.edgar:
                results += knowledge.add_edgar(ticker, progress=progress)
    finally:  # what went in before the SEC failed is still worth knowing
        if args.json:
            print_json({"files": [result.model_dump() for result in results]})
        elif results:
            print_table(("file", "outcome", "cause"), ((r.file, r.outcome, r.cause) for r in results))
    return int(any(result.outcome == "failed" for result in results))


def search(args: Namespace) -> int:
    if not args.query.strip():
        raise UsageError("the query is empty.")
    desk = Desk(args.desk, as_of=args.as_of)
    hits, unread = desk.knowledge.search(args.query, args.k, as_of=desk.as_of), desk.knowledge.unread()
    if args.json:
        found = [hit.model_dump(mode="json", exclude={"id"}) for hit in hits]
        print_json({"hits": found, "unread": [each.model_dump() for each in unread]})
    else:
        shown = (f"{place(hit)} (score {hit.score:.2f})\n{hit.text}" for hit in hits)
        print(plain("\n\n".join(shown)) or "Nothing in the desk's documents bears on the query.")
    _warn(unread)
    return 0


def documents(args: Namespace) -> int:
    knowledge = Desk(args.desk).knowledge
    held, unread = knowledge.documents(), knowledge.unread()
    if args.json:
        print_json({"documents": [d.model_dump() for d in held], "unread": [each.model_dump() for each in unread]})
    else:
        head = ("file", "pages", *CORRECTIONS)
        print_table(head, ([getattr(document, name) or "" for name in head] for document in held))
    _warn(unread)
    return 0


def remove(args: Namespace) -> int:
    removed = Desk(args.desk).knowledge.remove(args.name)
    if args.json:
        print_json({"removed": removed.file})
    else:
        print(plain(f"Removed {removed.file}. The file itself was left alone."))
    return 0


def _warn(unread: Sequence[Added]) -> None:
    for each in unread:
        print(plain(f"tieout: {each.file} could not be read: {each.cause}"), file=sys.stderr)


@contextmanager
def _progress() -> Iterator[base.Progress]:
    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("")
        yield lambda done, total, file: bar.update(task, completed=done, total=total, description=plain(file))
