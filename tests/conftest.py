import os

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def home(tmp_path_factory):
    """No test touches the user's own state, model or keys."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("TIEOUT_") or name.endswith(("_API_KEY", "_API_BASE", "_BASE_URL")):
                patch.delenv(name)
        path = tmp_path_factory.mktemp("home")
        patch.setenv("TIEOUT_HOME", str(path))
        yield path
