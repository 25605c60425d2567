"""The rulebook, as far as code can enforce it."""

import re

from pydantic import BaseModel, field_validator

from tieout.evidence.prose import Objection, Prose
from tieout.language import say

# "Returns are not guaranteed" breaks no rule.
_NEGATED = re.compile(
    r"(?:\b(?:not|no|never|cannot|nor|nothing|neither|without)\b|n't)(?: [\w'-]+){0,4} $|(?:不|无法|并非|没有"
    r"|未)[^，。；]{0,4}$",
    re.IGNORECASE,
)


class Rule(BaseModel, frozen=True, extra="forbid"):
    rule: str
    regulation: str = ""
    forbids: tuple[str, ...] = ()  # regular expressions
    examples: tuple[str, ...] = ()
    disclosure: str = ""  # added to every report that has figures
    disclosure_zh: str = ""

    @field_validator("forbids")
    @classmethod
    def _compiles(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        for pattern in patterns:
            try:
                re.compile(pattern, re.IGNORECASE)
            except re.error as error:
                raise ValueError(f"'{pattern}' is not a regular expression: {error}") from error
        return patterns


class Finding(BaseModel):
    rule: str
    quote: str
    reason: str = ""


class Review(BaseModel):
    findings: list[Finding]

    def objections_to(self, prose: Prose, rules: dict[str, Rule]) -> list[Objection]:
        """One for each sentence that still has the words of a finding."""
        return [
            Objection(
                summary=say(f"the rule {finding.rule} was broken", f"违反了规则 {finding.rule}"),
                reason=f"This breaks the rule {finding.rule}: {finding.reason or rules[finding.rule].rule}",
                sentence=sentence.text,
            )
            for finding in self.findings
            for sentence in prose.sentences
            if finding.rule in rules and sentence.holds(finding.quote)
        ]


def screen(prose: Prose, rules: dict[str, Rule]) -> list[Finding]:
    """One finding for each sentence and rule that it breaks. The quote is the whole sentence."""
    findings = []
    for sentence in prose.sentences:
        text = sentence.printed
        for name, rule in rules.items():
            matches = (match for pattern in rule.forbids for match in re.finditer(pattern, text, re.IGNORECASE))
            if any(not _NEGATED.search(text[max(0, m.start() - 60) : m.start()]) for m in matches):
                findings.append(Finding(rule=name, quote=sentence.text, reason=rule.rule))
    return findings
