"""The arguments of the commands that serve a team or make many runs."""

import argparse
from collections.abc import Callable, Mapping

Command = Callable[[str, str, str, str], argparse.ArgumentParser]


def add_commands(
    command: Command, options: Mapping[str, argparse.ArgumentParser], pair: Callable[[str], tuple[str, str]]
) -> None:
    def group(name: str, summary: str) -> Command:
        actions = command(name, "", summary, "").add_subparsers(required=True, metavar="ACTION")

        def action(name: str, handler: str, summary: str, shared: str) -> argparse.ArgumentParser:
            parents = [options[each] for each in shared.split()]
            added = actions.add_parser(name, help=summary, description=summary, parents=parents)
            added.set_defaults(handler=handler)
            return added

        return action

    def over_subjects(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("request", help="each subject takes the place of {subject}, or else goes before it")
        parser.add_argument("subjects", nargs="*", metavar="SUBJECT")
        parser.add_argument("--subjects", dest="subjects_file", metavar="FILE", help="one on each line")
        parser.add_argument("--parallel", type=_positive, default=5, metavar="N", help="runs at a time; default: 5")
        parser.add_argument("--crew", default="default", metavar="NAME", help="a folder in crews/")
        parser.add_argument("--input", action="append", default=[], type=pair, metavar="K=V", help="fills {K}")

    batch = command("batch", "batch.batch", "run one request over a list of subjects", "model desk data json")
    over_subjects(batch)
    batch.add_argument("--out", metavar="DIR", help="for the tables and reports; a second call with it fills the gaps")
    facts = command("facts", "batch.facts", "write a run's facts as a spreadsheet", "run")
    facts.add_argument("--out", metavar="FILE", help="a .csv or .xlsx; default: CSV on standard output")

    serve = command("serve", "serve.serve", "the HTTP service and its page", "model desk data")
    serve.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    serve.add_argument("--port", type=int, default=8000, metavar="N", help="default: 8000")
    serve.add_argument("--parallel", type=_positive, metavar="N", help="runs at a time; default: 100, or 2 on `local`")
    serve.add_argument("--processes", type=_positive, metavar="N", help="that share them; default: 2, or 1 on `local`")
    serve.add_argument("--queue", type=_positive, default=1000, metavar="N", help="unfinished runs; default: 1000")
    token = group("token", "add, list and remove the service's users")
    add = token("add", "serve.add_token", "print a new token for a user", "")
    add.add_argument("name")
    add.add_argument(
        "--approver", action=argparse.BooleanOptionalAction, help="also sees and decides the runs that wait"
    )
    token("list", "serve.list_tokens", "the users", "")
    token("remove", "serve.remove_token", "revoke a user's token", "").add_argument("name")

    worker = command("worker", "workers.worker", "do the runs that Temporal hands out", "model desk data")
    worker.add_argument("--parallel", type=_positive, default=20, metavar="N", help="runs at a time; default: 20")
    schedule = group("schedule", "recurring reports, on Temporal")
    add = schedule("add", "workers.add_schedule", "run a request on a cron line", "model desk data")
    add.add_argument("name")
    add.add_argument("cron", help='such as "0 7 * * MON"')
    over_subjects(add)
    add.add_argument("--user", default="admin", metavar="NAME", help="whose runs they are; default: admin")
    add.add_argument("--zone", default="UTC", metavar="NAME", help="such as Asia/Shanghai; default: UTC")
    schedule("list", "workers.list_schedules", "the schedules, and when each fires next", "desk")
    schedule("remove", "workers.remove_schedule", "remove a schedule", "desk").add_argument("name")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)
