"""A desk's folder, laid over the default desk."""

import os
import re
import secrets
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from tieout.card import Subject
from tieout.config.crews import CrewSpec, read_crew, require
from tieout.config.functions import load_functions
from tieout.config.layers import Layers
from tieout.config.schema import DeskSettings, Prompts, Texts
from tieout.config.skills import load_skills
from tieout.errors import DeskError, UsageError, unknown
from tieout.evidence import content_hash
from tieout.evidence.metrics import Metric, Metrics
from tieout.review.compliance import Rule, WordList
from tieout.settings import DEFAULT_DESK

MARKER = "tieout.yaml"
DEFAULT_CREW = "default"
_FILES = (MARKER, "agents.yaml", "tasks.yaml", "prompts.yaml", "compliance.yaml", "metrics.yaml", "names.yaml")


def find_desk(path: str | Path | None) -> Path:
    """The folder given, else the current one if it is a desk, else the default."""
    if path is None:
        return Path.cwd() if Path(MARKER).is_file() else DEFAULT_DESK
    if not Path(path, MARKER).expanduser().is_file():
        raise DeskError(f"{path} is not a desk: it has no {MARKER}. `tieout init {path}` makes one.")
    return Path(path).expanduser().resolve()


def copy_desk(target: Path) -> None:
    """Copy the default desk for editing. Its starter documents stay where they are, and remain searchable."""
    files = desk_files(DEFAULT_DESK)
    if taken := [name for name in files if (target / name).exists()]:
        raise UsageError(f"{target / taken[0]} already exists, so nothing was copied. Choose another folder.")
    for name in files:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(DEFAULT_DESK / name, target / name)
    for folder in ("crews", "knowledge"):
        (target / folder).mkdir(exist_ok=True)
    settings = (target / MARKER).read_text("utf-8")
    (target / MARKER).write_text(re.sub(r"(?m)^id: \w+", f"id: desk-{secrets.token_hex(4)}", settings), "utf-8")


def desk_files(folder: Path) -> list[str]:
    paths = [*(folder / name for name in _FILES), *folder.glob("tools/*.py"), *folder.glob("crews/*/*.yaml")]
    paths += folder.glob("skills/*/SKILL.md")
    return sorted(path.relative_to(folder).as_posix() for path in paths if path.is_file())


class DeskConfig:
    def __init__(self, folder: Path, under: Sequence[Path] = ()) -> None:
        self.folder = folder
        self.env: Mapping[str, str] = os.environ  # where its models find their keys
        self.folders = list(dict.fromkeys([DEFAULT_DESK, *under, folder]))
        # Each folder's files as they were read, for the journal.
        self.files = [{name: (f / name).read_text("utf-8", "replace") for name in desk_files(f)} for f in self.folders]
        self.functions = load_functions(f / "tools" for f in self.folders)

        settings = self._layers(MARKER)
        if "id" not in Layers([folder / MARKER]).data:  # or it would share the default desk's documents
            settings.data["id"] = f"desk-{content_hash(str(folder))[:8]}"
        self.settings = settings.parse(DeskSettings)
        require(settings, ("default_checks",), "check", self.settings.default_checks, self.functions.checks)
        self.prompts = self._layers("prompts.yaml").parse(Prompts)
        self.skills = load_skills(self.folders)
        self.metrics = self._read_metrics()
        names: dict[str, tuple[str, ...]] = self._layers("names.yaml").each(Texts)
        self.names = [Subject(symbol=symbol, names=own) for symbol, own in names.items()]
        self.rules = self._read_rules()
        further = sorted({path.parent.name for f in self.folders for path in f.glob("crews/*/tasks.yaml")})
        self.crews = {DEFAULT_CREW: self._read_crew("")} | {name: self._read_crew(f"crews/{name}/") for name in further}

    def crew(self, name: str) -> CrewSpec:
        if name not in self.crews:
            raise UsageError(unknown("crew", name, self.crews))
        return self.crews[name]

    def _layers(self, *names: str) -> Layers:
        return Layers(folder / name for name in dict.fromkeys(names) for folder in self.folders)

    def _read_crew(self, prefix: str) -> CrewSpec:
        # Tasks are not merged: their order matters, and leaving one out must remove it.
        tasks = [path for folder in self.folders if (path := folder / f"{prefix}tasks.yaml").is_file()][-1:]
        agents = self._layers("agents.yaml", f"{prefix}agents.yaml")
        return read_crew(agents, Layers(tasks), self.functions, self.settings)

    def _read_rules(self) -> dict[str, Rule]:
        """Those in force under the desk's profile."""
        layers, rules = self._layers("compliance.yaml"), {}
        words: dict[str, str] = layers.parse(dict[str, WordList], "words")
        for name in (name for name in layers.data if name != "words"):
            rule = layers.parse(Rule, name)
            try:
                resolved = rule.resolved(words, self.names)
            except ValueError as error:
                raise layers.error((name,), str(error)) from None
            if rule.is_in_force(self.settings.profile):
                rules[name] = resolved
        return rules

    def _read_metrics(self) -> Metrics:
        layers = self._layers("metrics.yaml")
        metrics = layers.each(Metric)
        for name, metric in metrics.items():
            require(layers, (name, "tool"), "tool", [metric.tool] if metric.tool else [], self.functions.tools)
            require(layers, (name, "any_of"), "metric", metric.any_of, metrics)
            require(layers, (name, "all_of"), "metric", metric.all_of, metrics)
        return Metrics(metrics)
