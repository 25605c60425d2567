import numpy as np
import pandas as pd
import pytest

from tieout import Desk
from tieout.settings import SAMPLE_PRICES


@pytest.fixture(scope="session")
def walk():
    """Seeded random prices, a column for each letter."""

    def make(bars=300, symbols="AB", seed=0, drift=0.0):
        returns = np.random.default_rng(seed).normal(drift, 0.02, (bars, len(symbols)))
        days = pd.bdate_range("2015-01-01", periods=bars)
        return pd.DataFrame(100 * np.cumprod(1 + returns, axis=0), days, list(symbols))

    return make


@pytest.fixture(scope="session")
def desk(home):
    return Desk(model="none", data=SAMPLE_PRICES, offline=True)


@pytest.fixture(scope="session")
def desk_of(home):
    """A desk with these closes, dates by symbols."""

    def make(closes):
        data = [
            (name, close.dropna().rename("Close").rename_axis("Date").reset_index()) for name, close in closes.items()
        ]
        return Desk(model="none", data=data, offline=True)

    return make
