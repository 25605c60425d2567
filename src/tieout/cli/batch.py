"""batch and facts."""

import os
import sys
from argparse import Namespace
from collections import Counter
from datetime import date
from pathlib import Path

from tqdm import tqdm

from tieout import sheets
from tieout.api import Desk
from tieout.batches import Driver, in_threads, run_batch
from tieout.cli.history import EXIT_CODES
from tieout.cli.output import print_json, print_table
from tieout.errors import UsageError
from tieout.evidence import content_hash
from tieout.evidence.display import show
from tieout.market.files import Files
from tieout.runs import load_run
from tieout.settings import home
from tieout.threads import abandon


def batch(args: Namespace) -> int:
    desk = desk_of(args)
    asked = content_hash(repr((args.request, args.crew, args.input, desk.record(), desk.as_of, desk.model)))[:8]
    out = args.out or home() / "reports" / f"batch-{date.today():%y%m%d}-{asked}"
    driver: Driver = in_threads
    if os.environ.get("TIEOUT_TEMPORAL"):
        from tieout.workers.client import address, on_workers

        address()
        driver = on_workers
    with tqdm(unit="run", disable=None) as bar:

        def progress(done: int, total: int) -> None:
            bar.total, bar.n = total, done
            bar.refresh()

        options = {"crew": args.crew, "inputs": dict(args.input), "parallel": args.parallel}
        try:
            done = run_batch(desk, args.request, subjects(args), out, progress=progress, driver=driver, **options)
        except KeyboardInterrupt:
            print("\ntieout: interrupted. The same command goes on with the batch.", file=sys.stderr)
            abandon(130)
    statuses = Counter(outcome.status for outcome in done.outcomes.values())
    if args.json:
        runs = [{"subject": s, "run": o.id, "status": o.status, "error": o.error} for s, o in done.outcomes.items()]
        print_json({"runs": runs, "files": done.files})
    else:
        head, *rows = _shown(sheets.comparison_rows(done.outcomes))
        print_table(head, rows)
    sys.stdout.flush()
    print(f"\n{', '.join(f'{n} {s}' for s, n in statuses.items())}\nOpen {done.files[-1].resolve()}", file=sys.stderr)
    return min({EXIT_CODES.get(status, 1) for status in statuses} - {0}, default=0)


def desk_of(args: Namespace) -> Desk:
    Files(args.data)  # a wrong path is refused now, and not by each run
    return Desk(args.desk, model=args.model, data=args.data, as_of=args.as_of, offline=args.offline)


def subjects(args: Namespace) -> list[str]:
    try:
        lines = Path(args.subjects_file).read_text("utf-8-sig").splitlines() if args.subjects_file else []
    except (OSError, UnicodeDecodeError) as error:
        raise UsageError(f"--subjects must be a UTF-8 file with one subject on each line: {error}") from None
    return [*args.subjects, *(line for line in lines if not line.startswith("#"))]


def facts(args: Namespace) -> int:
    rows = sheets.fact_rows([load_run(args.run)])
    if not args.out:
        print(sheets.to_csv(rows).decode("utf-8-sig").replace("\r\n", "\n"), end="")
        return 0
    if (suffix := Path(args.out).suffix.lower()) not in (".csv", ".xlsx"):
        raise UsageError("The name after --out must end in .csv or .xlsx.")
    Path(args.out).write_bytes(sheets.to_csv(rows) if suffix == ".csv" else sheets.to_xlsx(rows))
    return 0


def _shown(rows: sheets.Rows) -> list[list[str]]:
    return [[show(cell.fact) if isinstance(cell, sheets.Figure) else cell or "" for cell in row] for row in rows]
