"""tieout's check on a task in an ordinary CrewAI crew.

python examples/guardrail.py openai/gpt-4o-mini
"""

import sys

from crewai import LLM, Agent, Crew, Task

from tieout.guardrail import tie_out
from tieout.settings import SAMPLE_PRICES


def summarize(llm: LLM) -> str:
    analyst = Agent(role="Analyst", goal="Report how shares did.", backstory="You are brief.", llm=llm)
    task = Task(
        description="In one sentence, give the total returns of Apple and Microsoft in 2012.",
        expected_output="One sentence.",
        agent=analyst,
        guardrail=tie_out(SAMPLE_PRICES),
    )
    return str(Crew(agents=[analyst], tasks=[task]).kickoff())


if __name__ == "__main__":
    print(summarize(LLM(model=sys.argv[1])))
