"""Models that LiteLLM reaches. Its router alone retries, falls back and cools down."""

import logging
import os
import re
from functools import cache, lru_cache
from threading import Lock
from typing import Any

from tieout.errors import Stopped
from tieout.models.model import Model
from tieout.settings import importing, redact

# At import, LiteLLM would download these tables and load any .env that it finds.
_TABLES = ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS", "POLICY_TEMPLATES")
for _table in _TABLES:
    os.environ.setdefault(f"LITELLM_LOCAL_{_table}", "True")
with importing(LITELLM_MODE="PRODUCTION"):
    import litellm
    import openai
    from litellm.router import Router
    from litellm.types.router import RouterRateLimitError

litellm.disable_hf_tokenizer_download = True
litellm.suppress_debug_info = True
if "LITELLM_LOG" not in os.environ:  # its error logs repeat what the provider said, which may be the key
    for _name in ("LiteLLM", "LiteLLM Router"):
        logging.getLogger(_name).setLevel(logging.CRITICAL)

FAILURES_BEFORE_COOLDOWN = 3
_OPTIONAL = ("response_format", "tools")  # the prompt gives the format too, and code has made the usual calls
_refused: dict[Model, set[str]] = {}
_lock = Lock()


def send(model: Model, request: dict[str, Any]) -> tuple[dict[str, Any], Model, list[str]]:
    """The response, the model that gave it, and the parts of the request that had to be left out."""
    # A model that is cooling down is still the last resort, should its fallbacks fail too.
    chain = (model, *model.standby, model) if model.standby else (model,)
    with _lock:
        router = _router(chain)
    left_out = [part for part in _OPTIONAL if part in request and part in _refused.get(model, ())]
    while True:
        try:
            response: Any = router.completion(model="0", **{k: v for k, v in request.items() if k not in left_out})
            break
        except (openai.OpenAIError, RouterRateLimitError) as error:  # the first is the base of LiteLLM's errors
            optional = [part for part in _OPTIONAL if part in request and part not in left_out]
            status = getattr(error, "status_code", None)
            # Any other bad request, such as a content filter's, must not cost the model its tools.
            is_refusal = "tools" not in optional or re.search("tool|function", str(error), re.IGNORECASE)
            if not (optional and is_refusal and status in (400, 404, 422)):
                cause = redact(str(error)).splitlines()[0].partition(". Received Model Group")[0][:400]
                step = "Wait, or set a fallback." if status == 429 else "Check its name, key and address."
                raise Stopped(f"The model {model.name} gave no answer: {cause}\n{step}") from None
            left_out += optional
    _refused.setdefault(model, set()).update(left_out)
    return response.model_dump(), chain[int(response._hidden_params["model_id"].rpartition("-")[2])], left_out


@cache
def price(model: Model) -> tuple[float, float] | None:
    """From LiteLLM's own table. Another server may charge anything for a model of the same name."""
    if model.base_url:
        return None
    entry = litellm.model_cost.get(model.model) or litellm.model_cost.get(model.model.partition("/")[2]) or {}
    each = entry.get("input_cost_per_token"), entry.get("output_cost_per_token")
    return (each[0] * 1e6, each[1] * 1e6) if each[0] and each[1] else None


@lru_cache(maxsize=64)
def _router(chain: tuple[Model, ...]) -> Router:
    """One for each model, shared by all runs, so that they all know when it is cooling down."""
    deployments = []
    for n, model in enumerate(chain):
        params = {"model": model.model, "temperature": model.temperature, "timeout": model.timeout, **_address(model)}
        params |= {
            "drop_params": True,
            "max_retries": 0,
            **({"max_tokens": model.max_tokens} if model.max_tokens else {}),
        }
        # The last fallback has nothing to give way to, so it never cools down.
        info = {"id": f"tieout-{n}", "cooldown_time": model.cooldown if n < len(chain) - 2 else 0}
        deployments.append({"model_name": str(n), "litellm_params": params, "model_info": info})
    try:
        return Router(
            model_list=deployments,
            fallbacks=[{"0": [str(n) for n in range(1, len(chain))]}] if len(chain) > 1 else [],
            num_retries=chain[0].retries,
            allowed_fails=FAILURES_BEFORE_COOLDOWN - 1,
            cooldown_time=chain[0].cooldown,
        )
    except openai.OpenAIError as error:
        raise Stopped(f"LiteLLM does not know the model {chain[0].name}. Name it as PROVIDER/MODEL.") from error


def _address(model: Model) -> dict[str, str]:
    if model.api_key_env and not model.api_key:
        raise Stopped(f"The model {model.name} needs {model.api_key_env}. Set it in the environment or in .env.")
    # With no key LiteLLM would send the provider's own to this other server, which often wants none.
    address = {"api_base": model.base_url, "api_key": model.api_key or (model.base_url and "none")}
    return {name: value for name, value in address.items() if value}
