"""One request over a list of subjects."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from pydantic import ValidationError

from tieout import sheets
from tieout.api import Desk
from tieout.config.desk import DEFAULT_CREW
from tieout.errors import UsageError
from tieout.evidence import content_hash
from tieout.jobs import Jobs, Setup, Submission
from tieout.journal.queue import Job
from tieout.sheets import Outcome
from tieout.threads import in_thread

MAX_SUBJECTS = 1000
MAX_PARALLEL = 100
SLOT = "{subject}"

# Advances the runs of the batch of this name, so many at a time, and names each as it stops.
Driver = Callable[[Jobs, str, list[str], int, Callable[[str], None]], None]


@dataclass
class Batch:
    outcomes: dict[str, Outcome]  # by subject, in the order given
    files: list[Path]


def submissions(
    request: str, subjects: Sequence[str], crew: str = DEFAULT_CREW, inputs: Mapping[str, str] | None = None
) -> dict[str, Submission]:
    """Each subject takes the place of {subject}, or else goes before the request."""
    names = list(dict.fromkeys(filter(None, map(str.strip, subjects))))
    if not 0 < len(names) <= MAX_SUBJECTS:
        raise UsageError(f"A batch needs 1 to {MAX_SUBJECTS:,} subjects.")
    template = request if SLOT in request else f"{SLOT}: {request}"
    return {name: submission(template.replace(SLOT, name), crew, {**(inputs or {}), "subject": name}) for name in names}


def submission(request: str, crew: str, inputs: Mapping[str, str]) -> Submission:
    try:
        return Submission.model_validate({"request": request, "crew": crew, "inputs": inputs})
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        raise UsageError(f"The {fault['loc'][0]} is not valid. {fault['msg']}.") from None


def in_threads(jobs: Jobs, batch: str, runs: list[str], parallel: int, on_stop: Callable[[str], None]) -> None:
    stopped: SimpleQueue[Future[Job]] = SimpleQueue()
    running: dict[Future[Job], str] = {}
    waiting = runs[::-1]
    while waiting or running:
        while waiting and len(running) < parallel:
            run = waiting.pop()
            running[future := in_thread(partial(jobs.advance, run))] = run
            future.add_done_callback(stopped.put)
        run = running.pop(future := stopped.get())
        if jobs.get(run).is_open and future.exception():  # any other failure is recorded, and is that run's alone
            future.result()
        on_stop(run)


def run_batch(
    desk: Desk,
    request: str,
    subjects: Sequence[str],
    out: str | Path,
    *,
    crew: str = DEFAULT_CREW,
    inputs: Mapping[str, str] | None = None,
    parallel: int = 5,
    progress: Callable[[int, int], None] = lambda done, total: None,
    driver: Driver = in_threads,
) -> Batch:
    """The folder `out` is the batch: a second call with it keeps the finished runs and makes only the others."""
    if not 1 <= parallel <= MAX_PARALLEL:
        raise UsageError(f"A batch runs 1 to {MAX_PARALLEL} subjects at a time.")
    jobs, setup, asked = Jobs(desk), Setup.of(desk), submissions(request, subjects, crew, inputs)
    for each in asked.values():
        jobs.check(each, setup)
    salt = f"{_identity(Path(out))} {desk.model} {desk.as_of}"
    taken = {name: _take_up(jobs, each, content_hash(salt + each.model_dump_json())) for name, each in asked.items()}
    owed = [job.run for job in taken.values() if job.is_open]
    done = {job.run for job in taken.values()} - set(owed)

    def on_stop(run: str) -> None:
        done.add(run)
        progress(len(done), len(taken))

    progress(len(done), len(taken))
    driver(jobs, salt, owed, parallel, on_stop)
    outcomes = {name: _outcome(jobs, jobs.get(job.run)) for name, job in taken.items()}
    return Batch(outcomes, _save(outcomes, Path(out)))


def _identity(out: Path) -> str:
    out.mkdir(parents=True, exist_ok=True)
    if not (file := out / ".batch").exists():
        file.write_text(secrets.token_hex(16))
    return file.read_text()


def _take_up(jobs: Jobs, asked: Submission, key: str) -> Job:
    """A run that was stopped goes on. One that failed for good starts afresh, since its data may have come since."""
    job = jobs.submit(asked, jobs.desk.user, key, batch=True)
    if not job.error and jobs.can_resume(job):
        jobs.retry(job, batch=True)
        return jobs.get(job.run)
    if job.status == "failed":
        jobs.queue.forget_key(job.run)
        return jobs.submit(asked, jobs.desk.user, key, batch=True)
    return job


def _outcome(jobs: Jobs, job: Job) -> Outcome:
    run = jobs.result(job)
    return Outcome(job.run, job.status, job.error or (run.error if run else None), run)


def _save(outcomes: dict[str, Outcome], out: Path) -> list[Path]:
    reported = [outcome.run for outcome in outcomes.values() if outcome.run and outcome.run.report]
    for run in reported:
        run.save(out / run.id)
    facts, table = sheets.fact_rows(reported), sheets.comparison_rows(outcomes)
    files = {
        out / "comparison.csv": sheets.to_csv(sheets.with_references(table)),
        out / "facts.csv": sheets.to_csv(facts),
        out / "comparison.xlsx": sheets.to_xlsx(facts, table),
    }
    for path, content in files.items():
        path.write_bytes(content)
    return list(files)
