"""The decorators that a desk's `tools/` files use."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def tool(function: Function) -> Function:
    """Offer a function to agents and to `tieout tool`.

    Its signature is the schema and its docstring tells a model when to use it. A first parameter
    named `ctx` receives the `Context`. It returns `Evidence`, a `Fact`, a list of facts, or text.
    """
    function.__dict__["tieout_kind"] = "tool"
    return function


def check(function: Function) -> Function:
    """Offer a function `(step, output) -> list[Objection]` to a task's `checks`."""
    function.__dict__["tieout_kind"] = "check"
    return function
