"""Requests with known answers, for telling whether a change to a desk or model made it worse."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path
from time import monotonic

from pydantic import BaseModel, Field

from tieout.api import Desk
from tieout.config import DeskConfig, find_desk
from tieout.config.layers import Layers
from tieout.config.schema import Spec, Text, Texts
from tieout.errors import UsageError
from tieout.journal import Usage
from tieout.runs import Run, Status
from tieout.settings import DEFAULT_DESK

DEFAULT_CASES = DEFAULT_DESK / "evals" / "cases.yaml"
EVALUATOR = "(eval)"  # the user of an eval's runs, so that they neither use nor add to anyone's memory


class Expected(Spec, frozen=True):
    entity: Text
    metric: Text
    value: float
    tolerance: float = 0.0005  # absolute for a value below one, else relative


class Case(Spec, frozen=True):
    request: Text
    data: Texts = ()  # relative to the file
    as_of: date | None = None
    crew: Text = "default"
    inputs: dict[str, str] = Field(default_factory=dict)
    offline: bool = True
    status: Status = "passed"
    facts: tuple[Expected, ...] = ()  # each must be published, not merely fetched
    says: Texts = ()  # in the report, or in the error of a failed run
    never_says: Texts = ()


class Outcome(BaseModel):
    case: str
    run: str
    faults: list[str]
    usage: Usage
    seconds: float


class Evaluation(BaseModel):
    model: str
    desk: str
    outcomes: list[Outcome]

    @property
    def passed(self) -> list[str]:
        return [outcome.case for outcome in self.outcomes if not outcome.faults]

    def regressions(self, baseline: "Evaluation") -> list[str]:
        return [case for case in baseline.passed if case not in self.passed]


def evaluate(
    file: str | Path = DEFAULT_CASES,
    *,
    desk: str | Path | DeskConfig | None = None,
    model: str | None = None,
    parallel: int = 1,
    on_case: Callable[[Outcome], None] | None = None,
) -> Evaluation:
    if not (cases := Layers([Path(file)]).each(Case)):
        raise UsageError(f"{file} is missing, or has no cases.")
    config = desk if isinstance(desk, DeskConfig) else DeskConfig(find_desk(desk))

    Desk(config, user=EVALUATOR).memory.clear()

    def attempt(name: str) -> Outcome:
        case, started = cases[name], monotonic()
        data = ["=".join([*item.split("=")[:-1], str(Path(file).parent / item.split("=")[-1])]) for item in case.data]
        own = Desk(config, model=model, data=data, offline=case.offline, as_of=case.as_of, user=EVALUATOR)
        run = own.kickoff(case.request, crew=case.crew, inputs=case.inputs)
        outcome = Outcome(
            case=name, run=run.id, faults=_faults(case, run), usage=run.usage, seconds=monotonic() - started
        )
        if on_case:
            on_case(outcome)
        return outcome

    with ThreadPoolExecutor(max(parallel, 1)) as pool:
        outcomes = list(pool.map(attempt, cases))
    return Evaluation(model=Desk(config, model=model).model, desk=str(config.folder), outcomes=outcomes)


def _faults(case: Case, run: Run) -> list[str]:
    # A model that cannot be reached fails every run, which is not the right answer to an impossible request.
    if run.status != case.status or run.resumable:
        return [f"{run.status}, not {case.status}: {run.error or (run.document and ' '.join(run.document.alerts()))}"]
    published, text = run.document.cited()[0] if run.document else [], run.report or run.error or ""
    faults = []
    for wanted in case.facts:
        values = [fact.value for fact in published if (fact.entity, fact.metric) == (wanted.entity, wanted.metric)]
        if not any(abs(value - wanted.value) <= wanted.tolerance * max(1, abs(wanted.value)) for value in values):
            faults.append(f"{wanted.entity} {wanted.metric} is {values or 'absent'}, not {wanted.value}")
    faults += [f"does not say '{words}'" for words in case.says if words not in text]
    return faults + [f"says '{words}'" for words in case.never_says if words in text]
