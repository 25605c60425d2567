"""The command line. Nothing heavy is imported until a command needs it."""

import argparse
import sys
from collections.abc import Sequence
from datetime import date
from importlib import import_module

from tieout.cli.team import add_commands
from tieout.errors import TieoutError, UsageError

DEMO_REQUEST = "Compare Apple and Microsoft in 2012: return, volatility and drawdown"


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    module, _, function = args.handler.partition(".")
    try:
        code: int = getattr(import_module(f"tieout.cli.{module}"), function)(args)
    except (TieoutError, OSError) as error:
        if not isinstance(error, BrokenPipeError):
            print(f"tieout: {error}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        print("tieout: interrupted. A run can go on with: tieout resume last", file=sys.stderr)
        return 130
    return code


def run_crew() -> int:
    """What `crewai run` calls."""
    return main(["demo"])


def _count(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= 100_000):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from 1 to 100,000")
    return int(text)


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals):
        raise argparse.ArgumentTypeError(f"'{text}' is not KEY=VALUE")
    return name, value


def _knowledge(parser: argparse.ArgumentParser, options: dict[str, argparse.ArgumentParser]) -> None:
    actions = parser.add_subparsers(required=True, metavar="ACTION")

    def action(name: str, handler: str, summary: str) -> argparse.ArgumentParser:
        added = actions.add_parser(name, help=summary, description=summary, parents=[options["desk"], options["json"]])
        added.add_argument("--offline", action="store_true", help="ask no data provider")
        added.set_defaults(handler=f"knowledge.{handler}")
        return added

    add = action("add", "add", "index files or folders, or correct what was read from them")
    add.add_argument("paths", nargs="*", metavar="PATH")
    add.add_argument("--edgar", action="append", default=[], metavar="TICKER", help="its latest filings, from the SEC")
    corrections = add.add_argument_group("corrections")
    for name, kind in {"company": str, "ticker": str, "form": str, "year": int, "quarter": int}.items():
        corrections.add_argument(f"--{name}", type=kind)
    corrections.add_argument("--published", type=date.fromisoformat, metavar="YYYY-MM-DD")
    search = action("search", "search", "the passages that best fit a query")
    search.add_argument("query")
    search.add_argument("-k", type=int, default=5, metavar="N", help="how many")
    search.add_argument("--as-of", metavar="DATE", help="see nothing later than this date")
    action("list", "documents", "the documents, and what each was taken for")
    action("remove", "remove", "forget a document").add_argument("name")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tieout", description="A research crew whose every figure traces to frozen data."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    options = {
        name: argparse.ArgumentParser(add_help=False)
        for name in ("desk", "model", "data", "json", "out", "limit", "run")
    }
    options["desk"].add_argument(
        "--desk", metavar="DIR", help="default: this folder if it is a desk, else the packaged one"
    )
    options["model"].add_argument(
        "--model", metavar="NAME", help="local, local/<GGUF or repository>, none, or a LiteLLM name"
    )
    options["data"].add_argument(
        "--data", action="append", default=[], metavar="[SYMBOL=]PATH", help="a file or folder"
    )
    options["data"].add_argument("--as-of", metavar="DATE", help="see nothing later than this date")
    options["data"].add_argument("--offline", action="store_true", help="ask no data provider")
    options["json"].add_argument("--json", action="store_true", help="print one JSON object")
    options["out"].add_argument("--out", metavar="DIR", help="where to write report.md, .json and .html")
    options["limit"].add_argument(
        "--limit",
        action="append",
        default=[],
        type=_pair,
        metavar="NAME=N",
        help="calls, tokens, cost, seconds or daily_cost",
    )
    options["run"].add_argument("run", help='its id, the start of its id, or "last"')

    def command(name: str, handler: str, summary: str, shared: str = "") -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=summary, description=summary, parents=[options[o] for o in shared.split()]
        )
        added.set_defaults(handler=handler)
        return added

    kickoff = command("kickoff", "crew.kickoff", "run a crew on a request", "model desk data limit out json")
    kickoff.add_argument("request")
    kickoff.add_argument("--crew", default="default", metavar="NAME", help="a folder in crews/")
    kickoff.add_argument(
        "--input", action="append", default=[], type=_pair, metavar="K=V", help="fills {K} in the YAML"
    )
    chat = command("chat", "chat.chat", "ask, then follow up", "model desk data limit out json")
    chat.add_argument("--crew", default="default", metavar="NAME", help="a folder in crews/")
    for each in (kickoff, chat):
        each.add_argument("--conversation", metavar="ID", help="a request with the same id may be a follow-up")
    command("demo", "crew.demo", "run a comparison on the sample prices", "model desk limit out json")

    tool = command("tool", "desk.tool", "call one tool with no model, or list the tools", "desk data json")
    tool.add_argument("name", nargs="?")
    tool.add_argument("arguments", nargs="*", type=_pair, metavar="KEY=VALUE")
    audit = command("audit", "audit.audit", "tie out a text written elsewhere, with no model", "desk json")
    audit.add_argument("file", help="Markdown, text, Word, PDF or HTML")
    audit.add_argument(
        "--evidence", action="extend", nargs="+", default=[], metavar="PATH", help="a document, prices, JSON or a run"
    )
    audit.add_argument("--html", metavar="FILE", help="write the text with each figure marked")
    audit.add_argument("--as-of", metavar="DATE", help='the day from which "last year" counts back')
    audit.add_argument("--offline", action="store_true", help=argparse.SUPPRESS)  # an audit always is
    command("init", "desk.init", "copy the default desk for editing").add_argument("dir")
    command("check", "desk.check", "validate a desk, and say who would do each task", "model").add_argument(
        "dir", nargs="?"
    )

    _knowledge(commands.add_parser("knowledge", help="add, search, list and remove the desk's documents"), options)

    command("runs", "history.runs", "list recent runs", "json").add_argument(
        "-n", type=_count, default=20, help="how many"
    )
    show = command("show", "history.show", "a run's trail and report; RUN may be an exported file", "run out json")
    show.add_argument("--prompts", action="store_true", help="with every prompt and reply")
    command("resume", "crew.resume", "go on with a stopped run", "run limit out json")
    command("approve", "crew.approve", "approve what a run waits for, and go on", "run limit out json")
    reject = command("reject", "crew.reject", "send what a run waits for back to the agent", "run limit out json")
    reject.add_argument("words", nargs="?", metavar="COMMENT")
    reject.add_argument("--comment", help="the same, as an option")
    summary = "rebuild a run or an exported file; with --model or --desk, run afresh on its frozen data"
    replay = command("replay", "crew.replay", summary, "run model desk out json")
    replay.add_argument("--trust", action="store_true", help="use the Python code and models in an exported file")
    export = command("export", "history.export", "write a run as one file", "run")
    export.add_argument("file", nargs="?", help="default: RUN.tieout")
    export.add_argument("--out", metavar="FILE", help="the same, as an option")
    stats = command("stats", "history.stats", "success rate, retries, cost and latency", "json")
    stats.add_argument("--days", type=_count, help="only the last so many days")

    evaluate = command("eval", "evals.run", "run requests that have known answers", "model desk json")
    evaluate.add_argument("file", nargs="?", help="default: the packaged cases")
    evaluate.add_argument("--against-model", metavar="NAME", help="a baseline to compare with")
    evaluate.add_argument("--against-desk", metavar="DIR", help="a baseline to compare with")
    evaluate.add_argument("--parallel", type=int, default=1, metavar="N", help="cases at a time")
    memory = command("memory", "chat.memory", "your preferences and earlier requests", "desk json")
    memory.add_argument("action", nargs="?", default="list", choices=["list", "search", "add", "delete"])
    memory.add_argument("words", nargs="*", metavar="TEXT", help='a query, a preference, or the ids to delete ("all")')
    learn = command("learn", "chat.learn", "draft a skill from objections that keep coming back", "model desk")
    learn.add_argument("--cases", metavar="FILE", help="what to evaluate it on; default: the packaged cases")
    learn.add_argument("--accept", metavar="NAME", help="put the draft of that name in the desk")
    command("mcp", "mcp.serve", "offer kickoff, audit and the tools to an MCP client, over stdio", "model desk data")
    add_commands(command, options, _pair)
    return parser
