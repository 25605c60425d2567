"""A model, and what it is trusted to do."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import BaseModel, Field, NonNegativeFloat, PositiveFloat, PositiveInt

from tieout.errors import DeskError
from tieout.language import Language
from tieout.settings import secrets

Ability = Literal["write", "tools", "judge"]
LOCAL_CONTEXT = 8192


class ModelSettings(BaseModel, frozen=True, extra="forbid"):
    """An entry under `models` in tieout.yaml."""

    model: str | None = None  # LiteLLM's name, if the entry's own name is a nickname
    abilities: tuple[Ability, ...] | None = None
    languages: tuple[Language, ...] | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    temperature: float = 0.1
    max_tokens: PositiveInt | None = None
    context_tokens: int | None = Field(default=None, ge=2048)
    timeout: PositiveFloat = 120
    retries: int = Field(default=2, ge=0, le=10)
    fallbacks: tuple[str, ...] = ()
    cooldown: PositiveFloat = 30
    price: tuple[NonNegativeFloat, NonNegativeFloat] | None = None  # US dollars a million tokens, in and out


registered: dict[str, ModelSettings] = {}  # models that every desk in this process knows, such as scripted ones


class Model(ModelSettings, frozen=True):
    name: str
    model: str
    abilities: tuple[Ability, ...]
    languages: tuple[Language, ...]
    context_tokens: int
    api_key: str | None = Field(default=None, repr=False, exclude=True)
    standby: tuple["Model", ...] = ()  # its fallbacks, in order

    @classmethod
    def named(cls, name: str, settings: dict[str, ModelSettings], env: Mapping[str, str]) -> Self:
        model = cls._alone(name, settings, env)
        standby = tuple(cls._alone(each, settings, env) for each in model.fallbacks)
        for other in standby:
            # A run never drops to a weaker mode unasked, and LiteLLM's router cannot reach the embedded model.
            if model.is_local or other.is_local or not other.can(*model.abilities):
                raise DeskError(
                    f"{other.name} cannot stand in for {name}: both must be hosted, and it must be as able."
                )
        return model.model_copy(update={"standby": standby})

    @classmethod
    def _alone(cls, name: str, settings: dict[str, ModelSettings], env: Mapping[str, str]) -> Self:
        given = (registered | settings).get(name, ModelSettings()).model_dump(exclude_none=True)
        model = given.setdefault("model", name)
        is_local = model.partition("/")[0] == "local"
        usual = {
            "abilities": ("write",) if is_local else ("write", "tools", "judge"),
            "languages": ("en",) if model == "local" else ("en", "zh"),
            "context_tokens": LOCAL_CONTEXT if is_local else 64_000,
        }
        provider = model.partition("/")[0].upper()
        if key := env.get(given.get("api_key_env") or ("" if "base_url" in given else f"{provider}_API_KEY")):
            secrets.add(given.setdefault("api_key", key))
        if provider == "OPENAI" and (server := env.get("OPENAI_BASE_URL") or env.get("OPENAI_API_BASE")):
            given.setdefault("base_url", server)
        return cls.model_validate({"name": name, **usual, **given, **({"abilities": ()} if model == "none" else {})})

    @property
    def is_local(self) -> bool:
        return self.model.partition("/")[0] == "local"

    def can(self, *abilities: Ability) -> bool:
        return set(abilities) <= set(self.abilities)
