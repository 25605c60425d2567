"""Yahoo and the SEC on loopback, for tests. Inside `with FakeServices()`, no request leaves the machine."""

import json
import os
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import ExitStack
from datetime import date, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from unittest.mock import patch
from urllib.parse import unquote_plus
from uuid import uuid4
from zoneinfo import ZoneInfo

Reply = int | str | dict[str, Any]  # a status with no content, or the text or JSON of a 200


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a client that timed out has hung up
            super().handle_error(request, client_address)


class FakeServices:
    """Answers what it was told to, and 404 to the rest. `requests` holds each one's address and headers."""

    def __init__(self, latency: float = 0.0) -> None:
        self.latency = latency
        self.requests: list[tuple[str, dict[str, str]]] = []
        self._routes: dict[str, list[Reply]] = {"/getcrumb": ["crumb"], "/consent": ["<html></html>"]}
        self._lock = threading.Lock()
        self._stack = ExitStack()

    def on(self, fragment: str, *replies: Reply) -> None:
        """Answer addresses that contain `fragment` with these replies in turn, repeating the last."""
        self._routes[fragment] = list(replies)

    def add_prices(self, symbol: str, closes: Mapping[date, float | None], **details: Any) -> None:
        """Serve a symbol's history (see `chart`), and find it by its symbol or name."""
        self.on(f"/chart/{symbol}?", chart(symbol, closes, **details))
        name = details.get("name") or symbol
        for query in (symbol, name):
            self.on(f"/search?q={query}&", {"quotes": [{"symbol": symbol, "longname": name, "quoteType": "EQUITY"}]})

    def _answer(self, address: str, headers: dict[str, str]) -> tuple[int, bytes]:
        with self._lock:
            self.requests.append((address, headers))
            fragment = max((known for known in self._routes if known in unquote_plus(address)), key=len, default="")
            replies = self._routes.get(fragment, [404])
            reply = replies.pop(0) if len(replies) > 1 else replies[0]
        time.sleep(self.latency)
        if isinstance(reply, int):
            return reply, b""
        return 200, (reply if isinstance(reply, str) else json.dumps(reply)).encode()

    def __enter__(self) -> Self:
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, body = answer(self.path, dict(self.headers))
                self.send_response(status)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            do_POST = do_GET

            def log_message(self, format: str, *args: Any) -> None:
                pass

        server = self._stack.enter_context(_Server(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        self._stack.callback(server.shutdown)
        # A port may come round again, and replies are cached by address.
        url = f"http://127.0.0.1:{server.server_port}/{uuid4().hex}"
        self._stack.enter_context(patch.dict(os.environ, TIEOUT_YAHOO_URL=url, TIEOUT_SEC_URL=url))
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()


def chart(
    symbol: str,
    closes: Mapping[date, float | None],
    *,
    name: str = "",
    currency: str = "USD",
    zone: str = "America/New_York",
    kind: str = "EQUITY",
    splits: Mapping[date, float] | None = None,
) -> dict[str, Any]:
    """Yahoo's reply for daily prices. The closes are split-adjusted, and pay no dividend."""

    def stamp(day: date) -> int:
        return int(datetime(day.year, day.month, day.day, 9, 30, tzinfo=ZoneInfo(zone)).timestamp())

    events = {
        stamp(day): {"date": stamp(day), "numerator": ratio, "denominator": 1} for day, ratio in (splits or {}).items()
    }
    result = {
        "meta": {
            "symbol": symbol,
            "longName": name,
            "currency": currency,
            "exchangeTimezoneName": zone,
            "instrumentType": kind,
        },
        "timestamp": [stamp(day) for day in closes],
        "events": {"splits": events},
        "indicators": {"quote": [{"close": list(closes.values())}], "adjclose": [{"adjclose": list(closes.values())}]},
    }
    return {"chart": {"result": [result], "error": None}}
