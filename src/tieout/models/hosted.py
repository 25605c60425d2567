"""Models that LiteLLM reaches."""

import os
from typing import Any

from tieout.errors import RunError
from tieout.models.model import Model
from tieout.settings import importing, redact

# At import, LiteLLM would download these tables and load any .env that it finds.
_TABLES = ("MODEL_COST_MAP", "ANTHROPIC_BETA_HEADERS", "AUTOROUTER_PRESETS", "BLOG_POSTS", "POLICY_TEMPLATES")
for _table in _TABLES:
    os.environ.setdefault(f"LITELLM_LOCAL_{_table}", "True")
with importing(LITELLM_MODE="PRODUCTION"):
    import litellm
    import openai

litellm.disable_hf_tokenizer_download = True
litellm.suppress_debug_info = True

_refuses_schemas: set[Model] = set()


def send(model: Model, request: dict[str, Any]) -> tuple[dict[str, Any], float | None]:
    if model in _refuses_schemas:  # the prompt gives the format too
        request = {key: value for key, value in request.items() if key != "response_format"}
    try:
        response = litellm.completion(
            model=model.model, timeout=model.timeout, max_retries=2, drop_params=True, **_address(model), **request
        )
    except openai.OpenAIError as error:  # the base of LiteLLM's errors
        if getattr(error, "status_code", None) in (400, 422) and "response_format" in request:
            reply = send(model, {key: value for key, value in request.items() if key != "response_format"})
            _refuses_schemas.add(model)
            return reply
        cause = redact(str(error)).splitlines()[0][:400]
        raise RunError(f"The model {model.name} gave no answer: {cause}\nCheck its name, key and address.") from None
    return response.model_dump(), response._hidden_params.get("response_cost") or None


def _address(model: Model) -> dict[str, str]:
    address = {"api_base": model.base_url} if model.base_url else {}
    if model.api_key_env:
        if not os.environ.get(model.api_key_env):
            raise RunError(f"The model {model.name} needs {model.api_key_env}. Set it in the environment or in .env.")
        address["api_key"] = os.environ[model.api_key_env]
    elif model.model.startswith("openai/"):
        # OpenAI's key must not go to another server, and a server of one's own often wants none.
        own_server = os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_BASE")
        if model.base_url or (own_server and not os.environ.get("OPENAI_API_KEY")):
            address["api_key"] = "none"
    return address
