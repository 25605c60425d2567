"""The embedded model, run in this process by llama.cpp."""

import atexit
import os
import secrets
from pathlib import Path
from threading import Lock
from typing import Any

import xllamacpp

from tieout.errors import Stopped
from tieout.models.model import Model
from tieout.models.weights import gguf_file

DEFAULT_REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

_servers: dict[str, Any] = {}
_lock = Lock()  # one call already uses every core
atexit.register(_servers.clear)


def send(model: Model, request: dict[str, Any]) -> tuple[dict[str, Any], Model, list[str]]:
    source = model.model.partition("/")[2] or DEFAULT_REPOSITORY
    with _lock:
        if source not in _servers:
            _servers[source] = _start(gguf_file(source), model.context_tokens)
        settings = {"max_tokens": model.max_tokens or 600, "temperature": model.temperature, "seed": 0}
        response = _servers[source].handle_chat_completions(settings | request)
    if "choices" not in response:
        raise Stopped(f"The model {model.name} gave no answer: {response.get('error', response)}")
    return response, model, []


def price(model: Model) -> tuple[float, float]:
    return 0.0, 0.0


def _start(path: Path, context_tokens: int) -> Any:
    params = xllamacpp.CommonParams()
    params.model.path = str(path)
    params.n_ctx, params.n_parallel, params.cache_ram_mib = context_tokens, 1, 0
    params.verbosity, params.warmup, params.ui = 0, False, False
    if hasattr(os, "sched_getaffinity") and (cores := len(os.sched_getaffinity(0))) <= 4:
        # llama.cpp counts physical cores, which halves a small virtual machine.
        params.cpuparams.n_threads = params.cpuparams_batch.n_threads = cores
    params.api_keys = [secrets.token_hex(16)]  # it also listens on loopback, and allows any web page to call it
    try:
        return xllamacpp.Server(params)
    except RuntimeError as error:
        raise Stopped(f"{path} could not be loaded as a GGUF model: {error}") from error
