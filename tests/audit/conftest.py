import pytest

from tieout.audits import Auditor
from tieout.config import DeskConfig
from tieout.settings import DEFAULT_DESK

RESULTS = """\
# Results

Revenues

| | Year ended December 31, | | |
|---|---|---|---|
| (in millions, except per share) | 2023 | 2022 | 2021 |
| Hardware | $1,250.4 | $1,100.0 | $980.2 |
| Services | 410.6 | 455.0 | 300.8 |
| Total revenues | 1,661.0 | 1,555.0 | 1,281.0 |
| Cost of revenues: | | | |
| Hardware | 800.0 | 760.5 | 700.1 |
| Services | 120.0 | 118.0 | 90.3 |
| Total cost of revenues | 920.0 | 878.5 | 790.4 |
| Research and development | 210.3 | 190.0 | 95.4 |
| Net (loss) income | (41.3) | 22.4 | 60.0 |
| Diluted net (loss) income per share | (0.54) | 0.29 | 0.80 |
| Gross margin | 44.6% | 43.5% | 38.3% |

| Facility | Matures |
|---|---|
| $300.0 million term loan | 2027 |

The order backlog was $88.5 million at the end of 2023. We expect bookings of $2.0 billion in 2024.
"""


@pytest.fixture(scope="session")
def desk():
    return DeskConfig(DEFAULT_DESK)


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    path = tmp_path_factory.mktemp("evidence") / "results.md"
    path.write_text(RESULTS, "utf-8")
    return path


@pytest.fixture(scope="session")
def auditor(results, desk):
    return Auditor(results, desk=desk)
