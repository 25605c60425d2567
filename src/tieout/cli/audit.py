"""`tieout audit`."""

import sys
from argparse import Namespace
from datetime import date
from io import TextIOWrapper
from pathlib import Path

from tieout.audits import audit as run_audit
from tieout.cli.output import plain, print_json, print_table
from tieout.errors import UsageError


def audit(args: Namespace) -> int:
    if isinstance(sys.stdout, TextIOWrapper) and sys.stdout.encoding.lower() in ("ascii", "ansi_x3.4-1968", "cp1252"):
        sys.stdout.reconfigure(encoding="utf-8")  # formulas have ÷ and −
    try:
        as_of = date.fromisoformat(args.as_of) if args.as_of else None
    except ValueError as error:
        raise UsageError(f"--as-of takes a date such as 2024-12-31, not '{args.as_of}'.") from error
    if args.html and Path(args.html).resolve() == Path(args.file).resolve():
        raise UsageError("--html would overwrite the file that is being audited.")
    found = run_audit(Path(args.file), args.evidence, desk=args.desk, as_of=as_of)
    if args.html:
        Path(args.html).write_text(found.html, "utf-8")
    if args.json:
        print_json(found.model_dump(mode="json"))
        return 0 if found.passed else 3
    if found.figures:
        rows = ((figure.line, figure.text, figure.verdict, figure.evidence) for figure in found.figures)
        print_table(("line", "figure", "verdict", "the evidence says"), rows)
    lines = [f"line {claim.line}: “{claim.quote}” {claim.reason}" for claim in found.claims]
    lines += [
        f"line {breach.line}: “{breach.quote}” breaks {breach.rule}: {breach.reason}" for breach in found.compliance
    ]
    lines += [f"note: {note}" for note in found.notes]
    counts = [f"{found.counts[verdict]} {verdict}" for verdict in ("tied", "contradicted", "untraced")]
    lines.append(
        f"Figures: {', '.join(counts)}. Wrong claims: {len(found.claims)}. Rules broken: {len(found.compliance)}."
    )
    lines += [] if args.evidence else ["No evidence was given. Name it with --evidence."]
    print(plain("\n".join(lines)))
    return 0 if found.passed else 3
