"""chat, memory and learn."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator

from tieout.api import Desk
from tieout.cli.crew import controls, finish
from tieout.cli.evals import print_totals
from tieout.cli.output import plain, print_json, print_table
from tieout.errors import UsageError
from tieout.evals import DEFAULT_CASES
from tieout.learning import MIN_RUNS, accept
from tieout.learning import learn as draft


def chat(args: Namespace) -> int:
    desk = Desk(args.desk, model=args.model, data=args.data, as_of=args.as_of, offline=args.offline)
    name = args.conversation or secrets.token_hex(3)
    print(f"Ask, then follow up. Ctrl-D ends. To come back: tieout chat --conversation {name}", file=sys.stderr)
    for line in _lines():
        try:
            finish(desk.kickoff(line, crew=args.crew, conversation=name, **controls(args)), args)
        except UsageError as error:
            print(f"tieout: {error}", file=sys.stderr)
    return 0


def _lines() -> Iterator[str]:
    while True:
        print("\n> ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line or line.strip().lower() in ("exit", "quit", "退出"):
            return
        if line.strip():
            yield line


def memory(args: Namespace) -> int:
    memories, text = Desk(args.desk).memory, " ".join(args.words)
    if args.action == "add":
        memories.add(text)
    elif args.action == "delete":
        if text != "all" and not (args.words and all(word.isdecimal() and len(word) < 10 for word in args.words)):
            raise UsageError("Give the ids that `tieout memory` lists, or: all")
        print(f"Forgot {memories.clear() if text == 'all' else memories.delete(*map(int, args.words))}.")
    else:
        found = memories.search(text) if args.action == "search" else memories.list()
        if args.json:
            print_json({"memories": [each.model_dump(mode="json") for each in found]})
        else:
            rows = (
                (m.id, m.kind, m.as_of if m.as_of.year > 1 else "any", m.conversation or "", m.run or "", m.text[:100])
                for m in found
            )
            print_table(("id", "kind", "as of", "conversation", "run", "text"), rows)
    return 0


def learn(args: Namespace) -> int:
    desk = Desk(args.desk, model=args.model)
    if not (name := args.accept):
        if not (proposal := draft(desk, args.cases or DEFAULT_CASES)):
            print(f"No new objection has come up in {MIN_RUNS} or more of this desk's runs.")
            return 0
        theme, name = proposal.theme, proposal.name
        print(plain(f"In {len(theme.runs)} runs, on the task {theme.task}: {theme.wordings[0]}\n\n{proposal.diff}\n"))
        print_totals({"before": proposal.before, "after": proposal.after})
        if proposal.regressions:
            print(f"\nAdvice: do not accept it. These cases got worse: {', '.join(proposal.regressions)}.")
        elif not any(outcome.usage.calls for outcome in proposal.after.outcomes) or not desk.staffing().judge:
            print(f"\n{desk.model} reads no skills, so this shows nothing. Evaluate it with an able model.")
        else:
            print("\nNo case got worse.")
        if not sys.stdin.isatty() or input("Put it in the desk? [y/N] ").strip().lower() not in ("y", "yes"):
            print(
                f"The desk is unchanged. To accept: tieout learn --accept {name}"
                + f" --desk {args.desk}" * bool(args.desk)
            )
            return 0
    print(f"Wrote {accept(desk, name)}")
    return 0
