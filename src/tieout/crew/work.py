"""One task from start to verdict: code prepares, the model improves on it, the reflector checks."""

from collections.abc import Callable

from tieout.card import Card
from tieout.config.skills import Skill
from tieout.crew import slots
from tieout.crew.briefs import OTHER_FACTS, card_brief, evidence_brief, evidence_outline, output_brief, shortened
from tieout.crew.exchange import GoingInCircles
from tieout.crew.outside import outside_tools
from tieout.crew.reflector import call_hook, criteria_for, judge, run_checks
from tieout.crew.replies import read_reply
from tieout.crew.session import GIVEN, Output, Result, Session
from tieout.crew.step import Step
from tieout.crew.voice import UnusableReply, Voice, fill
from tieout.errors import RunError
from tieout.evidence import Evidence, Fact
from tieout.evidence.prose import Objection, Prose
from tieout.language import say
from tieout.review import Review
from tieout.review.compliance import refuse_restricted

# Runs the task's CrewAI agent with this context, speaking through this voice, and gives its final answer.
RunAgent = Callable[[str, Voice], str]


class Work:
    def __init__(self, session: Session, name: str) -> None:
        self.session, self.name, self.step = session, name, Step(session, name)
        self.task = session.staff.crew.tasks[name]
        self.model = session.staff.model_for(self.task)
        self.tools = {name: self.step.tools[name] for name in self.task.tools or ()}
        if not (self.model and self.model.can("tools")):
            self.tools = {}
        elif self.task.tools == session.staff.crew.agents[self.task.agent].tools:  # a task's own list leaves them out
            self.tools |= outside_tools(session, self.task.agent)
        self.step.tools = self.step.tools | self.tools
        self._comments: list[str] = []  # a person's, which every later retry must keep to

    def is_needed(self) -> bool:
        if not self.task.when or call_hook(self.session.config.functions.hooks[self.task.when], self.step):
            return True
        self.session.log.note(f"{self.name}/skipped", "skipped", {})
        return False

    def perform(self, run_agent: RunAgent) -> Result:
        session, task = self.session, self.task
        role = session.order.fill(session.staff.crew.agents[task.agent].role)
        handoff = {"role": role, "model": self.model and self.model.name, "skills": [s.name for s in self._skills()]}
        session.log.note(f"{self.name}/start", "handoff", handoff)
        prepared, feedback, attempts = self._prepare(), "", 0
        while True:
            result = self._attempt(run_agent, prepared, feedback, attempts + 1)
            self._mend(result, prepared)
            if not task.human_input:
                break
            shown = card_brief(result.output) if isinstance(result.output, Card) else output_brief(result.output)
            decision = session.approvals.ask(f"{self.name}/{result.attempts}/approval", shown)
            if decision.outcome == "approved":
                break
            if not self.model or session.staff.fills_slots(task):
                raise RunError(f"'{self.name}' was rejected, and it takes an able model to act on: {decision.comment}")
            attempts = result.attempts
            feedback = fill(session.config.prompts.returned, reply=shown, comment=decision.comment)
            self._comments.append(decision.comment)
        if isinstance(result.output, Card):
            accept_card(session, result.output, self.step)
        session.results[self.name] = result
        return result

    def _attempt(self, run_agent: RunAgent, prepared: Output | None, feedback: str, first: int) -> Result:
        """Write and review, until the reflector accepts or the retries run out."""
        session, task = self.session, self.task
        in_slots = session.staff.fills_slots(task)
        last = first + (task.max_retries if self.model and not in_slots else 0)
        output = prepared or Prose()
        for attempt in range(first, last + 1):
            voice, reply, objections = Voice(session, task.agent, f"{self.name}/{attempt}"), "", []
            try:
                if in_slots:
                    output = self._fill_slots(output, voice)
                elif self.model:
                    reply = run_agent(self._context(prepared, feedback), voice)
                    output = read_reply(task.output, reply, prepared, self.step)
            except UnusableReply as error:
                summary = say("the model gave no usable reply", "模型未给出可用的回复")
                objections = [Objection(summary=summary, reason=str(error))]
            except GoingInCircles as error:
                objections, last = [Objection(summary=error.args[0], reason=": ".join(error.args))], attempt
            result = self._review(output, objections, attempt, is_last=attempt == last)
            result.by = voice.answered_by
            verdict = result.model_dump(mode="json", exclude={"output"})
            session.log.note(f"{self.name}/{attempt}/verdict", "verdict", verdict)
            # An objection with no reason is not the writer's to mend.
            if attempt == last or not any(objection.reason for objection in result.objections):
                break
            listed = "\n".join(f"- {each}" for each in [*result.objections, *self._comments])
            feedback = fill(session.config.prompts.feedback, reply=reply[:20_000], objections=listed)
        return result

    def _prepare(self) -> Output | None:
        if not self.task.prepare:
            return None
        value = call_hook(self.session.config.functions.hooks[self.task.prepare], self.step)
        if isinstance(value, Evidence):
            self.step.add(value)
            value = Prose()
        output = self.step.read(value or "") if isinstance(value, str | None) else value
        kind = {"card": Card, "review": Review}.get(self.task.output, Prose)
        if not isinstance(output, kind):
            raise RunError(f"{self.task.prepare} must return a {kind.__name__} for the task '{self.name}'.")
        return output

    def _fill_slots(self, prepared: Output, voice: Voice) -> Output:
        if self.step.card.language not in voice.model.languages:
            return prepared
        if isinstance(prepared, Card):
            return slots.fill_card(prepared, self.step, voice, self.session.config.prompts)
        assert isinstance(prepared, Prose)
        return slots.reword(prepared, self.step, voice, self.session.config.prompts)

    def _skills(self) -> list[Skill]:
        """Those that bear on the request. A skill for no task in particular goes to each that writes text."""
        if not self.model or self.session.staff.fills_slots(self.task):
            return []
        skills = [
            s
            for s in self.session.config.skills.values()
            if s.is_relevant(self.step.card.request, self.name, self.step.card.as_of)
        ]
        return [skill for skill in skills if skill.listed("tasks") or self.task.output in ("memo", "text")]

    def _context(self, prepared: Output | None, feedback: str) -> str:
        session, step, kind, prompts = self.session, self.step, self.task.output, self.session.config.prompts
        room = session.staff.models[self.task.agent].context_tokens // 4
        if self.task.evidence == "outline":
            evidence = evidence_outline(step.evidence, step.card, step.metrics)
        else:
            evidence = (
                evidence_brief(step.evidence, step.card, step.metrics, room, OTHER_FACTS) if kind != "review" else ""
            )
        # The whole list is long, and only a formula needs the exact names.
        is_unfollowed = isinstance(prepared, Card) and any(
            q.calculation and not q.calculation.formula for q in prepared.questions
        )
        offered = (
            ", ".join(name for name, metric in step.metrics.items() if metric.tool)
            if is_unfollowed
            else "any measure, by its usual name"
        )
        parts = [
            fill(getattr(prompts, f"write_{kind}"), metrics=offered)
            if kind != "text" or (evidence and self.task.evidence == "full")
            else ""
        ]
        if kind == "review":
            rules = "\n".join(f"- {name}: {rule.rule}" for name, rule in step.rules.items())
            parts.append(fill(prompts.rules, rules=rules))
        parts += [
            fill(prompts.skill, name=s.name, instructions=shortened(s.instructions, room // 2)) for s in self._skills()
        ]
        parts.append(
            fill(
                prompts.card,
                card=card_brief(prepared.following(step.card) if isinstance(prepared, Card) else step.card),
            )
        )
        parts.append(evidence and fill(prompts.evidence, evidence=evidence))
        for name in self.task.context or ():
            earlier = session.results[name].output if name in session.results else None
            if earlier and not isinstance(earlier, Card) and (text := output_brief(earlier)):
                parts.append(
                    fill(prompts.earlier, task=name, output=shortened(text, room // len(self.task.context or "1")))
                )
        if (
            prepared
            and not (feedback and kind == "memo")
            and prepared != Review(findings=[])
            and (text := output_brief(prepared, values=False))
        ):
            parts.append(fill(prompts.prepared, output=text))
        return "\n\n".join(filter(None, [*parts, feedback]))

    def _review(self, output: Output, objections: list[Objection], attempt: int, is_last: bool) -> Result:
        if is_last or not objections:
            objections = objections + run_checks(self.session, self.step, output)
        criteria, verdict = criteria_for(self.session, self.step), None
        # The last attempt is published as far as it goes, so what is left of it is judged too.
        if criteria and self.session.staff.judge and (is_last or not objections):
            verdict = judge(self.session, self.step, _without(output, objections), criteria, attempt)
            silent = Objection(summary=say("the reflector's model gave no usable verdict", "复核模型未给出可用的结论"))
            objections += [silent] if verdict is None else verdict
        left_to_code = (
            [self.task.expected_output] if not self.model and "judge" in self.task.needs and not self.task.when else []
        )
        return Result(
            output=_without(output, objections),
            by=None,
            attempts=attempt,
            objections=objections,
            judged=[] if verdict is None else criteria,
            unjudged=(criteria if verdict is None else []) + left_to_code,
        )

    def _mend(self, result: Result, prepared: Output | None) -> None:
        """Where the model's work was not accepted, code's version stands in."""
        output = result.output
        if isinstance(output, Card) and result.objections and isinstance(prepared, Card):
            result.output = prepared
        elif (
            isinstance(output, Prose)
            and self.task.output == "memo"
            and result.objections
            and isinstance(prepared, Prose)
        ):
            sound = prepared.without(run_checks(self.session, self.step, prepared)).sentences
            kept = output.sentences if output.refs else ()
            offset = kept[-1].block + 1 if kept else 0
            lost = [s for s in sound if set(s.refs).isdisjoint(output.refs) and (s.refs or not kept)]
            result.output = Prose(sentences=(*kept, *(s.model_copy(update={"block": s.block + offset}) for s in lost)))
            result.by = result.by if kept else None
        elif isinstance(output, Prose) and self.model and not self.model.can("judge"):
            # Nothing could check the commentary of a model that cannot judge.
            bare = [s for s in output.sentences if s.by_model and not s.refs and s.style in ("paragraph", "item")]
            if any(fact.kind != "given" for fact in self.step.evidence.facts):
                result.output = output.without([Objection(summary="", sentence=s.text) for s in bare])


def _without(output: Output, objections: list[Objection]) -> Output:
    return output.without(objections) if isinstance(output, Prose) else output


def accept_card(session: Session, card: Card, step: Step) -> None:
    """From here on the card is fixed, and the figures in the request are the user's own."""
    refuse_restricted(session.config.rules, card, step.evidence)
    session.card = card = card.following(session.card)
    source = say("the request", "用户的请求")
    texts = [card.request, *session.order.inputs.values()]
    figures = [m.value for text in texts for m in step.checker().mentions(text) if m.kind == "figure" and m.value.step]
    facts = [
        Fact(
            kind="given",
            entity="",
            metric="assumption",
            value=f.size * (f.sign or 1),
            unit=(*f.units, "")[0],
            source=source,
        )
        for f in figures
    ]
    session.ledger.book(Evidence(facts=facts), GIVEN, [])
    session.log.note("(card)", "card", card.model_dump(mode="json"))
