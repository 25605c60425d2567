"""One call to a model, in OpenAI's chat format."""

import re
from typing import Any

from pydantic import BaseModel

from tieout.models.model import Model

Message = dict[str, Any]


class ToolCall(BaseModel):
    id: str
    name: str
    arguments: str


class Reply(BaseModel):
    content: str = ""
    tool_calls: list[ToolCall] = []
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cost: float | None = None


def complete(
    model: Model, messages: list[Message], tools: list[Message] | None = None, schema: Message | None = None
) -> Reply:
    request: Message = {"messages": messages, "temperature": model.temperature}
    if model.max_tokens:
        request["max_tokens"] = model.max_tokens
    if tools:
        request["tools"] = tools
    elif schema:  # many providers refuse a schema beside tools
        request["response_format"] = {"type": "json_schema", "json_schema": {"name": schema["title"], "schema": schema}}
    # Each runtime takes seconds to import, so a run pays only for the one that it uses.
    if model.is_local:
        from tieout.models.local import send
    else:
        from tieout.models.hosted import send
    response, cost = send(model, request)
    message, usage = response["choices"][0]["message"] if response["choices"] else {}, response.get("usage") or {}
    calls = [(call["id"], call["function"]) for call in message.get("tool_calls") or []]
    return Reply(
        content=re.sub(r"\A\s*<think>.*?</think>", "", message.get("content") or "", flags=re.DOTALL).strip(),
        tool_calls=[ToolCall(id=id_, name=f["name"] or "", arguments=f["arguments"] or "{}") for id_, f in calls],
        prompt_tokens=usage.get("prompt_tokens") or 0,
        completion_tokens=usage.get("completion_tokens") or 0,
        cost=cost,
    )
