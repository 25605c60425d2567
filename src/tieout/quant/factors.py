"""Whether a factor's ranking of a universe foretold the returns that followed."""

import ast
from dataclasses import dataclass, replace
from datetime import date

import numpy as np
import pandas as pd

from tieout.card import Subject
from tieout.errors import DataError
from tieout.evidence import Evidence, Method
from tieout.language import say
from tieout.measures import Floats
from tieout.quant import rules
from tieout.quant.backtest import schedule
from tieout.quant.engine import Orders, Simulation
from tieout.quant.hypothesis import LEVEL, add_trials, sweep
from tieout.quant.panel import Frequency, Panel
from tieout.quant.sheet import Sheet, price_levels, survivorship
from tieout.quant.strategy import COST_BPS, check_cost
from tieout.quant.trials import Trial

MIN_SYMBOLS = 3
FEW_SYMBOLS = 30
MIN_RANKINGS = 6
MAX_QUANTILES = 10
MAX_LISTED = 10  # symbols that get a fact of their own


@dataclass(frozen=True)
class Factor:
    """A number in the rule language. The claim is that a higher value comes before a higher return."""

    expression: str
    rebalance: Frequency = "monthly"
    quantiles: int = 5
    cost_bps: float = COST_BPS

    def __post_init__(self) -> None:
        object.__setattr__(self, "expression", ast.unparse(rules.parse(self.expression, "number")))
        check_cost(self.cost_bps)
        if not 2 <= self.quantiles <= MAX_QUANTILES:
            raise DataError(
                say(f"quantiles must be from 2 to {MAX_QUANTILES}.", f"quantiles 须在 2 至 {MAX_QUANTILES} 之间。")
            )


class Ranking:
    """The factor at the close before each rebalancing, and the returns from that fill to the next."""

    def __init__(self, factor: Factor, panel: Panel) -> None:
        self.panel, self.quantiles = panel, min(factor.quantiles, max(2, len(panel.symbols) // 2))
        self.rows = np.flatnonzero(panel.turns(factor.rebalance)[panel.first + 1 :]) + panel.first + 1
        values = rules.evaluate(rules.parse(factor.expression, "number"), panel)[self.rows - 1]
        count = (~np.isnan(values)).sum(axis=1, keepdims=True)
        self.values = np.where(count >= MIN_SYMBOLS, values, np.nan)
        self.ranked = ~np.isnan(self.values)
        place = pd.DataFrame(self.values).rank(axis=1, method="first").to_numpy()
        size = np.maximum(count // self.quantiles, 1)
        self.top, self.bottom = place > count - size, place <= size

    def information_coefficients(self) -> Floats:
        """Spearman's correlation at each rebalancing that has one."""
        prices = np.vstack([self.panel.fills[self.rows], self.panel.marks[-1]])
        is_traded = self.ranked & ~self.panel.is_halted[self.rows]
        pair = (np.where(is_traded, each, np.nan) for each in (self.values, prices[1:] / prices[:-1]))
        ranks = (pd.DataFrame(each).rank(axis=1) for each in pair)
        one, other = (each.sub(each.mean(axis=1), axis=0).fillna(0).to_numpy() for each in ranks)
        scale = np.sqrt((one**2).sum(axis=1) * (other**2).sum(axis=1))
        coefficients: Floats = (one * other).sum(axis=1)[scale > 0] / scale[scale > 0]
        return coefficients

    def portfolio(self, members: np.ndarray) -> Simulation:
        """Equally weighted, before costs."""
        weights = members / np.maximum(members.sum(axis=1, keepdims=True), 1)
        return Simulation(self.panel, Orders(self.rows, weights, self.panel.fills[self.rows]))

    @property
    def years(self) -> float:
        """For which there was a ranking."""
        bars = np.diff(self.rows, append=len(self.panel.days))[self.ranked.any(axis=1)]
        return max(int(bars.sum()), 1) / self.panel.per_year

    def spread(self) -> float:
        """The mean return a year of the top quantile less that of the bottom one."""
        return float((self.portfolio(self.top).returns - self.portfolio(self.bottom).returns).sum()) / self.years


def screen(factor: Factor, panel: Panel, start: date | None, end: date | None, trial: Trial) -> Evidence:
    from tieout.quant import inference

    ranking = Ranking(factor, panel)
    coefficients = ranking.information_coefficients()
    if len(coefficients) < MIN_RANKINGS:
        raise DataError(
            say(
                f"A screen needs {MIN_RANKINGS} rebalancings at which the factor tells {MIN_SYMBOLS} or more symbols "
                f"apart, and there are {len(coefficients)}. Give more symbols, or a longer period.",
                f"因子筛选需要至少 {MIN_RANKINGS} 个调仓日，且因子能区分至少 {MIN_SYMBOLS} 只证券，现只有 "
                f"{len(coefficients)} 个。请增加证券或延长期间。",
            )
        )
    name = say(f"Factor {trial.letter}", f"因子{trial.letter}") if trial.letter else say("the factor", "该因子")
    subject = Subject(symbol=f"factor {trial.letter}".strip(), names=(name,))
    sheet = Sheet.of(panel, start, end, is_simulated=True).about(subject)
    count = len(coefficients)
    formula = say(
        f"the mean of {count} rank correlations of the factor with the return to the next rebalancing",
        f"因子与下期收益率的 {count} 个秩相关系数的均值",
    )
    sheet.add("rank_ic", coefficients.mean(), formula, "")
    statistic, p_value = inference.t_test(coefficients)
    formula = say("the mean rank IC ÷ its Newey–West error", "平均秩 IC ÷ Newey–West 标准误")
    sheet.add("t_statistic", statistic, formula, "ratio")
    formula = say(
        "one-sided, from the t-statistic, before allowing for trials", "t 统计量的单侧 p 值，未按试验次数调整"
    )
    sheet.add("p_value", p_value, formula, "probability")
    add_trials(sheet, trial.count)
    _add_portfolios(sheet, ranking, factor.cost_bps)
    sheet.found.methods.append(_method(subject, factor, ranking))
    sheet.found.notes.append(survivorship())
    if rules.uses_level(factor.expression, "number"):
        sheet.found.notes.append(price_levels())
    if len(panel.symbols) < FEW_SYMBOLS:
        english = "The universe is small, so single companies drive the result."
        sheet.found.notes.append(say(english, "股票池很小，结果主要由个别公司决定。"))
    return sheet.found


def _add_portfolios(sheet: Sheet, ranking: Ranking, cost_bps: float) -> None:
    top, bottom, everything = map(ranking.portfolio, (ranking.top, ranking.bottom, ranking.ranked))
    spread, turnover = ranking.spread(), (top.turnover + bottom.turnover) / ranking.years
    formula = say(
        f"the mean return a year of the top of {ranking.quantiles} quantiles less that of the bottom, before costs",
        f"{ranking.quantiles} 分位中最高组减最低组的年均收益，未扣除成本",
    )
    sheet.add("quantile_spread", spread, formula)
    formula = say(f"the quantile spread − turnover × {cost_bps:g} bp", f"分位收益差 − 换手率 × {cost_bps:g} 个基点")
    sheet.add("net_spread", spread - turnover * cost_bps / 10_000, formula)
    formula = say("purchases and sales a year in both quantiles ÷ the value of one", "两组每年买卖金额之和 ÷ 单组价值")
    sheet.add("turnover", turnover, formula, "x")
    formula = say("equally weighted at each rebalancing, before costs", "每个调仓日等权配置，未扣除成本")
    for metric, simulation in (("top_return", top), ("bottom_return", bottom), ("universe_return", everything)):
        sheet.add(metric, simulation.equity[-1] - 1, formula)
        sheet.plot(metric, simulation.equity)
    ranked = np.asarray(ranking.ranked.any(axis=0))
    sheet.add("universe_size", ranked.sum(), say("the symbols that were ever ranked", "曾参与排序的证券数"), "count")
    shares = ranking.top.sum(axis=0) / ranking.ranked.any(axis=1).sum()
    formula = say(
        f"the share of rankings by {sheet.subject.name} that put it there",
        f"按{sheet.subject.name}排序时入选最高组的比例",
    )
    for column in [column for column in np.argsort(-shares, kind="stable") if ranked[column]][:MAX_LISTED]:
        sheet.about(ranking.panel.bars[column].subject).add("time_in_top", shares[column], formula)


def _method(subject: Subject, factor: Factor, ranking: Ranking) -> Method:
    def spread(parameter: float, by: float) -> float:
        varied = replace(factor, expression=rules.scaled(factor.expression, parameter, by, "number"))
        return Ranking(varied, ranking.panel).spread()

    terms = {
        say("Factor", "因子"): factor.expression,
        say("Symbols", "证券"): ", ".join(ranking.panel.symbols),
        say("Trades", "调仓"): schedule(factor.rebalance),
        say("Quantiles", "分位数"): str(ranking.quantiles),
        say("Test", "检验"): say(
            f"Supported only if the p-value × the trials is under {LEVEL}, and the net spread is above zero.",
            f"仅当 p 值 × 试验次数小于 {LEVEL} 且净收益差大于零时才算支持。",
        ),
    }
    return Method(
        entity=subject.symbol,
        terms={name: text for name, text in terms.items() if text},
        swept="quantile_spread",
        sweeps=sweep(rules.parameters(factor.expression, "number"), spread),
    )
