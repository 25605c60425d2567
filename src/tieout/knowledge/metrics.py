"""Which row of a statement is which metric."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

import yaml

from tieout.knowledge.tables import Row
from tieout.language import HAN

Measure = Literal["money", "per_share", "shares"]

# Names that mean something else to the tools, so that no stray row may take them.
_RESERVED = {
    *("debt", "current_debt", "long_term_debt", "free_cash_flow", "ebitda", "gross_margin", "operating_margin"),
    *("shares", "basic_shares", "diluted_shares", "eps_basic", "eps_diluted"),
}
_DEBTS = ("short_term_debt", "current_long_term_debt", "noncurrent_debt")
_BORROWED = re.compile(
    r"\bdebt\b(?! securities)|borrowings|(?:notes|loans) payable|commercial paper"
    r"|(?:senior|convertible) notes|借款|应付债券|到期的非流动负债"
)
_PER_SHARE = re.compile(r"\bper (?:\w+ ){0,3}(?:share|unit|ads)\b|\beps\b|每股")
_SHARE_COUNT = re.compile(r"\b(?:average|number of)\b.*\bshares\b|\bshares (?:used|outstanding)|^weighted average|股数")


class _Label(NamedTuple):
    label: str
    unless: str = "(?!)"
    unless_later: str = "(?!)"


@cache
def _labels() -> dict[str, dict[str, list[_Label]]]:
    kinds = yaml.safe_load(Path(__file__).with_name("lines.yaml").read_bytes())
    return {
        kind: {
            name: [_Label(it) if isinstance(it, str) else _Label(**it) for it in found] for name, found in names.items()
        }
        for kind, names in kinds.items()
    }


def plain(label: str) -> str:
    """A label as lines.yaml sees it."""
    text = unicodedata.normalize("NFKC", label).lower()
    if HAN.search(text):
        text = re.sub(
            r"\s(?:附注|注释?|[一二三四五六七八九十]+)[\d\s、.()一二三四五六七八九十-]*$", "", text
        )  # a note's number
        text = re.sub(r"^(?:[一二三四五六七八九十\d]+[、.]|其中:|[加减]:)+", "", re.sub(r"\s|\([^()]*\)?", "", text))
        return re.sub(r"\W", "", text)
    text = re.sub(
        r"\b(income|earnings|profit)\s*/?\s*\(loss(?:es)?\)|\(loss(?:es)?\)\s*/?\s*(income|earnings|profit)",
        r"\1\2",
        text,
    )
    text = re.sub(
        r"(?<=interest expense) \(income\)|(?<=interest) \(income\)|(?<=interest) \(expense\)", " and income", text
    )
    text = re.sub(r"\((basic|diluted)\)", r" \1", text)
    text = re.sub(r"\([^()]*\)|['’]|(?<=[a-z]{4})\d$", "", text).replace("&", " and ")
    return " ".join(re.findall(r"[^\W_]+", text))


def full_labels(rows: Sequence[Row]) -> list[str]:
    """A row with no label, or a bare "Total", is the total of its heading if it sums and ends what is under that."""
    labels = [plain(row.label) for row in rows]
    for i, row in enumerate(rows):
        if labels[i] in ("", "total") and row.headings and row.values:
            under = [j for j, other in enumerate(rows) if other.headings == row.headings]
            parts = [rows[j].values[0] or Decimal() for j in under if j < i and rows[j].values]
            heading = plain(row.headings[-1])
            printed = any(labels[j].startswith("total") and heading in labels[j] for j in under if j > i)
            if parts and abs(sum(parts, Decimal()) - (row.values[0] or Decimal())) <= len(parts) and not printed:
                labels[i] = f"total {heading}"
    return labels


def measures(kind: str, rows: Sequence[Row]) -> list[Measure | None]:
    """What each row counts. None where that is not certain, or it is a percentage."""
    found: list[Measure | None] = []
    for row in rows:
        label, measure = plain(row.label), _measure(row)
        if kind != "income" and not re.match(r".*dividends.* per |(?:\w+ ){0,3}shares (?:issued|outst|auth)", label):
            measure = "money"
        # Below the figures per share, an income statement mixes money, shares and ratios.
        elif measure == "money" and {"per_share", "shares"} & set(found):
            measure = "money" if re.search("income|earnings|loss|profit|expense|收益", label) else None
        small_change = measure == "per_share" and re.search(r"(?i)\bcents\b|\bpence\b", f"{row.headings} {row.label}")
        found.append(None if small_change or re.search(r"(?i)%\)?$|percent|\brate$|\bratio$", row.label) else measure)
    return found


def _measure(row: Row) -> Measure | None:
    label = plain(row.label)
    decimals = all(abs(v) < 100_000 and v.as_tuple().exponent in (-2, -3, -4) for v in row.values if v)
    if _SHARE_COUNT.search(label) and not (decimals and re.match(r"(?:net )?(?:income|earnings|loss)", label)):
        return "shares"
    if _PER_SHARE.search(label):
        return "per_share" if decimals else None
    for heading in map(plain, reversed(row.headings)):
        if _SHARE_COUNT.search(heading):
            if re.search("dividend|income|earnings|loss", label):
                return "per_share" if decimals and "dividend" in label else None
            return "shares" if re.search("basic|dilut|shares", label) else None
        if _PER_SHARE.search(heading) and decimals:
            return "per_share"
    if re.fullmatch(r"(?:basic|diluted|and| )+", label):
        return "per_share" if decimals else "shares"
    return "money"


def standard(kind: str, rows: Sequence[Row]) -> dict[str, int]:
    """The row of each standard metric that a statement prints."""
    counted = measures(kind, rows)
    labels = {i: label for i, label in enumerate(full_labels(rows)) if counted[i] == "money"}

    def holds(i: int, wanted: _Label) -> bool:
        return bool(re.fullmatch(wanted.label, labels[i])) and not any(
            re.fullmatch(wanted.unless, label) or (j > i and re.fullmatch(wanted.unless_later, label))
            for j, label in labels.items()
            if j != i
        )

    found = {}
    for metric, choices in _labels()[kind].items():
        candidates = _within(metric, labels)
        if (match := next((i for wanted in choices for i in candidates if holds(i, wanted)), None)) is not None:
            found[metric] = match
    if "net_ppe" not in found and kind == "balance":  # an unlabelled total, after the depreciation
        after = [i + 1 for i, label in labels.items() if re.match("(less )?accumulated depreciation", label)]
        if after and after[0] < len(rows) and plain(rows[after[0]].label) in ("", "net", "total"):
            found["net_ppe"] = after[0]
    if "cost_of_revenue" not in found and "revenue" in found:  # a total of costs that leaves the gross profit
        for i in range(found["revenue"] + 1, found.get("operating_income", 0) - 1):
            figures = [rows[j].values[:1] for j in (found["revenue"], i, i + 1)]
            is_gross = found.get("gross_profit") == i + 1 or not plain(rows[i + 1].label)
            if is_gross and labels.get(i, "").startswith("total cost") and all(figures):
                revenue, cost, gross = (figure[0] or Decimal() for figure in figures)
                found |= {"cost_of_revenue": i, "gross_profit": i + 1} if revenue - abs(cost) == gross else {}
    if found.get("consolidated_net_income") == found.get("net_income"):
        found.pop("consolidated_net_income", None)
    debts = [found[metric] for metric in _DEBTS if metric in found and rows[found[metric]].values]
    if any(_BORROWED.search(label) for i, label in labels.items() if i not in debts):
        found.pop("noncurrent_debt", None)  # total debt is summed from it, and would leave that other row out
    for name, wanted in (("eps_{}", "per_share"), ("{}_shares", "shares")):
        for basis, chinese in (("basic", "基本"), ("diluted", "稀释")):
            matching = [i for i, row in enumerate(rows) if counted[i] == wanted and _is_total(row, basis, chinese)]
            if len({rows[i].values for i in matching}) == 1:  # share classes that differ have no one figure
                found[name.format(basis)] = matching[0]
    return found


def _within(metric: str, labels: dict[int, str]) -> dict[int, str]:
    """The rows among which to look: the same label means something else in another part of a statement."""

    def first(pattern: str, default: int) -> int:
        return next((i for i, label in labels.items() if re.fullmatch(pattern, label)), default)

    if metric in ("cash", "short_term_investments", "accounts_receivable", "inventory"):
        end = first("total current assets|流动资产合计", len(labels))
        start = first("total non ?current assets", -1)  # under IFRS these may come first
        return {i: label for i, label in labels.items() if (start if start < end else -1) < i < end}
    if metric == "dividends_paid":  # among the operating items, they are dividends received
        start = first(".*cash.* (operating activities|operations)", -1)
        return {i: label for i, label in labels.items() if i > start}
    return labels


def _is_total(row: Row, basis: str, chinese: str) -> bool:
    texts = [plain(text).replace("assuming dilution", "diluted") for text in (row.label, *reversed(row.headings))]
    says = next((text for text in texts if re.search("basic|diluted|基本|稀释", text)), "")
    part = "continu|dividend|adjusted|pro forma|before|effect|dilutive|non gaap|持续|终止|扣除"
    bare = re.fullmatch(r"(?:basic|diluted|and| )+", texts[0]) and len(texts) > 1
    return (basis in says or chinese in says) and not re.search(part, " ".join(texts[: 2 if bare else 1]))


def names(kind: str, rows: Sequence[Row], known: dict[str, int], taken: set[str]) -> list[tuple[str, int]]:
    """A name for each labelled row: standard where there is one, else from its label, and none twice."""
    slugs = [_slug(row.label) for row in rows]
    counts = Counter(slugs)
    taken |= _RESERVED | {metric for metrics in _labels().values() for metric in metrics}
    named = list(known.items())
    for i, (row, slug) in enumerate(zip(rows, slugs, strict=True)):
        if i in known.values() or not slug:
            continue
        heading = _slug(row.headings[-1], 5) if row.headings else ""
        if kind == "cash_flow" and len(slug) < 40 and not re.search("change|increase|decrease|cash|paid", slug):
            # Bare, these would pass for the balance or the expense of the same name.
            slug = "change_in_" * bool(re.match("changes?_in|increase|decrease", heading)) + slug
            slug = "cash_paid_for_" * heading.startswith("cash_paid") + slug
        options = [slug] if counts[slug] <= 1 else []
        options += [f"{heading}_{slug}"] if heading and kind != "cash_flow" else []
        name = next((name for name in [*options, f"{kind}_{slug}"] if name not in taken), f"{kind}_{slug}_{i + 1}")
        taken.add(name)
        named.append((name, i))
    return sorted(named, key=lambda pair: pair[1])


def _slug(label: str, limit: int = 12) -> str:
    """It keeps "(decrease)" and "(loss)", which tell the sign, and stops before the figures in a long label."""
    kept = re.sub(r"(?i)\(((?:in|de)crease|loss(?:es)?|gains?|income|expense|benefit|used(?: in)?)\)", r" \1 ", label)
    return "_".join(re.split(r"(?<=\D{12}) \d", plain(kept))[0].split()[:limit])
