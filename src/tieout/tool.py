"""The decorators that a desk's `tools/` files use."""

from collections.abc import Callable
from typing import Any, TypeVar, overload

Function = TypeVar("Function", bound=Callable[..., Any])


@overload
def tool(function: Function, /) -> Function: ...
@overload
def tool(
    *, side_effects: bool = False, pure: bool = False, lasting: bool = False
) -> Callable[[Function], Function]: ...
def tool(
    function: Function | None = None, /, *, side_effects: bool = False, pure: bool = False, lasting: bool = False
) -> Any:
    """Offer a function to agents and to `tieout tool`.

    Its signature is the schema and its docstring tells a model when to use it. A first parameter
    named `ctx` receives the `Context`. It returns `Evidence`, a `Fact`, a list of facts, or text.
    With `side_effects`, each call needs approval and is never made twice. A `pure` tool reads nothing but
    `ctx.evidence`, so it may run when a run is made afresh on frozen data. A `lasting` one gives the same
    past figures for the same arguments and data, so the next turn of a conversation may reuse them.
    """

    def mark(function: Function) -> Function:
        function.__dict__.update(tieout_kind="tool", side_effects=side_effects, pure=pure, lasting=lasting)
        return function

    return mark(function) if function else mark


def check(function: Function) -> Function:
    """Offer a function `(step, output) -> list[Objection]` to a task's `checks`."""
    function.__dict__["tieout_kind"] = "check"
    return function
