"""A run's events as lines of text, live or afterwards."""

import textwrap
from collections.abc import Iterator

from tieout.card import Card
from tieout.cli.output import console, plain
from tieout.evidence.prose import Objection
from tieout.journal import Event

Line = tuple[str, str]  # text, style


def print_event(event: Event, stderr: bool = False, rejected: bool = False, prompts: bool = False) -> None:
    """A rejected sentence is quoted only on request, so that no wrong figure scrolls past above the report."""
    for text, style in _lines(event, rejected, prompts):
        console(stderr).print(plain(text), style=style)


def _lines(event: Event, rejected: bool, prompts: bool) -> Iterator[Line]:
    data = event.data
    if event.kind == "start":
        models = {
            model["name"]: ", ".join(model["abilities"]) or "code does everything" for model in data["models"].values()
        }
        desk = f"desk {data['desk']['id']} {data['desk']['version'][:8]}"
        yield (
            f"run {event.run} · {desk} · " + " · ".join(f"model {name} ({can})" for name, can in models.items()),
            "dim",
        )
    elif event.kind == "card":
        yield from ((line, "cyan") for line in _card(Card(**data)))
    elif event.kind == "handoff":
        skills = "".join(f", with the skill {name}" for name in data["skills"])
        yield f"{event.task} → {data['role']}" + ("" if data["model"] else " (by code)") + skills, "bold"
    elif event.kind == "skipped":
        yield f"{event.task}: not needed", "dim"
    elif event.kind == "tool":
        arguments = ", ".join(f"{name}={value}" for name, value in data["arguments"].items())
        found = [
            f"{len(items)} {kind}" for kind in ("facts", "passages", "gaps") if (items := data["evidence"].get(kind))
        ]
        yield f"  {data['tool']}({arguments}): {', '.join(found) or 'nothing'}, {data['seconds']:.1f} s", "dim"
    elif event.kind == "model":
        reply = data["reply"]
        tokens = f"{reply['prompt_tokens']} + {reply['completion_tokens']} tokens"
        cost = "cost unknown" if reply["cost"] is None else f"${reply['cost']:.4f}"
        refused = "".join(f", without {part}" for part in reply["refused"])
        yield f"  {data['agent']} on {reply['model']}: {tokens}, {cost}, {data['seconds']:.1f} s{refused}", "dim"
        if rejected and not prompts:
            yield textwrap.indent(textwrap.shorten(str(reply["content"] or reply["tool_calls"]), 300), "    "), "blue"
        if prompts:
            yield from ((f"--- {m['role']}\n{m.get('content') or m.get('tool_calls')}", "") for m in data["messages"])
            yield f"--- reply\n{reply['content'] or reply['tool_calls']}\n---", "blue"
    elif event.kind == "resume":
        changed = f"; the desk has changed since it started: {', '.join(data['changed'])}" if data["changed"] else ""
        yield f"resuming run {event.run}{changed}", "yellow" if changed else "dim"
    elif event.kind == "decision":
        yield (
            "  " + " ".join(filter(None, [data["outcome"], data["by"] and f"({data['by']})", data["comment"]])),
            "magenta",
        )
    elif event.kind == "drift":
        yield "  the prompt has changed since this reply was recorded", "yellow"
    elif event.kind == "verdict":
        objections = [Objection(**objection) for objection in data["objections"]]
        unjudged = f" ({len(data['unjudged'])} not judged)" if data["unjudged"] and not objections else ""
        yield f"  reflector: {'rejected' if objections else 'accepted'}{unjudged}", "red" if objections else "green"
        yield from (
            (f"    {line}", "red") for line in dict.fromkeys(str(o) if rejected else o.summary for o in objections)
        )


def _card(card: Card) -> list[str]:
    subjects = ", ".join(f"{subject.name} ({subject.symbol})" for subject in card.subjects)
    periods = ", ".join(f"{period.start} to {period.end}" for period in card.periods)
    head = " · ".join(filter(None, [subjects, periods, f"as of {card.as_of}"]))
    recalled = [*([f"Read as: {card.request}"] if card.said else []), *card.recalled]
    return [
        f"  card: {head}",
        *(f"    {line}" for line in recalled),
        *(f"    {n}. {question.text}" for n, question in enumerate(card.questions, 1)),
    ]
