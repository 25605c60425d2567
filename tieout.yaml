# This file marks a folder as a desk.
id: default  # keeps this desk's documents apart from another's

# local, local/<GGUF file or hub repository>, none, any LiteLLM name, or a name under `models`.
# --model and TIEOUT_MODEL come before it, and an agent's own `llm` before those.
model: local

# models:
#   qwen:
#     model: openai/qwen3-32b
#     base_url: http://localhost:8000/v1
#     api_key_env: QWEN_API_KEY
#     abilities: [write, tools, judge]

# Which rules of compliance.yaml apply: published, or internal, which allows a team's own recommendations.
profile: published

# For a task that has no `checks` of its own.
default_checks: [figures_tie_out, compliant]
default_criteria:
  - The output is what the task asked for, and serves the card's request.
