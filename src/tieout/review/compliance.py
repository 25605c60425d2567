"""The rulebook, as far as code can enforce it."""

import re

from pydantic import BaseModel

from tieout.evidence.prose import Prose

# "Returns are not guaranteed" breaks no rule.
_NEGATED = re.compile(
    r"(?:\b(?:not|no|never|cannot|nor|nothing|neither|without)\b|n't)(?: [\w'-]+){0,4} $|(?:不|无法|并非|没有|未)[^，。；]{0,4}$",
    re.IGNORECASE,
)


class Rule(BaseModel, frozen=True, extra="forbid"):
    rule: str
    rule_zh: str = ""
    regulation: str = ""
    forbids: tuple[str, ...] = ()  # regular expressions
    examples: tuple[str, ...] = ()
    disclosure: str = ""  # added to every report that has figures
    disclosure_zh: str = ""


class Finding(BaseModel):
    rule: str
    quote: str
    reason: str = ""


class Review(BaseModel):
    findings: list[Finding]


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
