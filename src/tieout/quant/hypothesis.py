"""Whether a backtest supports the claim that its rule beats holding, or beats cash."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Literal

from tieout.card import Subject
from tieout.evidence import Evidence, Fact
from tieout.language import say
from tieout.measures import Floats
from tieout.quant.backtest import Backtest
from tieout.quant.engine import Simulation
from tieout.quant.performance import add_performance
from tieout.quant.sheet import Sheet

Against = Literal["holding", "cash"]
Sweeps = dict[str, list[tuple[float, float]]]

LEVEL = 0.05
MIN_BARS = 20  # in sample, and out of it
FACTORS = (0.5, 0.75, 1, 1.25, 1.5)
MAX_PARAMETERS = 4


def is_supported(p_value: float, deflated_sharpe: float) -> bool:
    return p_value < LEVEL and deflated_sharpe > 1 - LEVEL


def passes(facts: Sequence[Fact]) -> bool:
    values = {fact.metric: fact.value for fact in facts}
    return is_supported(values.get("p_value", 1), values.get("deflated_sharpe", 0))


def verdict(name: str, facts: Sequence[Fact], against: Against) -> str:
    """In a sentence, from one rule's facts."""
    other = say(against, "买入持有" if against == "holding" else "现金")
    if not any(fact.metric == "p_value" for fact in facts):
        return say(f"Not tested: the period is too short to test {name}.", f"未检验：期间太短，无法检验{name}。")
    if passes(facts):
        english = f"Supported: the test finds an edge for {name} over {other}, out of sample and after costs."
        return say(english, f"支持：扣除成本后，样本外检验发现{name}相对{other}存在优势。")
    english = f"Not supported: the test finds no reliable edge for {name} over {other}."
    return say(english, f"不支持：检验未发现{name}相对{other}存在可靠的优势。")


def examine(backtest: Backtest, holdout: date, against: Against) -> Evidence:
    """The backtest's evidence, with the test of the bars from `holdout` on."""
    sheet, panel, base = backtest.sheet, backtest.panel, backtest.base.subject
    held = sheet.about(Subject(symbol=f"{base.symbol} held", names=(say(f"holding {base.name}", f"持有{base.name}"),)))
    held.add("total_return", backtest.held.equity[-1] - 1, say("the buy-and-hold return", "买入持有收益率"))
    add_performance(held, backtest.held.equity, backtest.held.returns)
    benchmark = backtest.held.returns * (against == "holding")
    split = panel.row(holdout) - 1 - panel.first
    if MIN_BARS <= split <= len(benchmark) - MIN_BARS:
        _add_tests(backtest, benchmark, holdout, split, against)
        _add_sensitivity(backtest, benchmark)
    else:
        english = f"{sheet.subject.name}: a test needs {MIN_BARS} bars before {holdout} and as many from then on."
        sheet.found.gaps.append(say(english, f"{sheet.subject.name}：检验需要 {holdout} 前后各 {MIN_BARS} 根K线。"))
    own = [fact for fact in sheet.found.facts if fact.entity == sheet.subject.symbol]
    sheet.found.notes.insert(0, verdict(sheet.subject.name, own, against))
    backtest.method.arguments["against"] = against
    return sheet.found


def _add_tests(backtest: Backtest, benchmark: Floats, holdout: date, split: int, against: Against) -> None:
    from tieout.quant import inference

    sheet, year, trials = backtest.sheet, backtest.panel.per_year, backtest.trial.count
    excess, (early, late) = backtest.net.returns - benchmark, sheet.split(holdout)
    other = say(against, "买入持有" if against == "holding" else "现金")
    formula = say(
        f"the mean of the net return less that of {other}, × {year}", f"净收益率减{other}收益率的均值 × {year}"
    )
    for own, values in ((sheet, excess), (early, excess[:split]), (late, excess[split:])):
        own.add("annual_excess_return", values.mean() * year, formula)
    result, lags = inference.judge(excess, split, trials), inference.lags(len(excess) - split)
    formula = say(
        f"the mean excess return ÷ its Newey–West error ({lags} lags)",
        f"平均超额收益 ÷ Newey–West 标准误（滞后 {lags} 阶）",
    )
    late.add("t_statistic", result.t_statistic, formula, "ratio")
    formula = say(
        f"one-sided, from the t-statistic, × {trials} for the trials", f"t 统计量的单侧 p 值 × 试验次数 {trials}"
    )
    late.add("p_value", result.p_value, formula, "probability")
    formula = say(
        f"95% circular block bootstrap of the annual excess return: {inference.RESAMPLES} draws, seed {inference.SEED}",
        f"年化超额收益的 95% 循环分块自助法区间：抽样 {inference.RESAMPLES} 次，种子 {inference.SEED}",
    )
    for metric, bound in zip(
        ("interval_low", "interval_high"), inference.bootstrap_interval(excess[split:]), strict=True
    ):
        late.add(metric, bound * year, formula)
    formula = say(
        f"the confidence that the excess return's Sharpe ratio is above zero, allowing for trials ({trials})",
        f"试验 {trials} 次后，超额收益的夏普比率大于零的置信度",
    )
    sheet.add("deflated_sharpe", result.deflated_sharpe, formula, "probability")
    formula = say(
        "Wald test, with Newey–West errors, of alpha = 0 and beta = 1 to holding",
        "相对买入持有 alpha = 0 且 beta = 1 的 Wald 检验（Newey–West）",
    )
    sheet.add("wald_p_value", inference.wald_test(backtest.net.returns, backtest.held.returns), formula, "probability")
    add_trials(sheet, trials)
    backtest.method.terms[say("Test", "检验")] = say(
        f"Supported only if the p-value out of sample ({late.period.label}) is under {LEVEL} and the deflated "
        f"Sharpe ratio, a probability, is over {1 - LEVEL}.",
        f"仅当样本外（{late.period.label}）p 值小于 {LEVEL} 且紧缩夏普比率（概率）大于 {1 - LEVEL} 时才算支持。",
    )


def add_trials(sheet: Sheet, trials: int) -> None:
    formula = say("each variant on each symbol or universe counts once", "每个变体在每只证券或每个股票池上各计一次")
    sheet.add("trials", trials, formula, "count")


def sweep(parameters: dict[float, str], measure: Callable[[float, float], float]) -> Sweeps:
    """The measure with one parameter at a time multiplied. None of these is a trial, since none can be chosen."""
    return {parameters[each]: [(n, measure(each, n)) for n in FACTORS] for each in list(parameters)[:MAX_PARAMETERS]}


def _add_sensitivity(backtest: Backtest, benchmark: Floats) -> None:
    strategy, panel = backtest.strategy, backtest.panel

    def lead(simulation: Simulation) -> float:
        return float((simulation.returns - benchmark).mean()) * panel.per_year

    sweeps = sweep(strategy.parameters(), lambda parameter, n: lead(strategy.scaled(parameter, n).run(panel)))
    costs = [(n, lead(Simulation(panel, backtest.orders, n * strategy.cost_bps / 10_000))) for n in FACTORS]
    backtest.method.swept, backtest.method.sweeps = "annual_excess_return", sweeps | {say("costs", "成本"): costs}
    values = [value for line in backtest.method.sweeps.values() for _, value in line]
    formula = say(
        f"the annual excess return with each parameter, and costs, at {FACTORS[0]} to {FACTORS[-1]} times its value",
        f"各参数及成本分别取原值的 {FACTORS[0]} 至 {FACTORS[-1]} 倍时的年化超额收益",
    )
    backtest.sheet.add("sensitivity_low", min(values), formula)
    backtest.sheet.add("sensitivity_high", max(values), formula)
