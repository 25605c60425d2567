"""The measures and the engine against published values.

    python benchmarks/quant_reference.py DATA

DATA/reference holds PerformanceAnalytics' managers.csv and edhec.csv, backtesting.py's GOOG.csv with its trades in
backtesting_py_sma_trades_no_costs.csv, and the published values in expected.json.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd

from tieout import Desk, measures
from tieout.quant.inference import deflated_sharpe

TOLERANCE = 1.1e-4
# Each takes monthly returns, the S&P 500's and the bill's.
MEASURES = {
    "annualized_return_geometric": lambda r, *_: measures.annual_return(r, 12),
    "annualized_std": lambda r, *_: measures.volatility(r, 12),
    "sharpe_geometric_return_over_std_rf0": lambda r, *_: measures.sharpe(r, 12, geometric=True),
    "max_drawdown": lambda r, *_: -measures.max_drawdown(measures.growth(r))[0],
    "sortino_monthly_mar0": lambda r, *_: measures.sortino(r, 1),
    "calmar": lambda r, *_: measures.calmar(r, 12),
    "cumulative_return": lambda r, *_: measures.cumulative_return(r),
    "beta_vs_SP500_excess_over_US3m": measures.beta,
    "alpha_monthly": lambda r, index, bill: measures.alpha(r, index, 1, bill),
    "tracking_error_vs_SP500": lambda r, index, _: measures.tracking_error(r, index, 12),
    "information_ratio_vs_SP500": lambda r, index, _: measures.information_ratio(r, index, 12),
    "historical_var95": lambda r, *_: measures.value_at_risk(r),
    "historical_es95": lambda r, *_: measures.expected_shortfall(r),
}


def performance_analytics(folder: Path, expected: dict) -> bool:
    errors = {}
    for file in ("managers.csv", "edhec.csv"):
        table = pd.read_csv(folder / file, index_col=0)
        for measure, values in next(part for name, part in expected.items() if name.startswith(file)).items():
            for column, value in values.items():
                rows = table[table[column].notna()].reindex(columns=table.columns.union(["SP500 TR", "US 3m TR"]))
                found = MEASURES[measure](*(rows[name].to_numpy() for name in (column, "SP500 TR", "US 3m TR")))
                errors[measure, column] = abs(found - value)
    wrong = [key for key, error in errors.items() if not error <= TOLERANCE]
    print(f"PerformanceAnalytics: {len(errors) - len(wrong)} of {len(errors)} agree", *wrong, end="; ")
    print(f"largest difference {max(errors.values()):.6f}")
    return not wrong


def deflation(expected: dict) -> bool:
    cases = next(part for name, part in expected.items() if name.startswith("deflated_sharpe"))
    given, errors = cases["inputs"], []
    year = given["periods_per_year"]
    for name, trials, *shape in (("N=100", 100), ("N=46", 46), ("N=88,skew0,kurt3", 88, 0, 3)):
        skew, kurtosis = shape or (given["skew"], given["kurtosis"])
        variance = given["annual_var_of_trial_sr"] / year
        found = deflated_sharpe(given["annual_sr"] / year**0.5, given["T"], skew, kurtosis, trials, variance)
        print(f"Deflated Sharpe ratio, {name}: {found:.4f}; published {cases[name]['dsr']}")
        errors.append(abs(found - cases[name]["dsr"]))
    return max(errors) <= TOLERANCE


def trades(folder: Path) -> bool:
    published = pd.read_csv(folder / "backtesting_py_sma_trades_no_costs.csv")
    desk = Desk(data=folder / "GOOG.csv", offline=True)
    found = desk.tool("backtest", symbol="GOOG", rule="sma(10) > sma(20)", short_rule="sma(10) < sma(20)", cost_bps=0)
    ours = pd.DataFrame(next(fact.rows for fact in found.facts if fact.metric == "trades"))
    # backtesting.py waits for a crossover, and leaves out the trade that is still open.
    ours = ours[(ours.entry >= published.EntryTime[0]) & (ours.exit != "")]
    same = sum(
        (a.entry, a.exit, a.side == "long") == (b.EntryTime, b.ExitTime, b.Size > 0)
        and np.allclose([float(a.entry_price), float(a.exit_price)], [b.EntryPrice, b.ExitPrice], 0, 1e-9)
        for a, b in zip(ours.itertuples(), published.itertuples(), strict=False)
    )
    print(f"GOOG: {len(ours)} trades; {same} of the published {len(published)} agree in side, dates and prices")
    return same == len(ours) == len(published)


if __name__ == "__main__":
    reference = Path(sys.argv[1]) / "reference"
    values = json.loads((reference / "expected.json").read_text("utf-8"))
    sys.exit(not all([performance_analytics(reference, values), deflation(values), trades(reference)]))
