"""The docs' examples run, page by page, in an empty folder with the sample prices."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tieout.cli import main
from tieout.settings import DEFAULT_DESK, SAMPLE_PRICES

PAGES = [DEFAULT_DESK / "README.md", *sorted((DEFAULT_DESK / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    """A block that starts with a path in a comment is a file. Other Python blocks and `$ tieout` lines are run."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TIEOUT_MODEL", "none")
    shutil.copytree(SAMPLE_PRICES, "examples/prices")
    text, namespace = page.read_text("utf-8"), {"__name__": "example"}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if file := re.match(r"(?:#|<!--) ([\w/-]+\.\w+)(?: -->)?\n", block):
            Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(file[1]).write_text(block[file.end() :], "utf-8")
            if file[1].endswith("tieout.yaml"):
                assert main(["check", str(Path(file[1]).parent)]) == 0
        elif language == "python":
            exec(compile(block, page.name, "exec"), namespace)
        elif language == "console":
            for command, code in re.findall(r"^\$ tieout (.*?)(?: +# exits (\d))?$", block, re.MULTILINE):
                assert main(shlex.split(command)) == int(code or 0), command
    links = re.findall(r"\]\((?!http)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
