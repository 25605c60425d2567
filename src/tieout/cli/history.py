"""runs, show, export and stats."""

import sys
from argparse import Namespace
from pathlib import Path

from tieout.cli.output import plain, print_json, print_markdown, print_table
from tieout.cli.trail import print_event
from tieout.runs import Run, export_run, list_runs, load_run, read_trail
from tieout.runs import stats as count

EXIT_CODES = {"passed": 0, "failed": 1, "needs_review": 3, "waiting": 4}


def present(run: Run, as_json: bool, out: str | Path | None) -> int:
    """Save and print a run, and give its exit code."""
    paths = run.save(out) if out else []
    if as_json:
        print_json(run.model_dump(mode="json"))
    elif run.report:
        print_markdown(run.report)
    usage = run.usage
    cost = "cost unknown" if usage.cost is None else f"${usage.cost:.4f}"
    spent = f"{usage.calls} model calls, {usage.tokens:,} tokens, {cost}"
    sys.stdout.flush()
    print(f"tieout: {plain(run.error)}" if run.error else f"\n{run.status}: {spent}", file=sys.stderr)
    if run.resumable:
        print(f"The work so far is kept. To go on: tieout resume {run.id}", file=sys.stderr)
    if pending := run.pending:
        print(f"\n{plain(pending.text)}\n\nBefore {pending.expires.astimezone():%Y-%m-%d %H:%M}:", file=sys.stderr)
        print(f'  tieout approve {run.id}\n  tieout reject {run.id} "a comment for the agent"', file=sys.stderr)
    if paths:
        print(f"Open {paths[-1].resolve()}", file=sys.stderr)
    return EXIT_CODES[run.status]


def runs(args: Namespace) -> int:
    entries = list_runs(args.n)
    if args.json:
        print_json({"runs": [entry.model_dump(mode="json") for entry in entries]})
    else:
        rows = ((e.id, f"{e.started.astimezone():%Y-%m-%d %H:%M}", e.status, e.request[:80]) for e in entries)
        print_table(("run", "started", "status", "request"), rows)
    return 0


def show(args: Namespace) -> int:
    trail = read_trail(args.run)
    if not args.json:
        for event in trail:
            print_event(event, rejected=True, prompts=args.prompts)
        print()
    present(load_run(args.run), args.json, args.out)
    return 0


def export(args: Namespace) -> int:
    path = args.file or args.out or f"{read_trail(args.run)[0].run}.tieout"
    export_run(args.run, path)
    print(path)
    return 0


def stats(args: Namespace) -> int:
    figures = count(args.days).model_dump()
    if args.json:
        print_json(figures)
    else:
        figures["statuses"] = ", ".join(f"{n} {status}" for status, n in figures["statuses"].items())
        print_table(("figure", "value"), ((name, "–" if value is None else value) for name, value in figures.items()))
    return 0
