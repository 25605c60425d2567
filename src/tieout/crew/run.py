"""The run, for every interface: a request in, a report out."""

import logging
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
from tieout.language import say, speaking
from tieout.memory import Recall, recall
from tieout.report import prose_to_markdown, to_markdown
from tieout.report.markdown import as_text
from tieout.runs import Run
from tieout.settings import redact


def conclude(session: Session) -> Run:
    """Take a run as far as it can go, and record how it stands."""
    ending: dict[str, Any]
    try:
        with speaking(session.card.language):
            _take_stock(session)
            recalled = _recall(session)
            ending = _answer(session) if recalled.reading else _acknowledge(recalled.stated)
    except Waiting as waiting:
        ending = {"status": "waiting", "pending": waiting.pending}
    except StoreError:
        raise
    except TieoutError as error:
        ending = {"status": "failed", "error": redact(str(error)), "resumable": isinstance(error, Stopped)}
    except Exception as error:
        logging.getLogger("tieout").debug("Run %s failed", session.log.run, exc_info=True)
        ending = {
            "status": "failed",
            "error": redact(f"An unexpected error: {type(error).__name__}: {error}"),
            "resumable": True,
        }
    facts, log = session.ledger.view([GIVEN, *session.staff.crew.tasks]).facts, session.log
    return Run(run=log.run, card=session.card, facts=facts, usage=Usage.of(log.events), **ending).recorded(log)


def _answer(session: Session) -> dict[str, Any]:
    from tieout.crew.engine import run_crew  # importing crewai takes seconds

    first, spec = next(iter(session.staff.crew.tasks.items()))
    if spec.output != "card":
        accept_card(session, session.card, Step(session, first))
    run_crew(session)
    report = assemble(session)
    _write_output_files(session)
    if session.log.store and not session.source:
        session.memories.add_run(session.log.run, session.card, session.order.conversation, session.stamp)
    return {"status": report.status, "unjudged": report.unjudged, "report": to_markdown(report), "document": report}


def _acknowledge(stated: list[str]) -> dict[str, Any]:
    """For a request that only states preferences."""
    english = "Noted for later requests. `tieout memory` lists and deletes what is kept."
    lines = [say(english, "已记住，之后的请求会用到。可用 `tieout memory` 查看或删除。"), ""]
    return {"status": "passed", "report": "\n".join([*lines, *(f"- {as_text(each)}" for each in stated), ""])}


def _recall(session: Session) -> Recall:
    order, memories = session.order, session.memories

    def look() -> Record:
        found = recall(
            order.request,
            order.as_of,
            order.conversation,
            session.stamp,
            memories,
            session.config.metrics,
            session.known,
        )
        for preference in found.stated:
            memories.add(preference, order.as_of)
        return found.model_dump(), {}

    found = Recall(**session.log.once("(recall)", "recall", lambda: session.frozen_at("(recall)") or look()))
    session.open_card(found)
    if found.reuses and session.log.store and not session.source:
        session.last_turn = session.log.store.events(found.reuses)
    return found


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
