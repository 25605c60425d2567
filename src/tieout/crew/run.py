"""The run, for every interface: a request in, a report out."""

from collections.abc import Mapping
from pathlib import Path

from tieout.card import Subject
from tieout.crew.outcome import assemble
from tieout.crew.session import GIVEN, Session
from tieout.crew.step import Step
from tieout.crew.work import accept_card
from tieout.errors import DataError, RunError
from tieout.evidence import Evidence
from tieout.evidence.prose import Prose
from tieout.journal.log import Data
from tieout.language import speaking
from tieout.report import Report, prose_to_markdown


def run(session: Session) -> Report:
    """Raises RunError if there can be no report."""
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

    def read() -> tuple[Data, Mapping[str, str]]:
        try:
            known, given = session.market.listings(), session.market.given()
        except DataError as error:
            raise RunError(str(error)) from error
        data = {"known": [subject.model_dump() for subject in known], "frozen": sorted(given.data)}
        return data | {"evidence": given.model_dump(mode="json", exclude={"data"}, exclude_defaults=True)}, given.data

    held = session.log.once("stock", "stock", read)
    session.known += [Subject(**subject) for subject in held["known"]]
    session.ledger.book(Evidence(**held["evidence"]), GIVEN, [])


def _write_output_files(session: Session) -> None:
    for name, result in session.results.items():
        if (file := session.staff.crew.tasks[name].output_file) and session.log.live:
            output, path = result.output, Path(session.order.fill(file))
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(
                    prose_to_markdown(output) if isinstance(output, Prose) else output.model_dump_json(), "utf-8"
                )
            except OSError as error:
                raise RunError(f"The output_file of '{name}' could not be written: {error}") from error
