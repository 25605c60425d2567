"""What tests and screens showed, in code's own sentences, citing facts by id."""

from collections.abc import Sequence

from tieout.card import Names
from tieout.evidence import Evidence, Fact, Method
from tieout.evidence.display import show, span_of
from tieout.evidence.metrics import Metrics
from tieout.language import listed, say
from tieout.quant.hypothesis import LEVEL, passes, verdict

COMPARED = ("total_return", "annual_return", "volatility", "sharpe", "max_drawdown")
Sheet = dict[str, Fact]  # by metric


class Findings:
    def __init__(self, evidence: Evidence, metrics: Metrics) -> None:
        self._evidence, self._metrics, self._names = evidence, metrics, Names(evidence.subjects)
        self.tests = [method for method in evidence.methods if "against" in method.arguments]
        self.screens = [method for method in evidence.methods if self._facts(method.entity, "rank_ic")]

    def verdict(self, method: Method) -> str:
        name = self._names.name(method.entity)
        if method in self.tests:
            return verdict(name, self._facts(method.entity), method.arguments["against"])
        own = self._sheet(method.entity)
        trials = max(fact.value for fact in self._evidence.facts if fact.metric == "trials")
        if "p_value" in own and own["p_value"].value * trials < LEVEL and own["net_spread"].value > 0:
            return say(
                f"Supported: the test finds an edge for {name}, after costs.",
                f"支持：扣除成本后，检验发现{name}存在优势。",
            )
        return say(
            f"Not supported: the test finds no reliable edge for {name}.", f"不支持：检验未发现{name}存在可靠的优势。"
        )

    def memo(self, is_headed: bool = False) -> str:
        """Each result under a heading, except that the first leads unless `is_headed`."""
        parts = []
        for n, method in enumerate([*self.tests, *self.screens]):
            parts += [f"## {_capital(self._names.name(method.entity))}"] * bool(n or is_headed)
            parts.append(self._test(method) if method in self.tests else self._screen(method))
        return "\n\n".join(parts)

    def _facts(self, entity: str, metric: str = "") -> list[Fact]:
        return [fact for fact in self._evidence.facts if fact.entity == entity and metric in ("", fact.metric)]

    def _sheet(self, entity: str, like: Fact | None = None) -> Sheet:
        """The entity's facts for the span of `like`, or else for its longest."""
        facts = self._facts(entity)
        like = like or max(facts, key=lambda fact: (fact.end - fact.start).days if fact.start and fact.end else 0)
        return {fact.metric: fact for fact in facts if (fact.start, fact.end) == (like.start, like.end)}

    def stated(self, sheet: Sheet, *metrics: str, lead: str = "") -> str:
        """ "In 2012, the a of X was [F1] and its b was [F2]." Measures that are undefined are passed over."""
        if not (facts := [sheet[metric] for metric in metrics if metric in sheet]):
            return ""
        name, span = self._names.name(facts[0].entity), span_of(facts[0])
        when = span.label if span else ""
        (label, ref), *more = pairs = [(self._metrics.label(fact.metric), fact.id) for fact in facts]
        clauses = [f"the {label} of {name} was [{ref}]", *(f"its {label} was [{ref}]" for label, ref in more)]
        english = f"{lead}{_during(when)}{listed(clauses)}."
        return say(
            _capital(english), f"{lead}{when and when + '，'}{name}的{'，'.join(f'{a}为[{b}]' for a, b in pairs)}。"
        )

    def _test(self, method: Method) -> str:
        own, base = self._sheet(method.entity), method.entity.rpartition(" rule ")[0]
        net, gross = own["total_return"], own["gross_return"]
        benchmark, held = self._sheet(base, net)["benchmark_return"], self._sheet(f"{base} held", net)
        name, other, span = self._names.name(method.entity), self._names.name(base), span_of(net)
        when = span.label if span else ""
        holding = self._names.name(f"{base} held")
        english, chinese = ("beat", "跑赢") if net.value > benchmark.value else ("trailed", "跑输")
        is_doubtful = english == "beat" and not passes(self._facts(method.entity))
        luck = say(", which may have been luck", "，但这可能出于运气") * is_doubtful
        english = f"{_capital(_during(when))}{name} {english} {holding}{luck}. "
        compared = say(english, f"{when}，{name}{chinese}{holding}{luck}。")
        result = compared * (show(net) != show(benchmark)) + say(
            f"The total return of {name} was [{net.id}] after costs and its gross return was [{gross.id}]. "
            f"The buy-and-hold return of {other} was [{benchmark.id}].",
            f"{name}扣除成本后的总回报为[{net.id}]，扣费前回报为[{gross.id}]；{other}的买入持有回报为[{benchmark.id}]。",
        )
        points = [self.stated(own, "trades", "turnover", "time_in_market")]
        for tested in self._facts(method.entity, "p_value")[-1:]:
            late = self._sheet(method.entity, tested)
            excess = self._facts(method.entity, "annual_excess_return")
            early = {f.metric: f for f in excess if f.end == tested.start}
            inside, outside = say("in sample, ", "样本内，"), say("out of sample, ", "样本外，")
            points[:0] = [
                self.stated(early, "annual_excess_return", lead=inside),
                self.stated(late, "annual_excess_return", "t_statistic", "p_value", lead=outside),
                self.stated(late, "interval_low", "interval_high", lead=outside),
                self.stated(own, "trials", "deflated_sharpe", "wald_p_value"),
                self.stated(own, "sensitivity_low", "sensitivity_high"),
            ]
        holdings = [self._sheet(symbol, net) for symbol in method.arguments["symbol"].split(",")]
        parts = [
            self.verdict(method) + say(" ", "") + result,
            self._table([own, held], COMPARED),
            "\n".join(f"- {point}" for point in points if point),
            self._table(holdings, ("return_contribution", "risk_contribution")) if len(holdings) > 1 else "",
        ]
        return "\n\n".join(filter(None, parts))

    def _screen(self, method: Method) -> str:
        own = self._sheet(method.entity)
        points = [
            self.stated(own, "quantile_spread", "net_spread", "turnover"),
            self.stated(own, "top_return", "bottom_return", "universe_return"),
            self.stated(own, "universe_size", "trials"),
        ]
        name = self._names.name(method.entity)
        members = [{f.metric: f} for f in self._evidence.facts if f.metric == "time_in_top" and name in f.formula]
        parts = [
            self.verdict(method) + say(" ", "") + self.stated(own, "rank_ic", "t_statistic", "p_value"),
            "\n".join(f"- {point}" for point in points),
            self._table(members, ("time_in_top",)),
        ]
        return "\n\n".join(parts)

    def _table(self, sheets: Sequence[Sheet], metrics: Sequence[str]) -> str:
        shown = [metric for metric in metrics if any(metric in sheet for sheet in sheets)]
        rows = [["", *(_capital(self._metrics.label(metric)) for metric in shown)], ["---"] * (len(shown) + 1)]
        for sheet in (sheet for sheet in sheets if sheet.keys() & shown):
            name = _capital(self._names.name(next(iter(sheet.values())).entity))
            rows.append([name, *(f"[{sheet[metric].id}]" if metric in sheet else "–" for metric in shown)])
        return "\n".join("| " + " | ".join(row) + " |" for row in rows)


def _during(when: str) -> str:
    word = "from" if " to " in when else "on" if when.count("-") == 2 else "in"
    return when and f"{word} {when}, "


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
