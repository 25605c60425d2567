import os
from textwrap import dedent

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


@pytest.fixture
def make_desk(tmp_path):
    """A desk of only the given files, over the default one."""

    def make(files):
        folder = tmp_path / "desk"
        for name, text in ({"tieout.yaml": "model: none\n"} | files).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(dedent(text), "utf-8")
        return folder

    return make


@pytest.fixture
def kickoff():
    """Run a request on the sample prices. With a script, through real CrewAI and LiteLLM to a scripted model."""
    from tieout import Desk
    from tieout.settings import SAMPLE_PRICES
    from tieout.testing import ScriptedModel

    def run(script=None, request="Compare Apple and Microsoft in 2012: return", desk=None, settings=None, **options):
        with ScriptedModel(script, **settings or {}) as model:
            name = "none" if script is None else model.name
            return Desk(desk, model=name, data=SAMPLE_PRICES, offline=True).kickoff(request, **options), model

    return run
