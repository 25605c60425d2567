"""One call to a model, in OpenAI's chat format."""

import json
import re
from types import ModuleType
from typing import Any

from pydantic import BaseModel

from tieout.models.model import Model

Message = dict[str, Any]


class ToolCall(BaseModel):
    id: str
    name: str
    arguments: str


class Reply(BaseModel):
    model: str  # the one that answered, which may be a fallback
    content: str = ""
    tool_calls: list[ToolCall] = []
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float | None = None
    refused: list[str] = []  # the parts of the request that the provider would not take


def estimate_tokens(value: object) -> int:
    """On the high side for English and about right for Chinese, with no tokenizer to load."""
    return len(json.dumps(value, ensure_ascii=False).encode(errors="replace")) // 3


def complete(
    model: Model,
    messages: list[Message],
    tools: list[Message] | None = None,
    schema: Message | None = None,
    max_tokens: int | None = None,
) -> Reply:
    request: Message = {"messages": messages, **({"max_tokens": max_tokens} if max_tokens else {})}
    if tools:
        request["tools"] = tools
    elif schema:  # many providers refuse a schema beside tools
        request["response_format"] = {"type": "json_schema", "json_schema": {"name": schema["title"], "schema": schema}}
    response, served, refused = _runtime(model).send(model, request)
    message, usage = response["choices"][0]["message"] if response["choices"] else {}, response.get("usage") or {}
    calls = [(call["id"], call["function"]) for call in message.get("tool_calls") or []]
    # A provider that reports no usage must not be free of the limits.
    tokens = (
        usage.get("prompt_tokens") or estimate_tokens(request),
        usage.get("completion_tokens") or estimate_tokens(message),
    )
    return Reply(
        model=served.name,
        content=re.sub(r"\A\s*<think>.*?</think>", "", message.get("content") or "", flags=re.DOTALL).strip(),
        tool_calls=[ToolCall(id=id_, name=f["name"] or "", arguments=f["arguments"] or "{}") for id_, f in calls],
        prompt_tokens=tokens[0],
        completion_tokens=tokens[1],
        cost=cost(served, *tokens),
        refused=refused,
    )


def cost(model: Model, prompt_tokens: int, completion_tokens: int) -> float | None:
    """At list price, in US dollars. None if the price is not known."""
    price = model.price or _runtime(model).price(model)
    return (price[0] * prompt_tokens + price[1] * completion_tokens) / 1e6 if price else None


def _runtime(model: Model) -> ModuleType:
    """Each takes seconds to import, so a run pays only for the one that it uses."""
    if model.is_local:
        from tieout.models import local

        return local
    from tieout.models import hosted

    return hosted
