"""The tools, checks and hooks in a desk's `tools/` folder."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, PydanticUserError, ValidationError, create_model

from tieout.errors import DataError, DeskError, Outage, UsageError, unknown
from tieout.evidence import Evidence, Fact, Passage, content_hash


class Tool:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.name = function, function.__name__
        self.has_side_effects: bool = function.__dict__["side_effects"]
        self.is_pure: bool = function.__dict__["pure"]
        self.is_lasting: bool = function.__dict__["lasting"]
        self.description = " ".join((function.__doc__ or "").split())
        parameters, hints = dict(inspect.signature(function).parameters), get_type_hints(function, include_extras=True)
        self._takes_context = parameters.pop("ctx", None) is not None
        fields: dict[str, Any] = {
            name: (hints.get(name, str), ... if p.default is p.empty else p.default) for name, p in parameters.items()
        }
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
        self.arguments: type[BaseModel] = create_model(self.name, __config__=config, **fields)

    @property
    def schema(self) -> dict[str, Any]:
        """OpenAI's description of a tool, without the parts that only cost tokens."""
        parameters = self.arguments.model_json_schema()
        del parameters["title"], parameters["additionalProperties"]
        for entry in parameters["properties"].values():
            entry.pop("title", None)
            if entry.get("default", ...) is None and len(entry.get("anyOf", ())) == 2:
                del entry["default"]
                entry.update(next(option for option in entry.pop("anyOf") if option != {"type": "null"}))
        return {
            "type": "function",
            "function": {"name": self.name, "description": self.description, "parameters": parameters},
        }

    def validate(self, arguments: dict[str, Any]) -> BaseModel:
        try:
            valid = self.arguments.model_validate(arguments)
        except ValidationError as invalid:
            fault = min(invalid.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
            name = ".".join(map(str, fault["loc"][:1]))
            if fault["type"] == "extra_forbidden":
                raise UsageError(f"{self.name}: {unknown('argument', name, self.arguments.model_fields)}") from None
            problem = "write it as YYYY-MM-DD" if fault["type"].startswith("date") else fault["msg"]
            raise UsageError(f"{self.name}: argument '{name}': {problem}.") from None
        for name, value in valid:
            if isinstance(value, date) and not 1800 <= value.year <= 2200:
                raise UsageError(f"{self.name}: argument '{name}': {value} is out of range. It may be left out.")
        return valid

    def run(self, context: Any, arguments: BaseModel) -> Evidence:
        try:
            result = self.function(**dict(arguments), **({"ctx": context} if self._takes_context else {}))
        except Outage:
            raise
        except DataError as error:
            return Evidence(gaps=[str(error)])
        if isinstance(result, Evidence):
            return result
        if isinstance(result, Fact):
            return Evidence(facts=[result])
        if isinstance(result, list) and all(isinstance(item, Fact) for item in result):
            return Evidence(facts=result)
        return Evidence(passages=[] if result is None else [Passage(file=self.name, text=str(result))])


@dataclass
class Functions:
    tools: dict[str, Tool] = field(default_factory=dict)
    checks: dict[str, Callable[..., Any]] = field(default_factory=dict)
    hooks: dict[str, Callable[..., Any]] = field(default_factory=dict)  # for `prepare` and `when`


def load_functions(folders: Iterable[Path]) -> Functions:
    """A later folder's function replaces an earlier one of the same name."""
    found = Functions()
    for folder in folders:
        files = sorted(folder.glob("*.py"))
        # A package of its own lets files import one another, and a name from their text picks up edits.
        package = "tieout_tools_" + content_hash(repr([(str(file), file.read_bytes()) for file in files]))[:12]
        sys.modules.setdefault(package, ModuleType(package)).__path__ = [str(folder)]
        invalidate_caches()
        for file in (file for file in files if not file.name.startswith(("_", "."))):
            try:
                module = import_module(f"{package}.{file.stem}")
            except Exception as error:
                frames = [
                    frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)
                ]
                line = frames[-1] if frames else getattr(error, "lineno", 1)
                raise DeskError(f"{file}:{line}: {type(error).__name__}: {error}") from error
            for name, function in inspect.getmembers(module, inspect.isfunction):
                if function.__module__ == module.__name__ and not name.startswith("_"):
                    _register(found, name, function, file)
    return found


def _register(found: Functions, name: str, function: Callable[..., Any], file: Path) -> None:
    kind, place = getattr(function, "tieout_kind", None), f"{file}:{function.__code__.co_firstlineno}"
    if kind and inspect.iscoroutinefunction(function):
        raise DeskError(f"{place}: '{name}' must be a plain function. Tools already run in parallel.")
    if kind != "tool":
        (found.checks if kind else found.hooks)[name] = function
        return
    if not function.__doc__:
        raise DeskError(f"{place}: the tool '{name}' needs a docstring, which tells a model when to use it.")
    try:
        found.tools[name] = Tool(function)
    except (NameError, PydanticUserError) as error:
        raise DeskError(f"{place}: the arguments of '{name}' need plain types: {str(error).splitlines()[0]}") from error
