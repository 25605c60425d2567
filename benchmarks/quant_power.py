"""How often the hypothesis test is fooled by luck, and how often it finds an edge that is there.

    python benchmarks/quant_power.py [WALKS]

Each walk has five years in sample and ten out of it. Three variants go through the engine and the test, and a walk
counts if any of them is supported. There are no costs, which would make luck's task harder.
"""

import sys

import numpy as np
import pandas as pd

from tieout.quant import Panel, Strategy
from tieout.quant.hypothesis import LEVEL, is_supported
from tieout.quant.inference import judge
from tieout.quant.strategy import holding

YEAR, DAILY = 252, 0.01
SPLIT, BARS = 5 * YEAR, 15 * YEAR
DAYS = pd.bdate_range("2000-01-03", periods=BARS + 1)
RULES = ("sma(50) > sma(200)", "momentum(1) > 0", "rsi(14) < 50")


def prices(random: np.random.Generator, sharpe: float) -> Panel:
    """With an edge, each day's sign shifts the mean two days on: the first return that a next-close fill can earn."""
    returns = random.standard_t(5, BARS) * DAILY * 0.6**0.5  # fat tails, with a deviation of DAILY
    for day in range(2, BARS if sharpe else 0):
        returns[day] += np.sign(returns[day - 2]) * sharpe / YEAR**0.5 * DAILY
    return Panel.of(pd.DataFrame({"X": 100 * np.append(1, np.cumprod(1 + returns))}, DAYS))


def rates(walks: int, sharpe: float, against: str, seed: int) -> tuple[float, float, float]:
    """The share of walks supported, the share that the p-value alone would pass, and the mean planted Sharpe ratio."""
    random, results = np.random.default_rng(seed), []
    variants = [Strategy(rule, f"not ({rule})" * (against == "cash"), cost_bps=0) for rule in RULES]
    for _ in range(walks):
        panel = prices(random, sharpe)
        benchmark = holding(panel).returns * (against == "holding")
        excesses = [variant.run(panel).returns - benchmark for variant in variants]
        verdicts = [judge(excess, SPLIT, len(variants)) for excess in excesses]
        supported = any(is_supported(verdict.p_value, verdict.deflated_sharpe) for verdict in verdicts)
        significant = any(verdict.p_value < LEVEL for verdict in verdicts)
        results.append((supported, significant, excesses[1].mean() / excesses[1].std() * YEAR**0.5))
    return tuple(np.mean(results, axis=0))


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    false = [rates(count, 0, against, seed) for seed, against in enumerate(("holding", "cash"))]
    for against, (supported, significant, _) in zip(("holding", "cash"), false, strict=True):
        print(f"{count} random walks, against {against}: {supported:.1%} supported; {significant:.1%} by p-value alone")
    found, _, planted = rates(count, 1.5, "cash", 2)
    print(f"{count} walks with a planted Sharpe ratio of {planted:.2f}: {found:.1%} supported")
    sys.exit(not (max(max(each[:2]) for each in false) <= 0.07 and found >= 0.9))
