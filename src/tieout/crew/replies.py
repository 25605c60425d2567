"""A model's reply, read as the kind of output that its task asks for."""

import re

from pydantic import BaseModel

from tieout.card import Card, Question
from tieout.crew.session import Output
from tieout.crew.step import Step
from tieout.crew.voice import UnusableReply, parse_json
from tieout.errors import RunError, unknown
from tieout.evidence.prose import Prose
from tieout.periods import find_periods
from tieout.request import checked, resolve
from tieout.review import Review

MAX_REPLY = 200_000  # characters
_REFUSAL = re.compile(
    r"\W*(?:(?:i'?m |i am )?sorry|i apologi[sz]e|as an ai\b|i (?:cannot|can'?t|won'?t|will not|am unable to"
    r"|must decline|refuse)"
    r"(?: (?:help|assist|comply|do|fulfil|provide|answer|write)|\W*$)|i'm (?:unable|not able) to (?:help|assist)"
    r"|很?抱歉|对不起|我(?:无法|不能)(?:帮|协助|回答|提供))",
    re.IGNORECASE,
)


class Plan(BaseModel):
    """The part of the card that a planner may write."""

    subjects: list[str]
    periods: list[str] = []
    questions: list[Question]
    criteria: list[str] = []


SCHEMAS: dict[str, type[BaseModel]] = {"card": Plan, "review": Review}


def read_reply(kind: str, reply: str, prepared: Output | None, step: Step) -> Output:
    """Raises UnusableReply, with what to tell the model."""
    if len(reply) > MAX_REPLY:
        raise UnusableReply(f"The reply is over the limit of {MAX_REPLY:,} characters.")
    if kind == "review":
        return parse_json(reply, Review)
    if kind == "card":
        return _card(parse_json(reply, Plan), prepared if isinstance(prepared, Card) else step.card, step)
    if not reply.strip() or _REFUSAL.match(reply.replace("’", "'")):
        raise UnusableReply("The reply is empty, or declines the task.")
    # An uncited sentence that code wrote, such as a verdict, is not the model's commentary for being repeated.
    own = {s.text for s in prepared.sentences if not s.refs} if isinstance(prepared, Prose) else set()
    written = step.checker().read(reply, by_model=True).sentences
    return Prose(sentences=tuple(s.model_copy(update={"by_model": s.text not in own}) for s in written))


def _card(plan: Plan, draft: Card, step: Step) -> Card:
    """The request, the date and what code read from the request are not the planner's to change."""
    subjects = {subject.symbol: subject for subject in draft.subjects}
    for name in plan.subjects:
        if any(name.lower() in map(str.lower, (s.symbol, *s.names, f"{s.name} ({s.symbol})")) for s in draft.subjects):
            continue
        if not name.strip() or name.lower() not in draft.request.lower():
            raise UnusableReply(f"The subject '{name}' is not in the request. Spell each subject as the request does.")
        subject = resolve(name, step.search, step.known)
        subjects.setdefault(subject.symbol, subject)
    try:
        proposed = [checked(p, draft.as_of) for text in plan.periods for _, _, p in find_periods(text, draft.as_of)]
    except RunError as error:
        raise UnusableReply(str(error)) from error
    # Beside code's periods, only one whose year the request names and that overlaps none of them.
    apart = [p for p in proposed if all(p.end < own.start or own.end < p.start for own in draft.periods)]
    periods = [*draft.periods, *(p for p in apart if not draft.periods or str(p.end.year) in draft.request)]
    questions = [q.model_copy(update={"metrics": tuple(_metric(m, step) for m in q.metrics)}) for q in plan.questions]
    if not plan.questions:
        raise UnusableReply("The card has no question.")
    written = {
        "subjects": subjects.values(),
        "periods": periods,
        "questions": questions,
        "criteria": plan.criteria,
    }
    return draft.model_copy(update={name: tuple(items) for name, items in written.items()})


def _metric(words: str, step: Step) -> str:
    """A metric by its name, or by any of its words in metrics.yaml."""
    plain = words.replace("_", " ").strip()
    found = [name for start, end, name in step.metrics.lexicon.find(plain) if end - start == len(plain)]
    if words not in step.metrics and not found:
        raise UnusableReply(f"{unknown('metric', words, step.metrics)} If none fits, leave `metrics` empty.")
    return words if words in step.metrics else found[0]
