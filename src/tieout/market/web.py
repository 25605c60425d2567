"""What online sources share: back-off, a cache that expires, and a message for each kind of failure."""

import json
import random
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from tieout.errors import DataError, Outage
from tieout.evidence import content_hash
from tieout.language import say
from tieout.settings import home

TIMEOUT = 15  # seconds for one request
PAUSES = (0.5, 1.0, 2.0)  # seconds before each further try
MINUTE, HOUR, DAY = 60, 3600, 86400
NO_ANSWER = 0

Reply = tuple[int, str]  # the HTTP status, or NO_ANSWER, and the text


class NotFound(DataError):
    """The source answered that it has no such thing."""


def get_json(service: str, key: str, request: Callable[[], Reply], max_age: int) -> Any:
    """The reply to a request, from the cache while it is younger than `max_age` seconds. Failures are never kept."""
    path = home() / "cache" / "market" / content_hash(key)
    with suppress(FileNotFoundError, ValueError):
        if time.time() - path.stat().st_mtime < max_age:
            return json.loads(path.read_bytes())
    status, text = request()
    for pause in PAUSES:
        if status not in (429, NO_ANSWER) and status < 500:
            break
        time.sleep(pause * random.uniform(0.75, 1.25))  # so that parallel requests do not return together
        status, text = request()
    if status != 200:
        raise _failure(service, status)
    try:
        content = json.loads(text)
    except ValueError:
        content = None
    if not content or not isinstance(content, dict):
        raise empty(service)
    # Yahoo reports some failures inside a 200, as a result that is null.
    if not any(isinstance(part, dict) and not part.get("result", True) for part in content.values()):
        _store(path, text)
    return content


def empty(service: str) -> DataError:
    return DataError(
        say(
            f"{service} sent an empty or unreadable reply. Try again later.",
            f"{service} 返回了空的或无法解析的回复，请稍后再试。",
        )
    )


def _failure(service: str, status: int) -> DataError:
    if status == 404:
        return NotFound(
            say(
                f"{service} does not know this symbol (HTTP 404). Check its spelling.",
                f"{service} 不认识该代码（HTTP 404），请检查拼写。",
            )
        )
    if status == 429:
        english, chinese = (
            "throttled the request (HTTP 429). Wait a few minutes",
            "对请求限流（HTTP 429），请等待几分钟",
        )
    elif status == NO_ANSWER:
        english, chinese = "could not be reached, or timed out. Check the network", "无法连接或已超时，请检查网络"
    elif status >= 500:
        english, chinese = (
            f"had a server error (HTTP {status}). Try again later",
            f"服务器出错（HTTP {status}），请稍后再试",
        )
    else:
        english, chinese = (
            f"refused the request (HTTP {status}). Try again later",
            f"拒绝了请求（HTTP {status}），请稍后再试",
        )
    return Outage(
        say(f"{service} {english}, or give a file with --data.", f"{service} {chinese}，或用 --data 提供文件。")
    )


def _store(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, delete=False) as file:
        file.write(text)
    Path(file.name).replace(path)  # whole or not at all, for the other processes that share the cache
    if random.random() < 0.02:
        for old in path.parent.iterdir():
            with suppress(FileNotFoundError):
                if time.time() - old.stat().st_mtime > 7 * DAY:
                    old.unlink()
