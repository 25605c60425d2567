"""A strategy's results as facts: net beside gross, and beside holding."""

from dataclasses import asdict
from datetime import date

import numpy as np

from tieout.card import Subject
from tieout.errors import DataError
from tieout.evidence import Method
from tieout.language import say
from tieout.quant.engine import Simulation, Trade
from tieout.quant.listing import without_words
from tieout.quant.panel import Panel
from tieout.quant.performance import add_contributions, add_performance
from tieout.quant.rules import uses_level
from tieout.quant.sheet import Sheet, price_levels, survivorship
from tieout.quant.strategy import Strategy, holding
from tieout.quant.trials import Trial

MAX_LISTED = 500  # trades


class Backtest:
    """`sheet.found` is its evidence."""

    def __init__(self, strategy: Strategy, panel: Panel, start: date | None, end: date | None, trial: Trial) -> None:
        self.strategy, self.panel, self.trial = strategy, panel, trial
        signals = strategy.signals(panel)
        ready = np.flatnonzero(~np.isnan(signals[panel.first :]).all(axis=1))
        if not ready.size:
            english = "The rule can never be evaluated: the data has fewer bars than its indicators need."
            raise DataError(say(english, "规则始终无法计算：数据的K线数少于指标所需。"))
        self.orders = strategy.orders(panel, signals)
        self.net = Simulation(panel, self.orders, strategy.cost_bps / 10_000)
        self.gross, self.held = Simulation(panel, self.orders), holding(panel, tuple(map(abs, strategy.weights)))
        self.base = Sheet.of(panel, start, end, is_simulated=True)
        self.sheet = self.base.about(_named(self.base.subject, trial.letter))
        self._add_facts()
        self._add_notes(int(ready[0]))
        self.method = self._method(start, end)
        self.sheet.found.methods.append(self.method)

    def _add_facts(self) -> None:
        sheet, net, cost = self.sheet, self.net, self.strategy.cost_bps
        growth = say("final value ÷ starting value − 1, ", "期末价值 ÷ 期初价值 − 1，")
        after = say(f"after costs of {cost:g} bp a side", f"已扣除单边 {cost:g} 个基点的成本")
        held = say("buying at the first close and holding, with no costs", "按期初收盘价买入并持有，不计成本")
        for own, metric, simulation, how in (
            (sheet, "total_return", net, after),
            (sheet, "gross_return", self.gross, say("before costs", "未扣除成本")),
            (self.base, "benchmark_return", self.held, held),
        ):
            own.add(metric, simulation.equity[-1] - 1, growth + how)
            own.plot(metric, simulation.equity)
        add_performance(sheet, net.equity, net.returns)
        formula = say("purchases and sales a year ÷ the portfolio's value", "每年买入与卖出金额之和 ÷ 组合价值")
        sheet.add("turnover", net.turnover * self.panel.per_year / len(net.returns), formula, "x")
        trades = net.trades()
        formula = say(
            f"stays on one side of one symbol; up to {MAX_LISTED} are listed, at adjusted prices",
            f"在一只证券上单向持仓的次数；按复权价列出，最多 {MAX_LISTED} 笔",
        )
        sheet.add("trades", len(trades), formula, "count", tuple(map(_row, trades[:MAX_LISTED])))
        formula = say("the share of closes with a position", "有持仓的收盘时点占比")
        sheet.add("time_in_market", net.positions[1:].any(axis=1).mean(), formula)
        if len(self.panel.symbols) > 1:
            add_contributions(sheet, self.gross)

    def _add_notes(self, warm_up: int) -> None:
        panel, notes, name = self.panel, self.sheet.found.notes, self.sheet.subject.name
        if warm_up:
            day = panel.day(panel.first + warm_up)
            english = (
                f"{name}: the rule lacked enough history until {day}, and held cash while the benchmark was invested."
            )
            notes.append(say(english, f"{name}：{day} 之前历史数据不足，规则持有现金，而基准已投资。"))
        if not self.net.equity[-1]:
            day = panel.day(panel.first + int(self.net.equity.argmin()))
            notes.append(say(f"{name}: all the capital was lost by {day}.", f"{name}：至 {day} 本金已全部亏损。"))
        if not self.net.turnover:
            notes.append(say(f"{name}: the rule never took a position.", f"{name}：规则从未建仓。"))
        if len(panel.symbols) > 1:
            notes.append(survivorship())
        if self.strategy.code or any(
            uses_level(text) for text in (self.strategy.rule, self.strategy.short_rule) if text
        ):
            notes.append(price_levels())
        cost = self.strategy.cost_bps
        notes.append(
            say(
                f"Costs are {cost:g} bp a side, and any position is sold at the last close. A signal at one close is "
                "filled at the next bar's open, or its close where there is no open. Cash earns nothing, the "
                "risk-free rate is zero, and shorting is free.",
                f"成本为单边 {cost:g} 个基点，期末持仓按最后收盘价卖出。收盘时的信号在下一根K线的开盘价成交"
                "（无开盘价时按其收盘价）。现金无收益，无风险利率为零，融券无费用。",
            )
        )

    def _method(self, start: date | None, end: date | None) -> Method:
        strategy, symbols = self.strategy, self.panel.symbols
        terms = {
            say("Long while", "做多条件"): strategy.rule,
            say("Short while", "做空条件"): strategy.short_rule,
            say("Symbols", "证券"): ", ".join(symbols) if len(symbols) > 1 else "",
            say("Weights", "权重"): ", ".join(f"{weight:g}" for weight in strategy.weights),
            say("Trades", "调仓"): schedule(strategy.rebalance),
        }
        code = strategy.code
        if code and self.trial.by_model:
            code = without_words(code)
            terms[say("Code", "代码")] = say(
                "Written by the model. Its comments, names and free text are left out; `tieout show` has the original.",
                "由模型编写。其注释、命名和自由文本已略去；原文见 `tieout show`。",
            )
        listed = {"symbol": ",".join(symbols), "weights": ",".join(map(str, strategy.weights))}
        return Method(
            entity=self.sheet.subject.symbol,
            terms={name: text for name, text in terms.items() if text},
            code=code,
            arguments=asdict(strategy) | listed | {"start": start and str(start), "end": end and str(end)},
        )


def schedule(rebalance: str) -> str:
    chinese = {"daily": "每日", "weekly": "每周", "monthly": "每月", "quarterly": "每季度", "yearly": "每年"}
    return say(rebalance, chinese[rebalance]) if rebalance in chinese else say("when a signal changes", "信号变化时")


def _named(subject: Subject, letter: str) -> Subject:
    """In a run a rule is an entity of its own, so that its return cannot be cited as the security's."""
    if not letter:
        return subject
    names = (
        say(f"Rule {letter} on {subject.name}", f"{subject.name}策略{letter}"),
        say(f"Rule {letter}", f"策略{letter}"),
    )
    return Subject(symbol=f"{subject.symbol} rule {letter}", names=names)


def _row(trade: Trade) -> dict[str, str]:
    return {
        "symbol": trade.symbol,
        "side": "long" if trade.side > 0 else "short",
        "entry": str(trade.entry),
        "entry_price": f"{trade.entry_price:.8g}",
        "exit": str(trade.exit or ""),
        "exit_price": f"{trade.exit_price:.8g}",
    }
