"""The commands that run a crew."""

import getpass
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from tieout.api import Controls, Desk
from tieout.cli import DEMO_REQUEST
from tieout.cli.history import present
from tieout.cli.output import plain
from tieout.cli.trail import print_event
from tieout.crew.approval import Decision
from tieout.replays import changes
from tieout.replays import replay as replay_run
from tieout.runs import Pending, Run, load_run
from tieout.settings import SAMPLE_PRICES, home

_live = partial(print_event, stderr=True)


def kickoff(args: Namespace) -> int:
    desk = Desk(args.desk, model=args.model, data=args.data, as_of=args.as_of, offline=args.offline)
    return finish(
        desk.kickoff(
            args.request, crew=args.crew, inputs=dict(args.input), conversation=args.conversation, **controls(args)
        ),
        args,
    )


def demo(args: Namespace) -> int:
    desk = Desk(args.desk, model=args.model, data=SAMPLE_PRICES, offline=True)
    return finish(desk.kickoff(DEMO_REQUEST, **controls(args)), args)


def resume(args: Namespace) -> int:
    return finish(Desk.of(args.run).resume(args.run, **controls(args)), args)


def approve(args: Namespace) -> int:
    return finish(Desk.of(args.run).approve(args.run, getpass.getuser(), **controls(args)), args)


def reject(args: Namespace) -> int:
    comment = args.comment or args.words or ""
    return finish(Desk.of(args.run).reject(args.run, comment, getpass.getuser(), **controls(args)), args)


def replay(args: Namespace) -> int:
    original = load_run(args.run) if args.model or args.desk else None
    run = replay_run(args.run, model=args.model, desk=args.desk, trust=args.trust, on_event=_live)
    code = present(run, args.json, args.out)
    if original:
        print("\nWhat changed:\n" + (plain(changes(original, run)) or "nothing"), file=sys.stderr)
    else:
        print("Replayed: the stored data matches its hashes, and the report is the same.", file=sys.stderr)
    return code


def controls(args: Namespace) -> Controls:
    if args.out:  # a folder that cannot be made should stop the run before it costs anything
        Path(args.out).mkdir(parents=True, exist_ok=True)
    at_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    return {"limits": dict(args.limit), "on_event": _live, "approver": _ask if at_terminal else None}


def _ask(pending: Pending) -> Decision | None:
    print(f"\n{plain(pending.text)}\n", file=sys.stderr)
    print(
        "Approve? y, or n and a comment for the agent, or Enter to decide later: ", end="", file=sys.stderr, flush=True
    )
    word, _, comment = sys.stdin.readline().strip().partition(" ")
    if word.lower() in ("y", "yes"):
        return Decision(outcome="approved", by=getpass.getuser())
    return Decision(outcome="rejected", comment=comment, by=getpass.getuser()) if word.lower() in ("n", "no") else None


def finish(run: Run, args: Namespace) -> int:
    print(file=sys.stderr)
    return present(run, args.json, args.out or home() / "reports" / run.id)
