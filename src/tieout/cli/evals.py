"""eval."""

import sys
from argparse import Namespace

from tieout.cli.output import plain, print_json, print_table
from tieout.evals import DEFAULT_CASES, Evaluation, Outcome, evaluate


def run(args: Namespace) -> int:
    """Fails on any failing case or, against a baseline, on any case that the baseline passes and this does not."""

    def measure(desk: str | None, model: str | None) -> Evaluation:
        return evaluate(args.file or DEFAULT_CASES, desk=desk, model=model, parallel=args.parallel, on_case=_progress)

    results = [measure(args.desk, args.model)]
    if args.against_desk or args.against_model:
        results.append(measure(args.against_desk or args.desk, args.against_model or args.model))
    failing = [outcome.case for outcome in results[0].outcomes if outcome.faults]
    regressions = results[0].regressions(results[1]) if results[1:] else failing
    if args.json:
        print_json({"results": [_totals(each) | each.model_dump() for each in results], "regressions": regressions})
    else:
        print_totals(dict(zip(("candidate", "baseline"), results, strict=False)))
        print(f"Regressions: {', '.join(regressions) or 'none'}")
    return int(bool(regressions))


def print_totals(results: dict[str, Evaluation]) -> None:
    rows = [{"": name} | _totals(result) for name, result in results.items()]
    print_table(list(rows[0]), (list(row.values()) for row in rows))


def _progress(outcome: Outcome) -> None:
    verdict = (
        f"FAIL {outcome.case} ({outcome.run}): {'; '.join(outcome.faults)}"
        if outcome.faults
        else f"ok   {outcome.case}"
    )
    print(plain(verdict), file=sys.stderr)


def _totals(result: Evaluation) -> dict[str, object]:
    outcomes = result.outcomes
    return {
        "model": result.model,
        "desk": result.desk,
        "passed": f"{len(result.passed)}/{len(outcomes)}",
        "pass_rate": round(len(result.passed) / len(outcomes), 3),
        "calls": sum(outcome.usage.calls for outcome in outcomes),
        "tokens": sum(outcome.usage.tokens for outcome in outcomes),
        "seconds": round(sum(outcome.seconds for outcome in outcomes), 1),
    }
