"""What a new request takes from its user's preferences, conversation and earlier runs. No model is called."""

import re
from collections.abc import Sequence
from datetime import date

from pydantic import BaseModel

from tieout.card import Card, Names, Subject
from tieout.evidence.metrics import Metrics
from tieout.language import say
from tieout.memory.followups import standalone
from tieout.memory.memories import Memories, Memory
from tieout.memory.preferences import sets_benchmark, split_off, with_benchmark

MAX_PREFERENCES = 5
LAST_TURNS = 3
SUMMARISED_TURNS = 200
_LOOKS_BACK = re.compile(
    r"\b(?:(?:as|like|from) last time|as before|(?:i|we) (?:asked about|looked at)|my (?:earlier|last"
    r"|previous) (?:question|request|run))\b|上次|之前问",
    re.IGNORECASE,
)


class Recall(BaseModel):
    reading: str  # the request as it stands on its own; empty if it only states preferences
    recalled: list[str] = []
    stated: list[str] = []  # preferences to keep
    reuses: str | None = None  # a run whose tool results still hold


def recall(
    request: str,
    as_of: date,
    conversation: str | None,
    stamp: str,
    memories: Memories,
    metrics: Metrics,
    known: Sequence[Subject],
) -> Recall:
    """Nothing from a run with a later as-of date is recalled. `stamp` stands for the state of the desk's data."""
    names = Names(known)
    reading, stated = split_off(request, names)
    if not reading:
        return Recall(reading="", stated=stated)
    held = memories.list(kind="preference", as_of=as_of)
    preferences = [*stated[::-1], *(memory.text for memory in held)]
    reading, recalled = with_benchmark(reading, preferences, names, any(map(sets_benchmark, stated)))
    general = [memory for memory in held if not sets_benchmark(memory.text)]
    if len(general) > MAX_PREFERENCES:  # those that bear on the request first, then the newest
        general = list({m.id: m for m in [*memories.rank(reading, general), *general]}.values())[:MAX_PREFERENCES]
    recalled += [*(memory.text for memory in general), *(text for text in stated if not sets_benchmark(text))]
    recalled = [say("Preference: ", "偏好：") + text for text in dict.fromkeys(recalled)]

    turns = (
        memories.list(kind="run", conversation=conversation, as_of=as_of, limit=SUMMARISED_TURNS)
        if conversation
        else []
    )
    if _LOOKS_BACK.search(reading) and not turns:
        reading, earlier = _LOOKS_BACK.sub("", reading), memories.list(kind="run", as_of=as_of, limit=SUMMARISED_TURNS)
        turns = (memories.rank(reading, earlier) or earlier)[:1]
    if not turns:
        return Recall(reading=reading, recalled=recalled, stated=stated)
    last = next((turn for turn in turns if turn.card["subjects"]), turns[0])  # a question about a term is an aside
    recalled += _summary(turns[LAST_TURNS:])
    recalled += [say("Earlier: ", "此前：") + turn.text[:160] for turn in reversed(turns[:LAST_TURNS])]
    return Recall(
        reading=standalone(reading, Card(**last.card), as_of, metrics, known),
        recalled=recalled,
        stated=stated,
        reuses=last.run if (last.as_of, last.stamp) == (as_of, stamp) else None,
    )


def _summary(turns: list[Memory]) -> list[str]:
    """The newest subjects and years of the older turns, so its size does not grow with their number."""
    symbols = dict.fromkeys(subject["symbol"] for turn in turns for subject in turn.card["subjects"])
    years = dict.fromkeys(period["end"][:4] for turn in turns for period in turn.card["periods"])
    topics = ", ".join([*list(symbols)[:6], *list(years)[:4]])
    return [say(f"Before that: questions on {topics}", f"更早的问题涉及：{topics}")] if topics else []
