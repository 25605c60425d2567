"""Objections that keep coming back, turned into a skill. The desk changes only in `accept`."""

import difflib
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from tieout.api import Desk
from tieout.config import DeskConfig
from tieout.config.skills import Skill, read_skill
from tieout.crew.voice import fill
from tieout.errors import UsageError
from tieout.evals import DEFAULT_CASES, Evaluation, evaluate
from tieout.evidence import content_hash
from tieout.journal import Store
from tieout.memory.memories import similarity
from tieout.models import complete
from tieout.settings import DEFAULT_DESK, home, redact

MIN_RUNS = 3
RECENT_RUNS = 500
ALIKE = 0.6  # the cosine from which two objections make the same point


class Theme(BaseModel):
    """One objection, in the several wordings in which it came."""

    task: str
    wordings: list[str]
    runs: set[str]
    from_people: bool
    as_of: date = date.min  # the latest of those runs


class Proposal(BaseModel):
    name: str
    theme: Theme
    diff: str
    before: Evaluation
    after: Evaluation

    @property
    def regressions(self) -> list[str]:
        return self.after.regressions(self.before)


def learn(desk: Desk, cases: str | Path = DEFAULT_CASES) -> Proposal | None:
    """Draft a skill for the commonest objection that has none yet, and evaluate the desk without and with it."""
    if desk.config.folder == DEFAULT_DESK and not Path(DEFAULT_DESK, "pyproject.toml").exists():
        raise UsageError("The packaged desk cannot learn. Make your own with `tieout init DIR`.")
    known = {key for skill in desk.config.skills.values() for key in skill.listed("learned_from")}
    theme = next((theme for theme in recurring(desk) if known.isdisjoint(map(_key, theme.wordings))), None)
    if not theme:
        return None
    name = "lessons-" + (re.sub("[^a-z0-9]+", "-", theme.task.lower()).strip("-")[:50] or _key(theme.task))
    old = desk.config.skills.get(name)
    new = Skill(
        name=name,
        description=old.description if old else f"What reviewers have kept objecting to in the task {theme.task}.",
        metadata=(old.metadata if old else {"tasks": theme.task})
        | {"since": max(str(theme.as_of), old.metadata.get("since", "") if old else "")}
        | {"learned_from": ", ".join([*(old.listed("learned_from") if old else ()), _key(theme.wordings[0])])},
        instructions="\n".join(filter(None, [old.instructions if old else "", _lesson(desk, theme)])),
    )
    _write(_drafts(desk), new)
    with TemporaryDirectory() as folder:
        _write(Path(folder), new)
        Path(folder, "tieout.yaml").write_text(f"id: '{desk.config.settings.id}'", "utf-8")
        trial = DeskConfig(Path(folder), desk.config.folders)
        before, after = (evaluate(cases, desk=config, model=desk.model) for config in (desk.config, trial))
    path = f"skills/{name}/SKILL.md"
    lines = difflib.unified_diff(str(old or "").splitlines(), str(new).splitlines(), path, path, lineterm="")
    return Proposal(name=name, theme=theme, diff="\n".join(lines), before=before, after=after)


def accept(desk: Desk, name: str) -> Path:
    """Put into the desk the draft that `learn` last showed under this name."""
    drafts = {path.parent.name: path for path in _drafts(desk).glob("skills/*/SKILL.md")}
    if name not in drafts:
        raise UsageError(f"There is no draft named '{name}'. `tieout learn` makes one.")
    written = _write(desk.config.folder, read_skill(drafts[name]))
    drafts[name].unlink()
    return written


def recurring(desk: Desk) -> list[Theme]:
    """The objections made in at least `MIN_RUNS` of the user's recent runs on the desk, the commonest first."""
    themes: list[Theme] = []
    for run, as_of, task, text, from_person in _objections(desk):
        alike = (t for t in themes if t.task == task and _is_alike(desk.embedder, t.wordings[0], text))
        if not (theme := next(alike, None)):
            themes.append(theme := Theme(task=task, wordings=[], runs=set(), from_people=False))
        theme.runs.add(run)
        theme.as_of = max(theme.as_of, as_of)
        theme.wordings += [text] * (text not in theme.wordings)
        theme.from_people |= from_person
    return sorted((t for t in themes if len(t.runs) >= MIN_RUNS), key=lambda t: (-len(t.runs), not t.from_people))


def _objections(desk: Desk) -> Iterator[tuple[str, date, str, str, bool]]:
    store = Store()
    for entry in reversed(store.recent(RECENT_RUNS, user=desk.user)):
        has_any = entry.tally.retries or entry.tally.not_approved or entry.status == "needs_review"
        if entry.desk != desk.config.settings.id or not has_any:
            continue
        events = store.events(entry.id)
        as_of = date.fromisoformat(events[0].data["order"]["as_of"])
        for event in events:
            if event.kind == "decision" and event.data["comment"]:
                yield entry.id, as_of, event.task, _general(event.data["comment"]), True
            elif event.kind == "verdict" and event.data["by"]:
                for objection in event.data["objections"]:
                    # The criterion is common to objections that have nothing else in common.
                    reason = objection["reason"].partition(" Fault: ")[2] or objection["reason"]
                    yield from [(entry.id, as_of, event.task, _general(reason), False)] if reason else ()


def _general(text: str) -> str:
    """Without the ids and figures that made it one run's."""
    point = re.split(r" The facts: |: it is \[| These would serve", text)[0]
    return " ".join(re.sub(r"\[[FP][\d.]+\]|[-+$€£¥]*\d(?:[\d,.]*\d)?%?", "N", point).split())[:300]


def _is_alike(embedder: str, one: str, other: str) -> bool:
    return difflib.SequenceMatcher(None, one, other).ratio() >= 0.7 or similarity(embedder, one, other) >= ALIKE


def _lesson(desk: Desk, theme: Theme) -> str:
    prompts, examples = desk.config.prompts, "\n".join(f"  - {text}" for text in theme.wordings[:5])
    if judge := desk.staffing().judge:
        asked = fill(prompts.lesson, task=theme.task, objections=examples)
        if lesson := complete(judge, [{"role": "user", "content": asked}]).content:
            return redact(lesson[:2000])
    return fill(prompts.plain_lesson, objections=examples)


def _key(text: str) -> str:
    return "k" + content_hash(text)[:8]


def _drafts(desk: Desk) -> Path:
    return home() / "drafts" / _key(str(desk.config.folder))


def _write(folder: Path, skill: Skill) -> Path:
    path = folder / "skills" / skill.name / "SKILL.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(str(skill), "utf-8")
    return path
