"""The measures of a security or portfolio, as facts."""

from datetime import date

import numpy as np

from tieout import measures
from tieout.errors import DataError
from tieout.evidence import Evidence
from tieout.language import say
from tieout.measures import Floats
from tieout.quant.engine import Simulation
from tieout.quant.panel import Frequency, Panel
from tieout.quant.sheet import Sheet
from tieout.quant.strategy import holding

MIN_RETURNS = 3
MAX_HOLDINGS = 20  # that get facts of their own


def add_performance(sheet: Sheet, equity: Floats, returns: Floats, risk_free: float = 0) -> None:
    """`risk_free` is a yearly rate."""
    panel, count, year = sheet.panel, len(returns), sheet.panel.per_year
    fall, *rows = measures.max_drawdown(equity)
    peak, trough = (panel.day(sheet.rows[0] + row) for row in rows)
    formula = say(f"the trough ({trough}) ÷ the peak ({peak}) − 1", f"谷底（{trough}）÷ 峰值（{peak}）− 1")
    sheet.add("max_drawdown", fall, formula)
    if count >= 0.95 * year:  # a shorter period's return would be an extrapolation
        formula = say(f"growth over {count} bars, compounded to {year}", f"{count} 期的增长按复利折算为 {year} 期")
        sheet.add("annual_return", measures.annual_return(returns, year), formula)
        formula = say("annualised return ÷ the size of the maximum drawdown", "年化收益率 ÷ 最大回撤的绝对值")
        sheet.add("calmar", measures.calmar(returns, year), formula, "ratio")
    formula = say(
        f"the sample standard deviation of {count} returns × √{year}", f"{count} 个收益率的样本标准差 × √{year}"
    )
    sheet.add("volatility", measures.volatility(returns, year), formula)
    rate = _per_bar(risk_free, year)
    mean = say(f"mean return over a risk-free rate of {risk_free:.2%}", f"超出无风险利率 {risk_free:.2%} 的平均收益")
    formula = mean + say(" ÷ its standard deviation", " ÷ 其标准差") + f" × √{year}"
    sheet.add("sharpe", sharpe := measures.sharpe(returns, year, rate), formula, "ratio")
    if np.isnan(sharpe):
        english = f"{sheet.subject.name}: the returns do not vary, so there is no Sharpe ratio."
        sheet.found.notes.append(say(english, f"{sheet.subject.name}：收益率没有波动，因此没有夏普比率。"))
    formula = mean + say(" ÷ its downside deviation", " ÷ 其下行偏差") + f" × √{year}"
    sheet.add("sortino", measures.sortino(returns, year, rate), formula, "ratio")


def _per_bar(rate: float, per_year: int) -> float:
    if not -0.1 <= rate <= 0.5:
        raise DataError(say("risk_free is a yearly fraction, such as 0.03.", "risk_free 为年化小数，如 0.03。"))
    return float((1 + rate) ** (1 / per_year) - 1)


def _require(count: int, panel: Panel) -> None:
    if count < MIN_RETURNS:
        symbols = ", ".join(panel.symbols)
        raise DataError(say(f"{symbols}: the period has too few prices.", f"{symbols}：该期间的价格太少。"))


def _rate_note(risk_free: float) -> list[str]:
    return [] if risk_free else [say("The risk-free rate is taken as zero.", "无风险利率取零。")]


def risk_measures(panel: Panel, start: date | None, end: date | None, risk_free: float = 0) -> Evidence:
    held = holding(panel)
    returns, sheet = held.returns, Sheet.of(panel, start, end)
    _require(len(returns), panel)
    add_performance(sheet, held.equity, returns, risk_free)
    formula = say(f"the 5% quantile of {len(returns)} one-bar returns", f"{len(returns)} 个单期收益率的 5% 分位数")
    sheet.add("value_at_risk", measures.value_at_risk(returns), formula)
    formula = say("the mean of the returns below ", "低于以下分位数的收益率的均值：") + formula
    sheet.add("expected_shortfall", measures.expected_shortfall(returns), formula)
    # price_history states these two, and one figure needs one fact.
    sheet.found.facts = [fact for fact in sheet.found.facts if fact.metric not in ("volatility", "max_drawdown")]
    sheet.found.notes += _rate_note(risk_free)
    if not any(fact.metric == "annual_return" for fact in sheet.found.facts):
        sheet.found.notes.append(say("A return over less than a year is not annualised.", "不足一年的收益率不作年化。"))
    return sheet.found


def relative_measures(panel: Panel, start: date | None, end: date | None, risk_free: float = 0) -> Evidence:
    """Of the panel's first symbol against its second, on the days when both have a close."""
    closes, year = panel.given("close")[panel.first :], panel.per_year
    shared = np.flatnonzero(~np.isnan(closes).any(axis=1))
    _require(len(shared) - 1, panel)
    own, other = (closes[shared[1:]] / closes[shared[:-1]] - 1).T
    subject, benchmark = (bars.subject for bars in panel.bars)
    sheet = Sheet.of(panel, start, end).about(subject).between(panel.first + shared[0], panel.first + shared[-1])
    rate = _per_bar(risk_free, year)
    basis = say(
        f", against {benchmark.name}, over {len(own)} returns", f"（相对{benchmark.name}，{len(own)} 个收益率）"
    )
    formula = say("the least-squares slope of excess returns", "超额收益的最小二乘斜率")
    sheet.add("beta", measures.beta(own, other, rate), formula + basis, "ratio")
    formula = say(f"the least-squares intercept of excess returns × {year}", f"超额收益的最小二乘截距 × {year}")
    sheet.add("alpha", measures.alpha(own, other, year, rate), formula + basis)
    sheet.add("correlation", measures.correlation(own, other), say("Pearson's", "皮尔逊相关系数") + basis, "ratio")
    formula = say(f"the standard deviation of the difference in returns × √{year}", f"收益率之差的标准差 × √{year}")
    sheet.add("tracking_error", measures.tracking_error(own, other, year), formula + basis)
    formula = say("the difference in annualised returns ÷ the tracking error", "年化收益率之差 ÷ 跟踪误差")
    sheet.add("information_ratio", measures.information_ratio(own, other, year), formula + basis, "ratio")
    note = say(f"The benchmark of {subject.name} is {benchmark.name}.", f"{subject.name}的基准为{benchmark.name}。")
    sheet.found.notes += [note, *_rate_note(risk_free)]
    return sheet.found


def add_contributions(sheet: Sheet, gross: Simulation) -> None:
    parts, panel = gross.parts(), sheet.panel
    gains, risks = measures.return_contributions(parts), measures.risk_contributions(parts, panel.per_year)
    whole = sheet.subject.name
    for column in sorted(np.argsort(-np.abs(gains), kind="stable")[:MAX_HOLDINGS]):
        own = sheet.about(panel.bars[column].subject)
        formula = say(f"its gain before costs ÷ the starting value of {whole}", f"其扣费前盈亏 ÷ {whole}的期初价值")
        own.add("return_contribution", gains[column], formula)
        formula = say(f"its beta to {whole} × the volatility of the whole", f"其相对{whole}的贝塔 × 整体波动率")
        own.add("risk_contribution", risks[column], formula)
    if len(gains) > MAX_HOLDINGS:
        english = f"Contributions are given for the {MAX_HOLDINGS} holdings with the largest gains or losses."
        sheet.found.notes.append(say(english, f"仅列出盈亏最大的 {MAX_HOLDINGS} 项持仓的贡献。"))


def attribution(
    panel: Panel, start: date | None, end: date | None, weights: tuple[float, ...], rebalance: Frequency | None
) -> Evidence:
    held = holding(panel, weights, rebalance)
    _require(len(held.returns), panel)
    sheet = Sheet.of(panel, start, end, is_simulated=True)
    shares = ", ".join(f"{weight:g}" for weight in weights) or say("equal", "等权")
    formula = say(
        f"weights {shares}, bought at the first close, rebalanced {rebalance or 'never'}, with no costs",
        f"权重 {shares}，按期初收盘价买入，再平衡：{rebalance or '无'}，不计成本",
    )
    sheet.add("total_return", held.equity[-1] - 1, formula)
    add_performance(sheet, held.equity, held.returns)
    add_contributions(sheet, held)
    sheet.plot("total_return", held.equity)
    sheet.found.notes += _rate_note(0)
    return sheet.found
