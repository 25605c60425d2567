"""The audit as a guardrail, for a task in anyone's own CrewAI crew."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from tieout.audits import Auditor
from tieout.audits.sources import Source


def tie_out(
    evidence: Source | Iterable[Source], *, allow_untraced: bool = False, desk: str | Path | None = None
) -> Callable[[Any], tuple[bool, Any]]:
    """For `Task(..., guardrail=tie_out("prices/"))`. `evidence` is as for `tieout.audit`, and is read now.

    The task is retried until every figure ties and no rule is broken. With `allow_untraced`, a figure passes unless
    the evidence contradicts it. CrewAI raises an exception once the task's `guardrail_max_retries` are spent.
    """
    auditor = Auditor(evidence, desk=desk)

    # CrewAI checks this annotation, and refuses it as a string.
    def figures_tie_out(output: Any) -> tuple[bool, Any]:
        found = auditor.check(output.raw)
        # CrewAI's retry drops the task's context, so each objection carries the right value with it.
        objections = [
            f"{figure.text} in “{figure.sentence}” "
            + (
                f"is wrong. The evidence says {figure.evidence}."
                if figure.fact
                else "is not in the evidence. Name its company, measure and period, or leave it out."
            )
            for figure in found.figures
            if figure.verdict == "contradicted" or (figure.verdict == "untraced" and not allow_untraced)
        ]
        objections += [f"“{claim.quote}” {claim.reason}" for claim in found.claims]
        objections += [
            f"“{breach.quote}” breaks the rule {breach.rule}: {breach.reason}" for breach in found.compliance
        ]
        return (False, "\n".join(f"- {line}" for line in objections)) if objections else (True, output)

    return figures_tie_out
