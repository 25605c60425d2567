"""Where tieout keeps things, and what it takes from the environment."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
# A wheel carries the default desk inside the package; in a checkout it is the repository's root.
DEFAULT_DESK = _PACKAGE / "desk" if (_PACKAGE / "desk").is_dir() else _PACKAGE.parents[1]
SAMPLE_PRICES = DEFAULT_DESK / "examples" / "prices"

_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_environment = RLock()


def home() -> Path:
    """The folder that holds all state."""
    path = Path(os.environ.get("TIEOUT_HOME") or user_data_path("tieout", appauthor=False)).expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def redact(text: str) -> str:
    """Blank every secret that the environment holds. Providers echo keys in their errors."""
    for name, value in list(os.environ.items()):
        # A short or purely numeric value is a setting, such as MAX_TOKENS, and would match inside figures.
        if len(value) >= 8 and not value.isdigit() and _SECRET_NAME.search(name):
            text = text.replace(value, "[redacted]")
    return text


@contextmanager
def importing(**variables: str) -> Iterator[None]:
    """Variables that a library reads at import. They are put back, since the user's own code shares them."""
    variables["PYTHON_DOTENV_DISABLED"] = "1"
    with _environment:
        added = {name: value for name, value in variables.items() if name not in os.environ}
        os.environ.update(added)
        try:
            yield
        finally:
            for name in added:
                del os.environ[name]
