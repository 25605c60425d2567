"""What a new request takes from its user's preferences, conversation and earlier runs. No model is called."""

import re
from collections.abc import Sequence
from datetime import date

from pydantic import BaseModel

from tieout.card import Card, Names, Subject
from tieout.evidence.metrics import Metrics
from tieout.language import say
from tieout.memory.followups import standalone
from tieout.memory.memories import MAX_PREFERENCE, Memories, Memory

MAX_PREFERENCES = 5
LAST_TURNS = 3
SUMMARISED_TURNS = 200
_BENCHMARK_IS = re.compile(
    r"\buse (?:the )?(.{1,60}?) as (?:my|our) benchmark|\b(?:my"
    r"|our) benchmark is (?:now )?(?:the )?([^,;!?]{1,60}?)\W*$"
    r"|[用以把](.{1,20}?)(?:作为|为|当作|做)我们?的基准|我们?的基准是(.{1,20}?)\W*$",
    re.IGNORECASE,
)
_LASTING = re.compile(
    r"^(?:please )?(?:from now on|in (?:the )?future|remember\b|always\b|never\b|(?:i|we) (?:always "
    r"|usually )?prefer)|\bfrom now on\b"
    r"|^请?(?:以后|今后|记住|我们?(?:更)?(?:偏好|喜欢|习惯))",
    re.IGNORECASE,
)
_BENCHMARK = re.compile(
    r"\b(?:(?:my|our|the|its) benchmark|the market(?! (?:cap|value|share)))\b|(?:我们?的)?基准(?!日)|大盘",
    re.IGNORECASE,
)
_LOOKS_BACK = re.compile(
    r"\b(?:last time|as before|(?:i|we) (?:asked|looked at|ran)|my (?:earlier|last|previous))\b|上次|之前问",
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
    sentences = re.split(r"(?<=[.!?])\s+|(?<=[。！？])", request)
    stated = [
        s.strip()
        for s in sentences
        if (_BENCHMARK_IS.search(s) or _LASTING.search(s)) and not s.endswith(("?", "？")) and len(s) <= MAX_PREFERENCE
    ]
    reading = " ".join(s for s in sentences if s.strip() not in stated).strip() if stated else request
    if not reading:
        return Recall(reading="", stated=stated)
    held = memories.list(kind="preference", as_of=as_of)
    benchmarks = (match for text in [*stated[::-1], *(m.text for m in held)] if (match := _BENCHMARK_IS.search(text)))
    benchmark, recalled = next(benchmarks, None), []
    if benchmark and _BENCHMARK.search(reading):
        name = next(filter(None, benchmark.groups()))
        reading = _BENCHMARK.sub(lambda _: next((s for _, _, s in Names(known).find(name)), name), reading)
        recalled.append(benchmark.string)
    general = [memory for memory in held if not _BENCHMARK_IS.search(memory.text)]
    if len(general) > MAX_PREFERENCES:  # those that bear on the request first, then the newest
        general = list({m.id: m for m in [*memories.rank(reading, general), *general]}.values())[:MAX_PREFERENCES]
    recalled += [*(memory.text for memory in general), *(text for text in stated if not _BENCHMARK_IS.search(text))]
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
