"""A filing's statements as facts. A figure whose period, scale or currency is not certain is left out."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal

from tieout.evidence import Evidence, Fact
from tieout.knowledge import metrics
from tieout.knowledge.dates import Calendar, dates_in, shift
from tieout.knowledge.documents import ANNUAL, Document, Section
from tieout.knowledge.outline import Statement, find_statements
from tieout.knowledge.tables import Row
from tieout.knowledge.totals import mismatches
from tieout.language import HAN, say
from tieout.periods import DAY, Period

SCALES = {
    r"\bbillions?\b|[$€£] ?bn\b|十亿": 10**9,
    r"亿[美港]?元": 10**8,
    r"\bmillions?\b|[$€£] ?mm?\b|百万": 10**6,
    r"万[美港]?元": 10**4,
    r"\bthousands?\b|(?<![\d,])['’]?000['’]?s?\b|千[美港]?元": 10**3,
    r"单位:\s*(?:人民币)?元|人民币元": 1,
}
CURRENCIES = {
    "USD": r"\bus ?\$|\busd\b|\bu\.?s\.? dollars|美元",
    "HKD": r"hk ?\$|\bhkd\b|hong kong dollars|港[元币]",
    "CAD": r"\bc\$|\bcad\b|canadian",
    "AUD": r"\ba\$|\baud\b|australian",
    "TWD": r"nt\$|\btwd\b|taiwan dollars",
    "SGD": r"\bs\$|\bsgd\b|singapore dollars",
    "BRL": r"\br\$|\bbrl\b|\breais\b",
    "CNY": r"\brmb|\bcny\b|renminbi|人民币|(?<![美港欧日])元",
    "EUR": r"€|\beur(?:os?)?\b|欧元",
    "GBP": r"£|\bgbp\b|sterling",
    "JPY": r"\byen\b|\bjpy\b|日元",
    "CHF": r"\bchf\b|swiss francs",
    "INR": r"₹|\binr\b|rupees",
    "DKK": r"\bdkk\b",
    "SEK": r"\bsek\b",
    "MXN": r"\bmxn\b|mexican pesos",
}
_PAYMENTS = {"cost_of_revenue", "research_development", "selling_general_administrative", "interest_expense", "capex",
             "dividends_paid", "share_repurchases"}  # fmt: skip


def read_statements(document: Document, symbol: str, sections: Mapping[int, Section]) -> Evidence:
    evidence = Evidence()
    statements = find_statements(sections)
    calendar = _calendar(document, statements)
    ends = sorted({column.end for statement in statements for column in statement.columns if column.end})
    ends += [day for statement in statements for day in dates_in(" ".join(statement.header))]
    ends += [shift(end, 12) for end in ends if (end + DAY).day == 1]
    taken: set[str] = set()
    for statement in statements:
        where = f"{document.file} p. {sections[statement.sections[0]].page}"
        scale, currency = _scale(statement), _currency(statement, document)
        periods = _periods(statement, calendar, ends) if calendar else []
        if not (periods and scale and currency) or len(set(periods)) < len(periods):
            missing = (
                ("scale", "金额单位") if not scale else ("currency", "币种") if not currency else ("periods", "期间")
            )
            evidence.notes.append(
                say(
                    f"No figures were taken from the statement at {where}: its {missing[0]} could not be read.",
                    f"未采用 {where} 报表中的数字：无法确定其{missing[1]}。",
                )
            )
            continue
        doubts = {}
        for column, label in mismatches(statement):
            when = periods[column].label
            doubts[column] = say(
                f"The statement at {where} does not add up at “{label}” for {when}; check its figures on the page.",
                f"{where} 的报表在{when}的“{label}”处合计不符，请对照原页核实其数字。",
            )
            evidence.notes.append(doubts[column])
        for metric, row, values, unit in _figures(statement, scale, currency, taken):
            section = sections[row.section]
            for column, (period, value) in enumerate(zip(periods, values, strict=True)):
                if value is not None:
                    fact = Fact(
                        entity=symbol,
                        metric=metric,
                        value=float(value),
                        unit=unit,
                        start=None if statement.kind == "balance" else period.start,
                        end=period.end,
                        source=f"{document.file} p. {section.page}",
                        period=period,
                        published=document.public_by,
                        rows=({"form": document.form, "heading": _column_heading(statement)},),
                        page=section.page,
                        quote=row.quote,
                        data=evidence.freeze(section.page_text),
                        doubt=doubts.get(column, ""),
                    )
                    evidence.facts.append(fact)
    return evidence


def _figures(
    statement: Statement, scale: int, currency: str, taken: set[str]
) -> Iterator[tuple[str, Row, list[Decimal | None], str]]:
    share_scale = _share_scale(statement, scale)
    measures = metrics.measures(statement.kind, statement.rows)
    for metric, i in metrics.names(statement.kind, statement.rows, statement.standard, taken):
        row, measure = statement.rows[i], measures[i]
        if row.values and measure and (factor := {"money": scale, "per_share": 1, "shares": share_scale}[measure]):
            unit = {"money": currency, "per_share": f"{currency}/share", "shares": "shares"}[measure]
            sign = _sign(metric, row, statement)
            nil = Decimal() if metric in statement.standard and measure == "money" else None  # what a dash means
            yield metric, row, [nil if value is None else value * sign * factor + 0 for value in row.values], unit


def _sign(metric: str, row: Row, statement: Statement) -> int:
    """-1 where a statement prints a cost in brackets, or a loss without them."""
    total = sum(value or 0 for value in row.values)
    if metric in _PAYMENTS:
        return -1 if total < 0 else 1
    if metric == "income_tax" and "pretax_income" in statement.standard:
        # A tax can be a benefit, so only the arithmetic tells which way round it is printed.
        pretax = statement.rows[statement.standard["pretax_income"]].values
        after = [later.values for later in statement.rows[statement.standard[metric] + 1 :][:4] if later.values]

        def error(sign: int) -> float:
            nets = [float(a or 0) - sign * float(tax or 0) for a, tax in zip(pretax, row.values, strict=False)]
            misses = (sum(abs(a - float(b or 0)) for a, b in zip(nets, later, strict=False)) for later in after)
            return min(misses, default=0)

        return min((1, -1), key=error)
    only_loss = re.match(
        r"(?:net |operating )loss\b(?!.*(?:income|earnings))|loss (?:before|from operations)", metrics.plain(row.label)
    )
    return -1 if only_loss and metric in statement.standard and all((value or 0) >= 0 for value in row.values) else 1


def _column_heading(statement: Statement) -> str:
    """Down to the columns' periods. What follows them heads only the first rows."""
    lines = [line for line in statement.header if line.strip()]
    last = max(
        (n for n, line in enumerate(lines) if re.search(r"\d{4}|(?i:millions|thousands)", line)), default=len(lines)
    )
    return "\n".join(lines[: last + 1])


def _heading(statement: Statement) -> str:
    return unicodedata.normalize("NFKC", " ".join(statement.header)).lower()


def _scale(statement: Statement) -> int | None:
    """The first scale that the heading names: any later one is for shares."""
    heading = _heading(statement)
    heading = re.sub(r"(?<!and )\bshares (?:are )?in (?:thousands|millions)", "", heading)
    if found := [(match.start(), scale) for sign, scale in SCALES.items() if (match := re.search(sign, heading))]:
        return min(found)[1]
    text = " ".join(line for _, line in statement.lines).lower()
    if footer := re.search(r"(?:amounts|dollars|\(\W*)\s*in (thousands|millions)", text):
        return 10**3 if footer[1] == "thousands" else 10**6
    # Small companies print whole dollars and say nothing. Figures this long are not in millions.
    largest = max((abs(value) for row in statement.rows for value in row.values if value), default=Decimal())
    return (
        1
        if largest >= 10**6 and not re.search("thousand|million|lakh|crore", heading + text) and not HAN.search(heading)
        else None
    )


def _share_scale(statement: Statement, scale: int) -> int | None:
    """Headings are loose about whether shares are scaled too. Income over earnings per share settles it."""
    for basis in ("diluted", "basic"):
        wanted = ("net_income", f"eps_{basis}", f"{basis}_shares")
        if all(metric in statement.standard for metric in wanted):
            for income, eps, shares in zip(
                *(statement.rows[statement.standard[m]].values for m in wanted), strict=False
            ):
                if income and eps and shares:
                    implied = abs(income * scale / eps / shares)
                    return next((factor for factor in (1, 10**3, 10**4, 10**6) if 0.5 < implied / factor < 2), None)
    return None


def _currency(statement: Statement, document: Document) -> str | None:
    figures = " ".join(row.quote for row in statement.rows)
    symbols = " ".join(re.findall(r"[A-Z]{0,2}[$€£₹]|\bRMB", figures)).lower()
    for text in (_heading(statement), symbols):
        if named := [code for code, sign in CURRENCIES.items() if re.search(sign, text)]:
            return named[0] if len(named) == 1 else None
    dollars = re.search(r"\$|dollars", _heading(statement) + symbols) and not document.form.startswith("40-F")
    return "USD" if dollars or document.form.startswith("10-") else None


def _calendar(document: Document, statements: list[Statement]) -> Calendar | None:
    columns = [column for statement in statements for column in statement.columns]
    latest = document.period_end or max((column.end for column in columns if column.end), default=None)
    if latest is None:  # nothing gives a day, and fiscal years need not be calendar years
        return None
    if document.year and (document.quarter or document.form.removesuffix("/A") in ANNUAL):
        return Calendar(latest, document.year, document.quarter or 4)
    if any(HAN.search(statement.title) for statement in statements):  # in China the fiscal year is the calendar's
        return Calendar(date(latest.year, 12, 31), latest.year)
    years = [column.end for column in columns if column.end and column.months == 12]
    balances = sorted(column.end for s in statements if s.kind == "balance" for column in s.columns if column.end)
    if year_end := max(years, default=balances[0] if len(balances) > 1 else None):
        return Calendar(year_end, (year_end - 14 * DAY).year)
    return None


def _periods(statement: Statement, calendar: Calendar, ends: list[date]) -> list[Period]:
    """`ends` are the days that the filing's statements name, which are exact where a year has 52 or 53 weeks."""

    def snapped(day: date) -> date:
        return next((end for end in ends if abs((end - day).days) <= 10), day)

    periods = []
    is_balance, newest = statement.kind == "balance", max((c.year or 0 for c in statement.columns), default=0)
    for column in statement.columns:
        end = column.end or calendar.day
        if column.year:
            end = snapped(shift(end, 12 * (newest - column.year)))
        if column.back:  # a balance is compared with the last year's end, and a flow with a year before
            end = shift(end, 3 * calendar.place(end)[1] if is_balance else 12)
        quarter = calendar.place(end)[1]
        # In an interim report, a bare year may mean its end, and income may be the quarter's or the year's so far.
        unspanned = statement.kind == "income" and not column.months and not HAN.search(statement.title)
        if (is_balance and column.year and quarter < 4) or (unspanned and quarter in (2, 3)):
            return []
        months = (12 if quarter == 4 else 3) if is_balance else column.months or 3 * quarter
        periods.append(calendar.period(snapped(shift(end, months)) + DAY, end))
    return periods
