"""The reflector on the crew's own drafts, as written and with one thing made wrong.

    python benchmarks/claims_drafts.py [--seed N] [--show]

data/drafts.jsonl has each run's card, evidence and drafts, which a strong model wrote from the real prompts.
`false` lists the sentences in them that deserve to be rejected.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from tieout.card import Card
from tieout.config import DeskConfig
from tieout.evidence import Evidence, Fact
from tieout.evidence.display import show
from tieout.evidence.prose import Sentence
from tieout.language import speaking
from tieout.review import Checker
from tieout.settings import DEFAULT_DESK

CITED = re.compile(r"\[(F\d+)\]")
OPPOSITES = [
    *("rose fell", "gained lost", "climbed slid", "higher lower", "deeper shallower", "beat trailed", "up down"),
    *("widened narrowed", "eased rose", "slipped rose", "dropped climbed", "outpaced lagged", "升至 降至", "涨到 跌到"),
    *("领先 落后", "高出 低出", "高于 低于"),
]
MEASURES = ["total return", "volatility", "maximum drawdown", "revenue", "net income", "总回报", "波动率", "最大回撤"]


@dataclass
class Draft:
    checker: Checker
    text: str
    false: list[str]

    def read(self, text: str) -> tuple[Sentence, ...]:
        with speaking(self.checker.card.language):
            return self.checker.read(text).sentences

    def shown(self, fact: Fact) -> str:
        with speaking(self.checker.card.language):
            return show(fact)


def drafts() -> Iterator[Draft]:
    desk = DeskConfig(DEFAULT_DESK)
    for run in map(
        json.loads, Path(__file__).with_name("data").joinpath("drafts.jsonl").read_text("utf-8").splitlines()
    ):
        checker = Checker(Card(**run["card"]), Evidence(**run["evidence"]), desk.metrics, desk.names)
        yield from (Draft(checker, text, run.get("false", [])) for text in run["drafts"])


def replace_one(text: str, changes: dict[str, str], rng: random.Random) -> str | None:
    found = [m for old in changes for m in re.finditer(rf"(?<![A-Za-z\d]){re.escape(old)}(?![a-z\d])", text)]
    # Only words in a clause with a figure are the tie-out's to answer for. The rest is left to the judge.
    clauses = [m.span() for m in re.finditer(r"[^,;:，；：]+", text) if CITED.search(m[0])]
    found = [m for m in found if any(start <= m.start() < end for start, end in clauses)]
    match = rng.choice(found) if found else None
    return match and text[: match.start()] + changes[match[0]] + text[match.end() :]


def corrupt(kind: str, draft: Draft, text: str, rng: random.Random) -> str | None:
    """A sentence that cites a fact, made wrong in one way; None if it has nothing of that kind to change."""
    checker = draft.checker
    fact = checker.facts.by_id[rng.choice(CITED.findall(text))]
    value = draft.shown(fact)
    others = [
        f
        for f in checker.facts.by_id.values()
        if f.unit == fact.unit and draft.shown(f).lstrip("-") != value.lstrip("-")
    ]
    digit = rng.choice(list(re.finditer(r"\d", value)))
    with speaking(checker.card.language):
        names = [checker.names.name(symbol) for symbol in checker.subjects]
    changes: dict[str, Callable[[], dict[str, str]]] = {
        "another id": lambda: {f"[{fact.id}]": f"[{rng.choice(others).id}]"} if others else {},
        "typed: another fact's value": lambda: {f"[{fact.id}]": draft.shown(rng.choice(others))} if others else {},
        "typed: a digit": lambda: {
            f"[{fact.id}]": value[: digit.start()]
            + rng.choice("123456789".replace(digit[0], ""))
            + value[digit.end() :]
        },
        "typed: the sign": lambda: {f"[{fact.id}]": f"+{value[1:]}" if fact.value < 0 else f"-{value}"},
        "company": lambda: {name: rng.choice([n for n in [*names, "Samsung"] if n != name]) for name in names},
        "year": lambda: {year: str(int(year) - rng.choice((1, 2))) for year in re.findall(r"20\d\d", text)},
        "measure": lambda: {
            m: rng.choice([o for o in MEASURES if o != m and o.isascii() == m.isascii()]) for m in MEASURES
        },
        "direction": lambda: {a: b for pair in OPPOSITES for a, b in (pair.split(), pair.split()[::-1])},
    }
    change = changes[kind]()
    if kind.startswith(("another", "typed")):
        return next((text.replace(old, new, 1) for old, new in change.items()), None)
    return replace_one(text, change, rng)


def outcome(draft: Draft, index: int, wrong: str) -> tuple[str, str]:
    """ "labelled" is a citation that code prints with what it really is, such as "20.8% (volatility, 2011)"."""
    original = draft.read(draft.text)[index]
    position = 0
    for sentence in draft.read(draft.text)[:index]:
        position = (
            draft.text.find(sentence.text, position) + len(sentence.text)
            if sentence.text in draft.text[position:]
            else position
        )
    changed = draft.read(draft.text[:position] + draft.text[position:].replace(original.text, wrong, 1))[index]

    def labels(sentence: Sentence) -> Counter[tuple[str, str]]:
        return Counter(re.findall(r"(?:[(（]|[%\d点元n](?:, |，))([^()（）]*)([)）])", sentence.printed))

    return "rejected" if changed.faults else "labelled" if labels(changed) - labels(
        original
    ) else "published", changed.printed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--show", default="published", help="list the corruptions with this outcome")
    args = parser.parse_args()
    rng, every = random.Random(args.seed), list(drafts())
    whole = sum([s.text for s in draft.read(draft.text) if s.faults] == draft.false for draft in every)
    print(f"drafts with no true sentence rejected: {whole} of {len(every)}")
    sentences = [
        (d, n, s.text) for d in every for n, s in enumerate(d.read(d.text)) if CITED.search(s.text) and s.text in d.text
    ]
    kinds = [
        "another id",
        "typed: another fact's value",
        "typed: a digit",
        "typed: the sign",
        "company",
        "year",
        "measure",
        "direction",
    ]
    counts: dict[str, Counter[str]] = {kind: Counter() for kind in kinds}
    done: set[tuple[str, str]] = set()
    while len(done) < args.count:
        (draft, index, text), kind = rng.choice(sentences), rng.choice(kinds)
        if (wrong := corrupt(kind, draft, text, rng)) and (text, wrong) not in done:
            done.add((text, wrong))
            result, printed = outcome(draft, index, wrong)
            counts[kind][result] += 1
            if result == args.show:
                print(f"{result}, {kind}: {text}\n    {printed}")
    for kind, count in (counts | {"all": sum(counts.values(), Counter())}).items():
        print(f"{kind:28}" + "  ".join(f"{name} {count[name]:3}" for name in ("rejected", "labelled", "published")))


if __name__ == "__main__":
    main()
