"""YAML files laid one over another, which remember the line that each value came from."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, TypeAdapter, ValidationError

from tieout.errors import DeskError, unknown

T = TypeVar("T")
Where = tuple[str | int, ...]
MAX_BYTES = 2_000_000
MAX_VALUES = 200_000  # aliases can make a small file stand for a vast one
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Layers:
    """A later file wins, entry by entry and, within an entry, key by key. Missing files are passed over."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.data: dict[str, Any] = {}
        self._places: dict[Where, str] = {}
        for path in paths:
            if path.is_file():
                self.data = _merge(self.data, self._read(path))

    def error(self, where: Where, message: str) -> DeskError:
        place = next(self._places[where[:n]] for n in range(len(where), -1, -1) if where[:n] in self._places)
        return DeskError(f"{place}: {message}")

    def parse(self, kind: type[T], *where: str) -> T:
        """The value at `where`, validated."""
        value: Any = self.data
        for key in where:
            value = value[key]
        if isinstance(value, dict) and (refused := getattr(kind, "refused", None)):
            for key in value.keys() & refused.keys():
                if value[key]:
                    raise self.error((*where, key), f"CrewAI's key '{key}' is refused: {refused[key]}.")
            value = {key: item for key, item in value.items() if key not in refused}
        try:
            return TypeAdapter(kind).validate_python(value)
        except ValidationError as invalid:
            # A misspelt key also leaves the right one missing, and the misspelling is the cause.
            fault = min(invalid.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
            at = (*where, *fault["loc"])
            if fault["type"] == "extra_forbidden":
                raise self.error(at, unknown("key", str(at[-1]), _keys(kind))) from None
            problem = "is missing" if fault["type"] == "missing" else f"is not valid. {fault['msg']}"
            raise self.error(at, f"{'.'.join(map(str, at))} {problem}.") from None

    def each(self, kind: type[T]) -> dict[str, T]:
        return {name: self.parse(kind, name) for name in self.data}

    def _read(self, path: Path) -> dict[str, Any]:
        if path.stat().st_size > MAX_BYTES:
            raise DeskError(f"{path}:1: the file is over the limit of {MAX_BYTES:,} bytes.")
        self._places[()] = f"{path}:1"
        try:
            loader = _Loader(path.read_bytes())
            node = loader.get_single_node()
            if node is not None:
                self._locate(node, path, ())
            data = loader.construct_document(node) if node is not None else None
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise DeskError(f"{path}:{line}: not valid YAML: {error.problem}.") from None
        except yaml.YAMLError:
            raise DeskError(f"{path}:1: the file is not UTF-8 text. Save it as UTF-8.") from None
        if not isinstance(data, dict | None):
            raise DeskError(f"{path}:1: expected names at the left margin, each followed by a colon.")
        return data or {}

    def _locate(self, node: yaml.Node, path: Path, where: Where) -> None:
        if len(where) > 20 or len(self._places) > MAX_VALUES:
            raise DeskError(f"{path}:{node.start_mark.line + 1}: nested too deeply, or too many values.")
        if isinstance(node, yaml.MappingNode):
            children = [(key.value, key, value) for key, value in node.value if isinstance(key, yaml.ScalarNode)]
        else:
            children = (
                [(i, item, item) for i, item in enumerate(node.value)] if isinstance(node, yaml.SequenceNode) else []
            )
        seen = set()
        for name, marker, child in children:
            place = self._places[(*where, name)] = f"{path}:{marker.start_mark.line + 1}"
            if name in seen:
                raise DeskError(f"{place}: '{name}' appears twice.")
            seen.add(name)
            if marker is not child and name != "<<":
                marker.tag = "tag:yaml.org,2002:str"  # ON and 000001 are symbols, not a boolean and a number
            self._locate(child, path, (*where, name))


def _merge(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = {k: _merge(under[k], v) for k, v in over.items() if isinstance(v, dict) and isinstance(under.get(k), dict)}
    return under | over | both


def _keys(kind: type) -> list[str]:
    schema = kind.model_json_schema() if issubclass(kind, BaseModel) else {}
    return [key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", {})]
