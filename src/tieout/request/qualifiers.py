"""Words that may make a measure other than the statement's own line: "deferred revenue", "revenue (Europe)"."""

from collections.abc import Sequence
from itertools import pairwise

from tieout.request.tokens import Token, of, split
from tieout.request.years import OVER_YEARS

PARTS = ("break", "and", "versus", "(", ")")  # what parts a sentence
_NEUTRAL = (
    "filler",
    "also",
    "manner",
    "source",
    "filing",
    "amount",
    "percent",
    "closing",
    "maybe",
    "yearly",
    "count",
    "subject",
    "period",
)
_SINGLING_OUT = ("just", "only", "mean", "specifically", "只", "仅")


def is_narrowed(tokens: Sequence[Token]) -> bool:
    """Whether something that is said apart from the measure, most often after it, narrows the question."""
    has_asked = False
    for sentence in split(tokens, "stop"):
        words = [token.text.lower() for token in sentence if token.kind != "stop"]
        singles_out = words and (words[0] in ("for", "in", "from") or not set(words).isdisjoint(_SINGLING_OUT))
        if has_asked and singles_out and not of(sentence, "measure", "subject") and _is_strange(sentence):
            return True
        is_after = False
        for part in (part for part in split(sentence, *PARTS) if not _is_purpose(part)):
            is_aside = is_after and part[0].kind in ("break", "(", ")") and not of(part, "measure")
            if of(part, "narrowing", "defined", "define") or (is_aside and _is_strange(part)):
                return True
            is_after |= bool(of(part, "measure"))
        has_asked |= is_after
    return False


def _is_strange(tokens: list[Token]) -> bool:
    """Words that are not accounted for, and are not about how to answer."""
    is_place = any(token.text == "US" for token in tokens)
    return bool(is_place or of(tokens, "unknown", "qualifying", "opening")) and not of(
        tokens, "manner", "source", "filing"
    )


def is_qualified(part: list[Token], first: int, last: int, core: list[Token]) -> bool:
    opens = part.index(of(part, "subject", "period", "measure")[0])
    harmless = (*_NEUTRAL, *OVER_YEARS, "earlier", "break", "stop", "and", "versus", "(", ")", "measure")
    for n, token in enumerate(part):
        if token in core or token.kind in harmless:
            if token.kind == "earlier" and not of(part, *OVER_YEARS):
                return True
        elif token.kind == "word":
            if first - 1 <= n <= last + 1 or (n > opens and token.text.isupper()):
                return True
        elif n >= min(opens, first - 1) or token.kind == "opening" or (n > 1 and token.text[0].isupper()):
            return True
    return False


def names_a_part(sentence: list[Token]) -> bool:
    """As in "In China, what was its revenue?"."""
    words = [token for token in sentence if token.text.lower() != "the"]
    return any(
        before.text.lower() in ("in", "from", "for", "within", "在")
        and (token.kind == "unknown" or token.text == "US")
        and not token.text[0].islower()
        for before, token in pairwise(words)
    )


def is_another_matter(part: list[Token], sentence: list[Token]) -> bool:
    """As in "revenue and pension deficit"."""
    is_listed = part[0].kind == "and" and of(sentence, "measure") and not of(part, "measure")
    return bool(is_listed and of(part[1:3], "unknown", "qualifying") and part[1].text.lower() not in ("i", "we", "my"))


def _is_purpose(part: list[Token]) -> bool:
    return part[0].kind == "break" and " " in part[0].text and not of(part, "measure", "period")
