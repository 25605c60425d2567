"""Model calls: any LiteLLM model, or the embedded one."""

from tieout.models.call import Reply, ToolCall, complete, cost, estimate_tokens
from tieout.models.model import Ability, Model, ModelSettings

__all__ = ["Ability", "Model", "ModelSettings", "Reply", "ToolCall", "complete", "cost", "estimate_tokens"]
