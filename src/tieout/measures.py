"""Measures of return and risk.

Each takes simple returns, one a bar, with no NaN: NaN in gives NaN out, and so does a ratio whose divisor is zero.
`per_year` is the number of bars in a year; 1 leaves a measure per bar. `risk_free` is a return per bar.
"""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
ROUNDING = 1e-12  # a spread this small is floating-point noise around a constant


def ratio(top: float, bottom: float) -> float:
    return float(top / bottom) if abs(bottom) > ROUNDING else math.nan


def growth(returns: Floats) -> Floats:
    """The value of 1 invested, starting with that 1."""
    return np.append(1.0, np.cumprod(1 + returns))


def cumulative_return(returns: Floats) -> float:
    """Compounded over all the bars."""
    return float(np.prod(1 + returns) - 1)


def annual_return(returns: Floats, per_year: int) -> float:
    """Geometric: the constant yearly rate that compounds to the same result."""
    with np.errstate(over="ignore", invalid="ignore"):
        return float(np.prod(1 + returns) ** (per_year / len(returns)) - 1)


def volatility(returns: Floats, per_year: int) -> float:
    """The sample standard deviation × √per_year."""
    return float(np.std(returns, ddof=1) * np.sqrt(per_year)) if len(returns) > 1 else math.nan


def max_drawdown(levels: Floats) -> tuple[float, int, int]:
    """Of levels, not returns: the deepest fall from a peak (at most zero), and the positions of peak and trough."""
    falls = levels / np.maximum.accumulate(levels) - 1
    trough = int(falls.argmin())
    return float(falls[trough]), int(levels[: trough + 1].argmax()), trough


def sharpe(returns: Floats, per_year: int, risk_free: Floats | float = 0, geometric: bool = False) -> float:
    """The mean excess return × per_year ÷ its volatility. PerformanceAnalytics' is the `geometric` one."""
    excess = returns - risk_free
    reward = annual_return(excess, per_year) if geometric else float(excess.mean()) * per_year
    return ratio(reward, volatility(excess, per_year))


def sortino(returns: Floats, per_year: int, target: float = 0) -> float:
    """The mean return over the target ÷ the root mean square shortfall of all bars, × √per_year."""
    excess = returns - target
    return ratio(excess.mean(), np.sqrt(np.mean(np.minimum(excess, 0) ** 2))) * math.sqrt(per_year)


def calmar(returns: Floats, per_year: int) -> float:
    """The annual return ÷ the size of the maximum drawdown, both over all the bars."""
    return ratio(annual_return(returns, per_year), -max_drawdown(growth(returns))[0])


def value_at_risk(returns: Floats, level: float = 0.95) -> float:
    """Historical, for one bar: the 1 − level quantile, interpolated. A loss is negative."""
    return float(np.quantile(returns, 1 - level))


def expected_shortfall(returns: Floats, level: float = 0.95) -> float:
    """Historical, for one bar: the mean of the returns below the value at risk, or that value if none is."""
    limit = value_at_risk(returns, level)
    tail = returns[returns < limit]
    return float(tail.mean()) if tail.size else limit


def covariance(one: Floats, other: Floats) -> float:
    """The sample covariance, per bar."""
    return ratio((one - one.mean()) @ (other - other.mean()), len(one) - 1)


def correlation(returns: Floats, benchmark: Floats) -> float:
    """Pearson's."""
    return ratio(ratio(covariance(returns, benchmark), volatility(returns, 1)), volatility(benchmark, 1))


def beta(returns: Floats, benchmark: Floats, risk_free: Floats | float = 0) -> float:
    """The least-squares slope of excess returns on the benchmark's."""
    spread = volatility(benchmark - risk_free, 1)
    return ratio(ratio(covariance(returns - risk_free, benchmark - risk_free), spread), spread)


def alpha(returns: Floats, benchmark: Floats, per_year: int, risk_free: Floats | float = 0) -> float:
    """Jensen's: the intercept of the same line × per_year."""
    slope = beta(returns, benchmark, risk_free)
    return float(np.mean(returns - risk_free) - slope * np.mean(benchmark - risk_free)) * per_year


def tracking_error(returns: Floats, benchmark: Floats, per_year: int) -> float:
    """The volatility of the difference in returns."""
    return volatility(returns - benchmark, per_year)


def information_ratio(returns: Floats, benchmark: Floats, per_year: int) -> float:
    """The difference in annual returns ÷ the tracking error."""
    lead = annual_return(returns, per_year) - annual_return(benchmark, per_year)
    return ratio(lead, tracking_error(returns, benchmark, per_year))


def return_contributions(parts: Floats) -> Floats:
    """`parts` has a column for each holding: its gain in each bar ÷ the portfolio's value before the bar.

    Each holding's gain ÷ the starting value. They add up to the cumulative return.
    """
    gains: Floats = growth(parts.sum(axis=1))[:-1] @ parts
    return gains


def risk_contributions(parts: Floats, per_year: int) -> Floats:
    """Euler's: each holding's beta to the portfolio × the portfolio's volatility. They add up to that volatility."""
    whole = parts.sum(axis=1)
    return np.array([beta(part, whole) * volatility(whole, per_year) for part in parts.T])
