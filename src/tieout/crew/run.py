"""The run, for every interface: a request in, a report out."""

from pathlib import Path
from typing import Any

from tieout.card import Subject
from tieout.crew.approval import Waiting
from tieout.crew.outcome import assemble
from tieout.crew.session import GIVEN, Session
from tieout.crew.step import Step
from tieout.crew.work import accept_card
from tieout.errors import DataError, RunError, Stopped, TieoutError
from tieout.evidence import Evidence
from tieout.evidence.prose import Prose
from tieout.journal import Record, Usage
from tieout.journal.store import StoreError
from tieout.language import speaking
from tieout.report import Report, prose_to_markdown, to_markdown
from tieout.runs import Run
from tieout.settings import redact


def conclude(session: Session) -> Run:
    """Take a run as far as it can go, and record how it stands."""
    ending: dict[str, Any]
    try:
        report = _run(session)
        ending = {
            "status": report.status,
            "unjudged": report.unjudged,
            "report": to_markdown(report),
            "document": report,
        }
    except Waiting as waiting:
        ending = {"status": "waiting", "pending": waiting.pending}
    except StoreError:
        raise
    except TieoutError as error:
        ending = {"status": "failed", "error": redact(str(error)), "resumable": isinstance(error, Stopped)}
    facts, log = session.ledger.view([GIVEN, *session.staff.crew.tasks]).facts, session.log
    return Run(run=log.run, card=session.card, facts=facts, usage=Usage.of(log.events), **ending).recorded(log)


def _run(session: Session) -> Report:
    from tieout.crew.engine import run_crew  # importing crewai takes seconds

    with speaking(session.card.language):
        _take_stock(session)
        first, spec = next(iter(session.staff.crew.tasks.items()))
        if spec.output != "card":
            accept_card(session, session.card, Step(session, first))
        run_crew(session)
        report = assemble(session)
        _write_output_files(session)
        return report


def _take_stock(session: Session) -> None:
    """The names that the data knows and the user's own tables, frozen like anything else that the run sees."""

    def read() -> Record:
        try:
            known, given = session.market.listings(), session.market.given()
        except DataError as error:
            raise RunError(str(error)) from error
        found = given.model_dump(mode="json", exclude={"data"}, exclude_defaults=True)
        return {"known": [subject.model_dump() for subject in known], "evidence": found}, given.data

    held = session.log.once("(stock)", "stock", lambda: session.frozen_at("(stock)") or read())
    session.known += [Subject(**subject) for subject in held["known"]]
    session.ledger.book(Evidence(**held["evidence"]), GIVEN, [])


def _write_output_files(session: Session) -> None:
    for name, result in session.results.items():
        if (file := session.staff.crew.tasks[name].output_file) and session.log.store:
            output, path = result.output, Path(session.order.fill(file))
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(
                    prose_to_markdown(output) if isinstance(output, Prose) else output.model_dump_json(), "utf-8"
                )
            except OSError as error:
                raise RunError(f"The output_file of '{name}' could not be written: {error}") from error
