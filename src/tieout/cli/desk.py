"""tool, init and check."""

from argparse import Namespace
from pathlib import Path

from tieout.api import Desk
from tieout.cli.output import plain, print_json, print_table
from tieout.config import copy_desk
from tieout.config.crews import REFLECTOR
from tieout.crew.session import Staffing
from tieout.evidence.display import show
from tieout.report.report import dates, place


def tool(args: Namespace) -> int:
    desk = Desk(args.desk, data=args.data, as_of=args.as_of, offline=args.offline)
    if not args.name:
        tools = desk.config.functions.tools.values()
        if args.json:
            print_json({"tools": [each.schema["function"] for each in tools]})
        else:
            print_table(
                ("tool", "arguments", "use"),
                ((t.name, " ".join(t.arguments.model_fields), t.description) for t in tools),
            )
        return 0
    found = desk.tool(args.name, **dict(args.arguments))
    if args.json:
        print_json(found.model_dump(mode="json", exclude={"series", "data"}))
    else:
        if found.facts:
            rows = ((f.id, f.entity, f.metric, show(f), dates(f), f.source) for f in found.facts)
            print_table(("id", "entity", "metric", "value", "dates", "source"), rows)
        lines = [f"[{passage.id}] {place(passage)}\n{passage.text}\n" for passage in found.passages]
        lines += [f"{s.symbol}\t{', '.join(s.names)}" for s in found.subjects if not (found.facts or found.passages)]
        for line in lines + [f"note: {note}" for note in found.notes] + [f"gap: {gap}" for gap in found.gaps]:
            print(plain(line))
    return 1 if found.gaps and not (found.facts or found.passages) else 0


def init(args: Namespace) -> int:
    copy_desk(Path(args.dir).expanduser())
    print(f"Made a desk in {args.dir}. Edit agents.yaml and tasks.yaml there, then run: tieout check {args.dir}")
    print("A file that you delete falls back to the packaged one.")
    return 0


def check(args: Namespace) -> int:
    desk = Desk(args.dir, model=args.model)
    print(f"{desk.config.folder} is a valid desk, with {len(desk.config.functions.tools)} tools.")
    for name in desk.config.crews:
        print(f"\nCrew {name}, with model {desk.model}:")
        print_table(("task", "agent", "done by"), _who_does_what(desk.staffing(name)))
    return 0


def _who_does_what(staff: Staffing) -> list[tuple[str, str, str]]:
    rows = []
    for name, task in staff.crew.tasks.items():
        model = staff.models[task.agent]
        lacking = ", ".join(a for a in dict.fromkeys(("write", *task.needs)) if a not in model.abilities)
        if lacking:
            by = f"{'code' if task.prepare else 'nobody, so this crew cannot run'}: {model.name} lacks {lacking}"
        else:
            by = f"code, with {model.name} filling slots" if staff.fills_slots(task) else model.name
        rows.append((name, task.agent, by))
    judge = (
        f"code's checks, then {staff.judge.name}"
        if staff.judge
        else "code: its checks only, so criteria are not judged"
    )
    return [*rows, ("every task", REFLECTOR, judge)]
