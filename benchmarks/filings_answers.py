"""Questions about figures in real filings, answered end to end with no model.

    python benchmarks/filings_answers.py DATA_FOLDER [--crew NAME] [--development] [--show]

The questions are the `metrics-generated` ones of FinanceBench (Islam et al., 2023), with its annotators' answers.
The answer given is the first figure in the report. It is right if it rounds to theirs, or is within 0.5% of it.
"""

import argparse
import os
import re
import tempfile
from collections import Counter
from pathlib import Path

from filings import GROUPS, group, questions

import tieout

SCALES = {"thousands": 1e3, "millions": 1e6, "billions": 1e9}


def answer_of(run: tieout.Run) -> tieout.Fact | None:
    cited = re.search(r"## Answer\n[^#]*?\[(F\d+)\]", run.report or "")
    return next((fact for fact in run.facts if cited and fact.id == cited[1]), None)


def is_right(fact: tieout.Fact, question: dict) -> bool:
    written = re.search(r"-?[\d,]*\.?\d+", question["answer"].replace("$", ""))[0].replace(",", "")
    scale = next((size for word, size in SCALES.items() if word in question["question"].lower()), 1)
    value = fact.value * 100 if "%" in question["answer"] else fact.value / scale
    step = 10 ** -len(written.partition(".")[2])
    return abs(value - float(written)) <= max(step / 2, abs(float(written)) * 0.005)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--crew", default="filing_qa")
    parser.add_argument("--development", action="store_true", help="leave the held-out companies unopened")
    parser.add_argument("--show", action="store_true", help="list each question and its outcome")
    parser.add_argument("--home", help="keep the index in this folder, for the next time")
    options = parser.parse_args()
    groups = GROUPS[:1] if options.development else GROUPS
    files = [file for file in sorted((options.data / "filings" / "pdf").glob("*.pdf")) if group(file.name) in groups]
    counts = {key: Counter() for key in groups}
    with tempfile.TemporaryDirectory() as home:
        os.environ["TIEOUT_HOME"] = options.home or home
        desk = tieout.Desk(model="none", offline=True)
        desk.knowledge.add(files)
        for question in questions(options.data):
            if question["type"] != "metrics-generated" or (key := group(question["evidence"][0]["file"])) not in groups:
                continue
            run = desk.kickoff(question["question"], crew=options.crew)
            fact = answer_of(run)
            outcome = "declined" if not fact else "right" if is_right(fact, question) else "wrong"
            counts[key].update([outcome, run.status])
            if options.show:
                given = f"{fact.metric} = {fact.value:.6g} ({fact.source})" if fact else ""
                print(f"{outcome}, {run.status}: {question['question']}\n    {question['answer']}; {given}")
    for key, n in counts.items():
        print(f"{key:12} right {n['right']}, wrong {n['wrong']}, declined {n['declined']}; status passed {n['passed']}")


if __name__ == "__main__":
    main()
