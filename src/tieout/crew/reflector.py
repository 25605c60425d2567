"""The reflector: code's checks on every output, then its model's judgement where code cannot decide."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from tieout.card import Card
from tieout.config.crews import REFLECTOR
from tieout.crew.briefs import card_brief, evidence_brief, output_brief
from tieout.crew.session import Output, Session
from tieout.crew.step import Step
from tieout.crew.voice import UnusableReply, Voice, fill, parse_json
from tieout.errors import RunError, TieoutError
from tieout.evidence import Evidence
from tieout.evidence.prose import Objection, Prose
from tieout.language import say


class Doubt(BaseModel):
    criterion: int
    quote: str | None = ""
    missing: str | None = ""
    reason: str | None = ""


class Judgement(BaseModel):
    objections: list[Doubt]


def call_hook(function: Callable[..., Any], *arguments: object) -> Any:
    try:
        return function(*arguments)
    except TieoutError:
        raise
    except Exception as error:
        place = f"{function.__code__.co_filename}:{function.__code__.co_firstlineno}"
        raise RunError(f"{place}: {function.__name__} failed: {type(error).__name__}: {error}") from error


def run_checks(session: Session, step: Step, output: Output) -> list[Objection]:
    task, objections = session.staff.crew.tasks[step.name], []
    # A memo's figures are always checked, and so are a published text's where there is data, unless `checks` is [].
    is_text_on_data = (
        task.checks and session.staff.crew.is_final(step.name) and any(f.kind != "given" for f in step.evidence.facts)
    )
    if isinstance(output, Prose) and (task.output == "memo" or is_text_on_data):
        objections += [fault for sentence in output.sentences for fault in sentence.faults]
    for name in task.checks or ():
        found = call_hook(session.config.functions.checks[name], step, output) or ()
        summary = say(f"the check {name} did not pass", f"未通过检查 {name}")
        found = [found] if isinstance(found, str) else found
        objections += [
            each if isinstance(each, Objection) else Objection(summary=summary, reason=each) for each in found
        ]
    return list(dict.fromkeys(objections))


def criteria_for(session: Session, step: Step) -> list[str]:
    task = session.staff.crew.tasks[step.name]
    own = [session.order.fill(criterion) for criterion in task.criteria or ()]
    return own + list(session.card.criteria if task.output == "memo" else ())


def judge(session: Session, step: Step, output: Output, criteria: list[str], attempt: int) -> list[Objection] | None:
    """None if the model gave no usable verdict."""
    prompts, task = session.config.prompts, session.staff.crew.tasks[step.name]
    context, shown = [], card_brief(output) if isinstance(output, Card) else output_brief(output)
    if not isinstance(output, Card):
        context.append(fill(prompts.card, card=card_brief(step.card)))
        # The output shows each fact's value beside its id, so only the passages that it cites are needed.
        cited = [p for p in step.evidence.passages if isinstance(output, Prose) and p.id in output.refs]
        room, sources = (
            session.staff.models[REFLECTOR].context_tokens // 4,
            Evidence(passages=cited, notes=step.evidence.notes, gaps=step.evidence.gaps),
        )
        if evidence := evidence_brief(sources, step.card, step.metrics, room):
            context.append(fill(prompts.evidence, evidence=evidence))
    numbered = "\n".join(f"{n}. {criterion}" for n, criterion in enumerate(criteria, 1))
    asked = session.order.fill(f"{task.description} {task.expected_output}")
    turns = [fill(prompts.judge, criteria=numbered, context="\n\n".join(context), task=asked, output=shown)]
    voice = Voice(session, REFLECTOR, f"{step.name}/{attempt}/judge")
    for _ in range(2):
        reply = voice.ask(turns, Judgement.model_json_schema())
        try:
            doubts = parse_json(reply, Judgement).objections
        except UnusableReply as error:
            turns += [reply or "…", str(error)]
            continue
        return [objection for doubt in doubts for objection in _upheld(doubt, criteria, session, output, shown)]
    return None


def _upheld(doubt: Doubt, criteria: list[str], session: Session, output: Output, shown: str) -> list[Objection]:
    """A doubt counts only if it quotes the output or names what is missing."""
    criterion = criteria[min(max(doubt.criterion, 1), len(criteria)) - 1]
    named = session.shown(criterion)
    summary = say(f"criterion not met: {named}", f"未达到标准：{named}").rstrip(".")
    reason, quote = (
        f"Criterion: {criterion}" + (f" Fault: {doubt.reason}" if doubt.reason else ""),
        (doubt.quote or "").strip(),
    )
    if isinstance(output, Prose) and (quoted := [s.text for s in output.sentences if s.holds(quote)]):
        return [Objection(summary=summary, reason=reason, sentence=sentence) for sentence in quoted]
    if doubt.missing and doubt.missing.strip():
        return [Objection(summary=summary, reason=f"{reason} Missing: {doubt.missing}")]
    return [Objection(summary=summary, reason=f"“{quote}” {reason}")] if quote and quote in shown else []
