"""From the tasks' results to the report: what is published, and with which status."""

from collections import Counter

from tieout.card import Names
from tieout.config.crews import REFLECTOR
from tieout.crew.session import GIVEN, Result, Session
from tieout.errors import RunError
from tieout.evidence.coverage import facts_for, missing, require_answerable
from tieout.evidence.prose import Objection, Prose
from tieout.language import say
from tieout.report import Report, Section, TaskVerdict
from tieout.review import Review
from tieout.review.compliance import disclosures, refuse_restricted


def assemble(session: Session) -> Report:
    card, metrics, crew = session.card, session.config.metrics, session.staff.crew
    evidence = session.ledger.view([GIVEN, *crew.tasks])
    refuse_restricted(session.config.rules, card, evidence)
    require_answerable(card, evidence, metrics)
    published = _published(session)
    for name in (name for name in session.results if name in published or crew.tasks[name].output_file):
        _withhold_findings(session, name)
    sections = [
        Section(title=_heading(session, name) if n else "", prose=prose)
        for n, name in enumerate(published)
        if isinstance(prose := session.results[name].output, Prose) and prose.sentences
    ]
    # A later memo replaces an earlier one, and with it the objections to it.
    standing = {n: r for n, r in session.results.items() if n in published or crew.tasks[n].output != "memo"}
    objections = [line for name, result in standing.items() for line in _summaries(name, result)]
    if not sections:
        cause = " ".join(objections) or "No task wrote any text."
        raise RunError(
            say("There is nothing to report. ", "没有可发布的内容。")
            + f"{cause} `tieout show {session.log.run}` has the trail."
        )
    gaps = missing(card, evidence, metrics)
    names = Names([*card.subjects, *evidence.subjects])
    entities = {fact.entity for fact in evidence.facts} | {subject.symbol for subject in card.subjects}
    working = {task.agent for task in crew.tasks.values()} | {REFLECTOR}
    answered = {event.data["reply"]["model"] for event in session.log.events if event.kind == "model"}
    models = {model.name: model.abilities for agent, model in session.staff.models.items() if agent in working}
    for reply in (event.data["reply"] for event in session.log.events if event.kind == "model"):
        if "tools" in reply["refused"] and reply["model"] in models:
            models[reply["model"]] = tuple(ability for ability in models[reply["model"]] if ability != "tools")
    return Report(
        run=session.log.run,
        status="needs_review" if objections or gaps else "passed",
        card=card,
        models=models | dict.fromkeys(sorted(answered - models.keys()), (say("fallback", "备用"),)),
        sections=sections,
        table=list(
            dict.fromkeys(f.id for q in card.questions if q.metrics for f in facts_for(card, q, evidence, metrics))
        ),
        evidence=evidence,
        names={entity: " vs ".join(map(names.name, entity.split(" vs "))) for entity in sorted(entities)},
        labels={fact.metric: metrics.label(fact.metric) for fact in evidence.facts},
        objections=objections,
        unanswered=gaps,
        unjudged=list(dict.fromkeys(session.shown(each) for r in standing.values() for each in r.unjudged)),
        verdicts=[_verdict(session, name) for name in crew.tasks],
        disclosures=disclosures(session.config.rules, evidence.facts, [section.prose for section in sections]),
    )


def _published(session: Session) -> list[str]:
    """The last memo, then each text that no later task took up."""
    tasks = {name: task for name, task in session.staff.crew.tasks.items() if name in session.results}
    memos = [name for name, task in tasks.items() if task.output == "memo"]
    taken_up = {earlier for task in tasks.values() if task.output != "review" for earlier in task.context or ()}
    return memos[-1:] + [name for name, task in tasks.items() if task.output == "text" and name not in taken_up]


def _withhold_findings(session: Session, name: str) -> None:
    """A sentence that a review found fault with is never published, whether or not a task revised it."""
    result = session.results[name]
    reviews = [other.output for other in session.results.values() if isinstance(other.output, Review)]
    if isinstance(result.output, Prose):
        objections: list[Objection] = [
            o for review in reviews for o in review.objections_to(result.output, session.config.rules)
        ]
        result.output, result.objections = result.output.without(objections), result.objections + objections


def _heading(session: Session, name: str) -> str:
    return session.order.fill(session.staff.crew.tasks[name].name or name.replace("_", " ").capitalize())


def _summaries(task: str, result: Result) -> list[str]:
    left_out = Counter(
        summary for summary, sentence in {(o.summary, o.sentence) for o in result.objections} if sentence
    )
    lines = []
    for summary in dict.fromkeys(objection.summary for objection in result.objections):
        count = left_out[summary]
        english = f" ({count} sentence{'s' * (count > 1)} left out)" if count else ""
        lines.append(
            say(f"{task}: {summary}{english}.", f"{task}：{summary}{f'（已略去 {count} 句）' if count else ''}。")
        )
    return lines


def _verdict(session: Session, name: str) -> TaskVerdict:
    task = session.staff.crew.tasks[name]
    role = session.config.prompts.shown(session.order.fill(session.staff.crew.agents[task.agent].role))
    if not (result := session.results.get(name)):
        return TaskVerdict(task=name, role=role, verdict="skipped")
    return TaskVerdict(
        task=name,
        role=role,
        verdict="rejected" if result.objections else "accepted",
        by=result.by,
        attempts=result.attempts,
        checks=task.checks or (),
        judged=len(result.judged),
    )
