"""A portfolio of 500 symbols over 20 years, rebalanced monthly, against the bt library.

    python benchmarks/quant_speed.py

Both start from one DataFrame of closes, and hold each symbol whose yearly momentum is positive. Then the `backtest`
tool does the same from 500 CSV files, in a process of its own.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from time import process_time

import numpy as np
import pandas as pd

from tieout.quant import Panel, Strategy

SYMBOLS, BARS, LOOKBACK = 500, 20 * 252, 252
RULE = f"momentum({LOOKBACK}) > 0"


def ours(closes: pd.DataFrame) -> np.ndarray:
    return Strategy(RULE, rebalance="monthly", cost_bps=0).run(Panel.of(closes)).equity


def theirs(closes: pd.DataFrame) -> np.ndarray:
    import bt

    chosen = (closes / closes.shift(LOOKBACK) > 1).shift(fill_value=False)
    steps = [bt.algos.RunMonthly(), bt.algos.SelectWhere(chosen), bt.algos.WeighEqually(), bt.algos.Rebalance()]
    test = bt.Backtest(bt.Strategy("momentum", steps), closes, integer_positions=False, progress_bar=False)
    test.run()
    return test.strategy.prices.to_numpy()[1:] / 100


def timed(function, closes: pd.DataFrame) -> tuple[float, np.ndarray]:
    started = process_time()
    result = function(closes)
    return process_time() - started, result


def through_the_tool(closes: pd.DataFrame) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        for symbol, close in closes.items():
            close.rename("Close").to_csv(Path(folder, f"{symbol}.csv"), index_label="Date", float_format="%.6g")
        arguments = [f"symbol={','.join(closes)}", f"rule={RULE}", "rebalance=monthly", "--data", folder, "--offline"]
        command = [Path(sys.executable).with_name("tieout"), "tool", "backtest", *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


if __name__ == "__main__":
    returns = np.random.default_rng(0).normal(0.0003, 0.02, (BARS, SYMBOLS))
    names = [f"S{n:03}" for n in range(SYMBOLS)]
    table = pd.DataFrame(100 * np.cumprod(1 + returns, axis=0), pd.bdate_range("2000-01-03", periods=BARS), names)
    tool_seconds, tool_memory = through_the_tool(table)
    seconds, equity = timed(ours, table)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    import bt  # noqa: F401 - its import is not part of its time

    bt_seconds, bt_equity = timed(theirs, table)
    difference = np.abs(equity / bt_equity - 1).max()
    print(
        f"engine: {bt_seconds / seconds:.0f}× bt's speed ({seconds:.2f} s of CPU to {bt_seconds:.0f}), {memory:.0f} MB"
    )
    print(f"largest difference in equity: {difference:.1e}")
    print(
        f"tool, reading and freezing the files too: {tool_seconds / bt_seconds:.2f} of bt's time, {tool_memory:.0f} MB"
    )
    sys.exit(not (bt_seconds / seconds >= 10 and max(memory, tool_memory) < 1000 and difference < 1e-6))
