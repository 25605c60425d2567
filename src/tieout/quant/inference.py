"""Whether a result could be luck. Import this late: statsmodels and scipy take a second to load."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import stats
from statsmodels.regression.linear_model import OLS, RegressionResults

from tieout import measures
from tieout.measures import ROUNDING, Floats

RESAMPLES = 2_000
SEED = 0


def lags(count: int) -> int:
    """Newey and West's rule of thumb."""
    return int(4 * (count / 100) ** (2 / 9))


def _fit(values: Floats, *regressors: Floats) -> RegressionResults:
    design = np.column_stack([np.ones(len(values)), *regressors])
    options = {"maxlags": lags(len(values)), "use_correction": True}
    return OLS(values, design).fit(cov_type="HAC", cov_kwds=options, use_t=True)


def t_test(values: Floats) -> tuple[float, float]:
    """The Newey–West t-statistic of the mean, and the one-sided p-value for a mean above zero. A constant has none."""
    if not measures.volatility(values, 1) > ROUNDING:
        return math.nan, math.nan
    statistic = float(_fit(values).tvalues[0])
    return statistic, float(stats.t.sf(statistic, len(values) - 1))


def wald_test(returns: Floats, benchmark: Floats) -> float:
    """The p-value, with Newey–West errors, of alpha = 0 and beta = 1 together: that it is only the benchmark."""
    residuals = returns - measures.beta(returns, benchmark) * benchmark
    if not measures.volatility(residuals, 1) > ROUNDING:
        return math.nan
    return float(_fit(returns - benchmark, benchmark).wald_test(np.eye(2), scalar=True).pvalue)


def bootstrap_interval(values: Floats, level: float = 0.95, seed: int = SEED) -> tuple[float, float]:
    """For the mean, by the circular block bootstrap. Blocks of ∛n bars keep the autocorrelation."""
    size = math.ceil(len(values) ** (1 / 3))
    block_means = np.convolve(np.append(values, values[: size - 1]), np.ones(size) / size, "valid")
    drawn = np.random.default_rng(seed).choice(block_means, (RESAMPLES, math.ceil(len(values) / size)))
    low, high = np.quantile(drawn.mean(axis=1), [(1 - level) / 2, (1 + level) / 2])
    return float(low), float(high)


def expected_max_sharpe(trials: int, variance: float) -> float:
    """The best Sharpe ratio to expect from so many trials with no edge, whose ratios have this variance."""
    if trials < 2:
        return 0.0
    first, second = stats.norm.isf(1 / trials), stats.norm.isf(1 / (trials * math.e))
    return math.sqrt(variance) * float((1 - np.euler_gamma) * first + np.euler_gamma * second)


def deflated_sharpe(sharpe: float, count: int, skew: float, kurtosis: float, trials: int, variance: float) -> float:
    """Bailey and López de Prado's (2014) confidence that the true Sharpe ratio is above zero, after so many trials.

    `sharpe` and the `variance` of the trials' ratios are per bar, over `count` bars. A normal `kurtosis` is 3.
    """
    spread = math.sqrt(max(1 - skew * sharpe + (kurtosis - 1) / 4 * sharpe**2, 0) / (count - 1))
    return float(stats.norm.cdf(measures.ratio(sharpe - expected_max_sharpe(trials, variance), spread)))


@dataclass(frozen=True)
class Verdict:
    t_statistic: float  # out of sample
    p_value: float  # out of sample, × the number of trials (Bonferroni)
    deflated_sharpe: float  # over the whole period


def judge(excess: Floats, split: int, trials: int) -> Verdict:
    """`excess[split:]` is out of sample."""
    statistic, p_value = t_test(excess[split:])
    confidence = math.nan
    if not math.isnan(sharpe := measures.sharpe(excess, 1)):
        shape = float(stats.skew(excess)), float(stats.kurtosis(excess, fisher=False))
        # Three trials cannot show their own variance, so it is that of independent trials with no edge.
        confidence = deflated_sharpe(sharpe, len(excess), *shape, trials, 1 / len(excess))
    return Verdict(statistic, 1.0 if math.isnan(p_value) else min(1.0, p_value * trials), confidence)
