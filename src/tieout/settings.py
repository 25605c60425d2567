"""Where tieout keeps things, and what it takes from the environment."""

import gc
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock

from dotenv import dotenv_values
from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
# A wheel carries the default desk inside the package; in a checkout it is the repository's root.
DEFAULT_DESK = _PACKAGE / "desk" if (_PACKAGE / "desk").is_dir() else _PACKAGE.parents[1]
SAMPLE_PRICES = DEFAULT_DESK / "examples" / "prices"

_SECRET_NAME = re.compile(r"(?:^|_)(?:(?:API)?KEY|TOKEN|SECRET|PASSWORD|CREDENTIALS?)(?:_|$)", re.IGNORECASE)
_URL_PASSWORD = re.compile(r"(://[^\s/:@\"]{0,100}:)[^\s/@\"]{1,200}@")
_from_files: set[str] = set()  # the variables that a .env file set
secrets: set[str] = set()  # keys, whatever their variables are called
_environment = RLock()


def home() -> Path:
    """The folder that holds all state."""
    path = Path(os.environ.get("TIEOUT_HOME") or user_data_path("tieout", appauthor=False)).expanduser().resolve()
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def load_env(files: Iterable[Path]) -> dict[str, str]:
    """Fill in unset variables from .env files. Gives the environment as these files see it, without another desk's."""
    found = {k: v or "" for file in reversed(list(files)) for k, v in dotenv_values(file, encoding="utf-8-sig").items()}
    with _environment:
        _from_files.update(found.keys() - os.environ.keys())
        os.environ.update({name: value for name, value in found.items() if name not in os.environ})
        secrets.update(value for name, value in found.items() if _SECRET_NAME.search(name))
        return found | {name: value for name, value in os.environ.items() if name not in _from_files}


def redact(text: str) -> str:
    """Blank every secret that the environment holds. Providers echo keys in their errors."""
    for value in {*secrets, *(os.environ.get(name, "") for name in list(os.environ) if _SECRET_NAME.search(name))}:
        # A short or purely numeric value is a setting, and would match inside figures.
        if len(value) >= 8 and not value.isdigit():
            text = text.replace(value, "[redacted]")
    return _URL_PASSWORD.sub(r"\1[redacted]@", text)


@contextmanager
def importing(**variables: str) -> Iterator[None]:
    """Variables that a library reads at import. They are put back, since the user's own code shares them."""
    variables["PYTHON_DOTENV_DISABLED"] = "1"
    with _environment:
        added = {name: value for name, value in variables.items() if name not in os.environ}
        os.environ.update(added)
        collects = gc.isenabled()
        gc.disable()  # these imports make millions of objects and no garbage, and scanning them takes seconds
        try:
            yield
        finally:
            if collects:
                gc.enable()
            for name in added:
                del os.environ[name]
