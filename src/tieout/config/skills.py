"""Skills: `skills/<name>/SKILL.md`, in the format that CrewAI and other agents read."""

import re
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from tieout.errors import DeskError
from tieout.words import Lexicon, unusual_words

MAX_CHARACTERS = 50_000
_LAYOUT = re.compile(r"---\n(.*?)\n---[ \t]*(?:\n(.*))?", re.DOTALL)


class Skill(BaseModel, frozen=True, coerce_numbers_to_str=True):
    name: Annotated[str, Field(pattern=r"^[a-z0-9]+(?:-[a-z0-9]+)*$", max_length=64)]
    description: Annotated[str, Field(min_length=1, max_length=1024)]
    metadata: dict[str, Annotated[str, BeforeValidator(str)]] = {}
    instructions: str

    def listed(self, key: str) -> list[str]:
        return [item.strip() for item in re.split("[,，]", self.metadata.get(key, "")) if item.strip()]

    def is_relevant(self, request: str, task: str, as_of: date) -> bool:
        """With `tasks` alone it serves every request. With neither that nor `keywords`, its description decides."""
        if self.metadata.get("since", "") > str(as_of):  # it may speak of what had not yet happened
            return False
        tasks, keywords = self.listed("tasks"), self.listed("keywords")
        if tasks and (task not in tasks or not keywords):
            return task in tasks
        if next(Lexicon(dict.fromkeys([self.name.replace("-", " "), *keywords])).find(request), None):
            return True
        telling = {word[0].lower().removesuffix("s") for word in unusual_words(self.description)}
        return not keywords and sum(word in request.lower() for word in telling) >= min(2, len(telling) or 1)

    def __str__(self) -> str:
        head = yaml.safe_dump(self.model_dump(exclude={"instructions"}), allow_unicode=True, sort_keys=False)
        return f"---\n{head}---\n{self.instructions}\n"


def load_skills(folders: Iterable[Path]) -> dict[str, Skill]:
    """A later folder's skill replaces an earlier one of the same name."""
    return {
        skill.name: skill for folder in folders for skill in map(read_skill, sorted(folder.glob("skills/*/SKILL.md")))
    }


def read_skill(path: Path) -> Skill:
    try:
        text = path.read_text("utf-8-sig")
        if len(text) > MAX_CHARACTERS or not (parts := _LAYOUT.fullmatch(text.strip())):
            raise DeskError(
                f"{path}:1: a skill starts with YAML between two --- lines, and has at most {MAX_CHARACTERS:,} "
                "characters."
            )
        head = yaml.safe_load(parts[1])
        return Skill.model_validate(
            (head if isinstance(head, dict) else {}) | {"instructions": (parts[2] or "").strip()}
        )
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        raise DeskError(f"{path}:2: {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None
    except (yaml.YAMLError, UnicodeDecodeError) as error:
        raise DeskError(f"{path}:2: not valid UTF-8 YAML: {str(error).splitlines()[0]}") from None
