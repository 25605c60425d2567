"""A scripted model, for testing a crew through the real CrewAI and LiteLLM with no provider."""

import json
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread
from typing import Any, Self

from tieout.models import ModelSettings
from tieout.models.model import registered


@dataclass(frozen=True)
class Prompt:
    """One request that the model received."""

    body: dict[str, Any]
    headers: dict[str, str]

    @property
    def role(self) -> str:
        """The opening of the prompt, where the agent is told who it is."""
        return str(self.body["messages"][0]["content"]).partition(". ")[0].removeprefix("You are ")

    @property
    def text(self) -> str:
        return "\n".join(str(message.get("content") or "") for message in self.body["messages"])


class Call:
    """A reply that calls a tool. A list of them is one turn."""

    def __init__(self, tool: str, /, **arguments: Any) -> None:
        self.function = {"name": tool, "arguments": json.dumps(arguments)}


@dataclass(frozen=True)
class Fail:
    """A reply that is an HTTP error. With status 200, its body is not JSON."""

    status: int
    message: str = "scripted failure"
    retry_after: int | None = None


Reply = str | Mapping[str, Any] | Call | Sequence[Call] | Fail | None | Callable[[Prompt], Any]


class ScriptedModel:
    """An OpenAI-compatible server on loopback. Use it in `with`, and pass its `name` as a desk's model.

    `script` maps a role, as agents.yaml words it, to a list of replies, of which the last repeats; "*" is any other
    role. A reply is text, a dict (sent as JSON), a `Call` or a list of them, a `Fail`, or a function from the
    `Prompt` to one of those. A role with no script, and a reply of None, agrees: it keeps code's version and raises
    no objection.
    """

    def __init__(self, script: Mapping[str, list[Reply] | str] | None = None, **settings: Any) -> None:
        self._script = {role: [r] if isinstance(r, str) else list(r) for role, r in (script or {}).items()}
        self._settings, self._lock = settings, Lock()
        self.prompts: list[Prompt] = []

    def __enter__(self) -> Self:
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.answer = self._answer
        Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.name = f"scripted-{self._server.server_port}"
        registered[self.name] = ModelSettings(model="openai/scripted", base_url=self.url, **self._settings)
        return self

    def __exit__(self, *_: object) -> None:
        del registered[self.name]
        self._server.shutdown()
        self._server.server_close()

    def prompts_of(self, role: str) -> list[Prompt]:
        return [prompt for prompt in self.prompts if prompt.role == role]

    def _answer(self, prompt: Prompt) -> dict[str, Any] | Fail:
        with self._lock:
            self.prompts.append(prompt)
            replies = self._script.get(prompt.role) or self._script.get("*") or [None]
            reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(prompt) if callable(reply) else reply
        reply = agree(prompt) if reply is None else [reply] if isinstance(reply, Call) else reply
        if isinstance(reply, Fail):
            return reply
        message: dict[str, Any] = {"role": "assistant", "content": None}
        if isinstance(reply, str | Mapping):
            message["content"] = reply if isinstance(reply, str) else json.dumps(reply)
        else:
            turn = len(prompt.body["messages"])
            message["tool_calls"] = [
                {"id": f"call_{turn}_{n}", "type": "function", "function": c.function} for n, c in enumerate(reply)
            ]
        # Four characters a token is rough, but enough to test budgets with.
        usage = {"prompt_tokens": len(prompt.text) // 4, "completion_tokens": len(json.dumps(message)) // 4}
        usage["total_tokens"] = sum(usage.values())
        usage["total_tokens"] = sum(usage.values())
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if "tool_calls" in message else "stop"}
        return {
            "id": "scripted",
            "object": "chat.completion",
            "model": "scripted",
            "choices": [choice],
            "usage": usage,
        }


def agree(prompt: Prompt) -> str:
    """The reply of a model that finds nothing to change, given the default prompts.yaml."""
    first, last = str(prompt.body["messages"][1 % len(prompt.body["messages"])]["content"]), prompt.body["messages"][-1]
    slot = prompt.body.get("response_format", {}).get("json_schema", {}).get("schema", {}).get("properties", {})
    if "sentence" in slot:
        return json.dumps({"sentence": last["content"]})
    if "measures" in slot:
        return json.dumps({"measures": slot["measures"]["items"]["enum"]})
    for empty in ('{"objections": []}', '{"findings": []}'):
        if f"reply {empty}" in first:
            return empty
    kept = re.search(
        r"# (?:Code's first version, to improve on|Your last reply)\n(.*?)\n\n(?:# |Provide your|\Z)",
        first + "\n\n",
        re.DOTALL,
    )
    return kept[1] if kept else "Nothing is missing."


class _Server(ThreadingHTTPServer):
    request_queue_size = 256
    answer: Callable[[Prompt], dict[str, Any] | Fail]

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a client may give up on a slow reply
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.answer(Prompt(body, dict(self.headers)))
        if isinstance(reply, Fail):
            payload = json.dumps({"error": {"message": reply.message}}).encode()[: -2 if reply.status == 200 else None]
            self.send_response(reply.status)
            if reply.retry_after:
                self.send_header("Retry-After", str(reply.retry_after))
        else:
            payload = json.dumps(reply).encode()
            self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, format: str, *args: Any) -> None:
        pass
