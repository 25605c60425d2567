"""The keys of a desk's files. Each of CrewAI's keys is either here or refused with a reason."""

from pathlib import Path
from typing import Annotated, ClassVar, Literal
from urllib.parse import urlsplit

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    StringConstraints,
    model_validator,
)

from tieout.language import say
from tieout.models import Ability, ModelSettings
from tieout.review.compliance import Profile

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


def _refuse(reasons: dict[str, str]) -> dict[str, str]:
    return {key: reason for keys, reason in reasons.items() for key in keys.split()}


class Spec(BaseModel, frozen=True, extra="forbid"):
    # CrewAI's keys that cannot be honoured. One that is switched off (false, empty) is accepted.
    refused: ClassVar[dict[str, str]] = {}


class McpServer(Spec, frozen=True):
    command: Text | None = None
    args: tuple[Annotated[str, Field(coerce_numbers_to_str=True)], ...] = ()
    env: dict[str, str] = Field(default_factory=dict)
    url: Annotated[str, Field(pattern="^https?://")] | None = None
    headers: dict[str, str] = Field(default_factory=dict)
    tools: Texts = ()  # all that it offers, if left out
    side_effects: bool = False
    timeout: PositiveFloat = 60

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: object) -> object:
        """CrewAI's short form: a URL, or URL#tool."""
        if isinstance(value, str):
            url, _, tool = value.partition("#")
            return {"url": url, "tools": [tool] if tool else []}
        if isinstance(value, dict) and ("command" in value) == ("url" in value):
            raise ValueError("give either `command` or `url`")
        return value

    @property
    def label(self) -> str:
        """Without any key that its address may hold."""
        return Path(self.command).name if self.command else urlsplit(self.url or "").hostname or ""


class AgentSpec(Spec, frozen=True):
    role: Text
    goal: Text
    backstory: Text
    llm: Text | None = None
    tools: Texts = ()
    mcps: tuple[McpServer, ...] = ()
    max_iter: PositiveInt = 5
    use_system_prompt: bool = True

    refused = _refuse(
        {
            "verbose": "it would print drafts that are not yet checked; `tieout show RUN` has the whole trail",
            "allow_delegation a2a apps": "that work would go round the reflector; add a task or a tool instead",
            "memory knowledge knowledge_sources knowledge_storage knowledge_config embedder knowledge_search_query "
            "agent_knowledge_context crew_knowledge_context": "agents share the desk's knowledge/ folder, "
            "through the search_knowledge tool",
            "guardrail guardrail_max_retries max_retry_limit": "give the task `checks`, `criteria` or `max_retries`",
            "reasoning max_reasoning_attempts planning planning_config": "add a planning task, which is then checked",
            "allow_code_execution code_execution_mode": "agents run no code; write a tool in tools/",
            "function_calling_llm max_tokens max_rpm max_execution_time respect_context_window use_better_compaction": (
                "set `llm`, and that model's limits under `models` in tieout.yaml"
            ),
            "inject_date date_format": "the card gives every agent the as-of date, and today's would leak the future",
            "system_template prompt_template response_template i18n": "edit the role here, or prompts.yaml",
            "cache checkpoint": "the journal already keeps every call",
            "callbacks step_callback": "pass `on_event` to `Desk.kickoff`",
            "skills": "put it in skills/, from where it is loaded when a request calls for it",
            "multimodal artifacts conversational from_repository tool_failure_policy": "it is not supported",
            "id entity_type config crew agent_executor executor_class cache_handler tools_handler tools_results "
            "security_config adapted_agent execution_context checkpoint_kickoff_event_id": "it is CrewAI's own state",
        }
    )


class TaskSpec(Spec, frozen=True):
    description: Text
    expected_output: Text
    agent: Text
    name: Text | None = None  # its heading in the report
    context: Texts | None = None  # every earlier task, if left out
    tools: Texts | None = None  # the agent's, if left out
    async_execution: bool = False
    markdown: bool = False
    human_input: bool = False
    output_file: Text | None = None
    max_retries: int = Field(2, ge=0, le=10, validation_alias=AliasChoices("max_retries", "guardrail_max_retries"))
    guardrail: Texts = ()  # CrewAI's guardrails in words are criteria
    guardrails: Texts = ()
    prepare: Text | None = None
    when: Text | None = None
    needs: tuple[Ability, ...] = ("write",)
    output: Literal["card", "memo", "review", "text"] = "text"
    evidence: Literal["full", "outline"] = "full"
    checks: Texts | None = None  # the desk's defaults, if left out
    criteria: Texts | None = None

    refused = _refuse(
        {
            "output_json output_pydantic response_model converter_cls": "use `output`: card, memo, review or text",
            "callback": "it would fire before the reflector has seen the output; pass `on_event` to `Desk.kickoff`",
            "input_files": "put documents in knowledge/, and pass prices with --data",
            "artifact create_directory tool_failure_policy allow_crewai_trigger_context": (
                "tieout does not support it"
            ),
            "id config used_tools tools_errors delegations prompt_context security_config processed_by_agents "
            "retry_count start_time end_time checkpoint_original_description checkpoint_original_expected_output "
            "checkpoint_input_description": "it is CrewAI's own state",
        }
    )


class Limits(Spec, frozen=True):
    calls: PositiveInt = 60
    tokens: PositiveInt = 300_000
    cost: NonNegativeFloat = 2  # US dollars
    seconds: PositiveFloat = 1800  # counted afresh when a run is resumed
    daily_cost: NonNegativeFloat = 20  # of all runs, since midnight UTC


class Approval(Spec, frozen=True):
    automatic: bool = False
    expires_hours: float = Field(default=24, gt=0, le=24 * 365)


class DeskSettings(Spec, frozen=True):
    id: Annotated[str, Field(pattern=r"^[\w.-]{1,64}$", coerce_numbers_to_str=True)]
    model: Text
    models: dict[str, ModelSettings] = {}
    embedder: Text | None = None
    limits: Limits = Limits()
    approval: Approval = Approval()
    profile: Profile = "published"
    default_checks: Texts
    default_criteria: Texts


class Prompts(Spec, frozen=True):
    system: Text
    card: Text
    evidence: Text
    earlier: Text
    prepared: Text
    feedback: Text
    returned: Text
    rules: Text
    skill: Text
    lesson: Text
    plain_lesson: Text
    write_card: Text
    write_memo: Text
    write_review: Text
    write_text: Text
    judge: Text
    choose_metrics: Text
    reword: Text
    reword_examples: tuple[tuple[Text, Text], ...]
    chinese: dict[str, Text] = {}

    def shown(self, text: str) -> str:
        """A role or criterion as a report in the run's language shows it."""
        return say(text, self.chinese.get(text, text))
