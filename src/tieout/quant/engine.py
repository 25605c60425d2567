"""What a portfolio is worth, given its orders. Between orders it keeps its shares, so its weights drift."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from tieout.measures import Floats
from tieout.quant.panel import Panel, Rows


@dataclass(frozen=True)
class Orders:
    """In each of `rows`, trade to these weights at these prices."""

    rows: Rows
    weights: Floats
    prices: Floats


@dataclass(frozen=True)
class Trade:
    """One stay on one side of one symbol. One that is still open has no exit, and is priced at the last close."""

    symbol: str
    side: int
    entry: date
    entry_price: float
    exit: date | None
    exit_price: float


def _executable(panel: Panel, orders: Orders) -> Orders:
    """A symbol with no bar keeps its shares and the capital in them. The order is placed again at its next bar."""
    if not panel.is_halted[orders.rows].any():
        return orders
    given = {row: n for n, row in enumerate(orders.rows.tolist())}
    target = held = np.zeros(len(panel.symbols))
    basis, waiting, made = panel.marks[panel.first], np.zeros(len(held), bool), []
    for row in range(orders.rows[0], len(panel.days)):
        halted = panel.is_halted[row]
        if row in given:
            target, prices, waiting = orders.weights[given[row]], orders.prices[given[row]], halted
        elif (waiting & ~halted).any():
            prices = panel.fills[row]
        else:
            continue
        drifted = held * prices / basis
        grown = 1 + (drifted - held).sum()
        stuck, free = np.where(halted, drifted / (grown if grown > 0 else np.inf), 0), np.where(halted, 0, target)
        room, size = max(1 - np.abs(stuck).sum(), 0), np.abs(free).sum()
        held, basis = stuck + free * (room / size if size > room else 1), prices
        waiting = waiting & halted & (target != stuck)
        made.append((row, held, prices))
    return Orders(*map(np.array, zip(*made, strict=True)))


class Simulation:
    """Starts with 1 in cash at the close of `panel.first`. Cash earns nothing, and shares are divisible.

    `cost` is a fraction of the value traded. It is taken from the portfolio before the new weights are set, and
    for selling what is held at the last close.
    """

    def __init__(self, panel: Panel, orders: Orders, cost: float = 0) -> None:
        self.panel, orders = panel, _executable(panel, orders)
        # An empty first order stands for the time before any other.
        rows = self._rows = np.append(panel.first, orders.rows)
        weights = self._weights = np.vstack([np.zeros(len(panel.symbols)), orders.weights])
        prices = self._prices = np.vstack([panel.marks[panel.first], orders.prices])
        drifted = weights[:-1] * prices[1:] / prices[:-1]
        grown = np.maximum(1 + (drifted - weights[:-1]).sum(axis=1), 0)
        self._traded = np.append(0, np.abs(weights[1:] - drifted / np.where(grown > 0, grown, 1)[:, None]).sum(axis=1))
        capital = np.cumprod(np.append(1, grown) * np.maximum(1 - cost * self._traded, 0))
        self._shares = weights * capital[:, None] / prices
        self._current = np.searchsorted(rows, np.arange(panel.first, len(panel.days)), side="right") - 1
        cash = capital * (1 - weights.sum(axis=1))
        equity = cash[self._current] + np.einsum("ij,ij->i", self._shares[self._current], panel.marks[panel.first :])
        closing = np.abs(self._shares[-1] * panel.marks[-1]).sum()
        self._closing = closing / equity[-1] if equity[-1] > 0 else 0
        equity[-1] -= cost * closing
        self._is_solvent = np.logical_and.accumulate(equity > 0)  # a short can lose everything, and that is the end
        self.equity: Floats = np.where(self._is_solvent, equity, 0)

    @cached_property
    def returns(self) -> Floats:
        """From each close to the next."""
        before = self.equity[:-1]
        grown: Floats = np.divide(self.equity[1:], before, out=np.ones_like(before), where=before > 0)
        return grown - 1

    @property
    def positions(self) -> Floats:
        """The weights last ordered, at each close."""
        return np.where(self._is_solvent[:, None], self._weights[self._current], 0)

    @property
    def _made(self) -> int:
        """The number of orders before any ruin."""
        return int(self._current[self._is_solvent][-1]) + 1

    @property
    def turnover(self) -> float:
        """All purchases and sales, each as a fraction of the portfolio's value then. One round trip is 2."""
        return float(self._traded[: self._made].sum() + self._closing * self._is_solvent[-1])

    def parts(self) -> Floats:
        """Each holding's gain before costs in each bar ÷ the portfolio's value before the bar."""
        shares, marks = self._shares[self._current], self.panel.marks[self.panel.first :]
        bought = np.diff(shares, axis=0) * self._prices[self._current[1:]]
        gains: Floats = np.diff(shares * marks, axis=0) - bought
        before = self.equity[:-1, None]
        return np.divide(gains, before, out=np.zeros_like(gains), where=before > 0)

    def trades(self) -> list[Trade]:
        panel, found = self.panel, []
        days = panel.days[self._rows].tolist()
        for column, symbol in enumerate(panel.symbols):
            sides, prices = np.sign(self._weights[: self._made, column]), self._prices[:, column].tolist()
            changes = (np.flatnonzero(np.diff(sides)) + 1).tolist()
            for start, end in zip(changes, [*changes[1:], None], strict=False):
                if sides[start]:
                    closing = (days[end], prices[end]) if end else (None, float(panel.marks[-1, column]))
                    found.append(Trade(symbol, int(sides[start]), days[start], prices[start], *closing))
        return sorted(found, key=lambda trade: trade.entry)
