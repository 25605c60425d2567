"""A model, and what it is trusted to do."""

from typing import Literal, Self

from pydantic import BaseModel, PositiveFloat, PositiveInt

from tieout.language import Language

Ability = Literal["write", "tools", "judge"]


class ModelSettings(BaseModel, frozen=True, extra="forbid"):
    """An entry under `models` in tieout.yaml."""

    model: str | None = None  # LiteLLM's name, if the entry's own name is a nickname
    abilities: tuple[Ability, ...] | None = None
    languages: tuple[Language, ...] | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    temperature: float = 0.1
    max_tokens: PositiveInt | None = None
    timeout: PositiveFloat = 120


registered: dict[str, ModelSettings] = {}  # models that every desk in this process knows, such as scripted ones


class Model(ModelSettings, frozen=True):
    name: str
    model: str
    abilities: tuple[Ability, ...]
    languages: tuple[Language, ...]

    @classmethod
    def named(cls, name: str, settings: dict[str, ModelSettings]) -> Self:
        given = (registered | settings).get(name, ModelSettings()).model_dump(exclude_none=True)
        model = given.setdefault("model", name)
        is_local = model.partition("/")[0] == "local"
        usual = {
            "abilities": ("write",) if is_local else ("write", "tools", "judge"),
            "languages": ("en",) if model == "local" else ("en", "zh"),
        }
        return cls.model_validate({"name": name, **usual, **given, **({"abilities": ()} if model == "none" else {})})

    @property
    def is_local(self) -> bool:
        return self.model.partition("/")[0] == "local"

    def can(self, *abilities: Ability) -> bool:
        return set(abilities) <= set(self.abilities)
