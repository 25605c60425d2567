"""The follow-up dialogues of tests/memory on a real model.

python benchmarks/dialogues.py [MODEL]
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

import tieout
from tieout.settings import SAMPLE_PRICES

DIALOGUES = Path(__file__).parents[1] / "tests" / "memory" / "dialogues.yaml"


def main(model: str = "local") -> None:
    desk, right, calls = tieout.Desk(model=model, data=SAMPLE_PRICES, offline=True), 0, 0
    dialogues = yaml.safe_load(DIALOGUES.read_text("utf-8"))
    for name, turns in dialogues.items():
        runs = [desk.kickoff(said, conversation=name) for said, _, _ in turns]
        cards = [
            (" ".join(s.symbol for s in r.card.subjects), "; ".join(p.label for p in r.card.periods)) for r in runs
        ]
        right += cards == [tuple(turn[1:]) for turn in turns] and all(run.status == "passed" for run in runs)
        calls += sum(run.usage.calls for run in runs)
    print(f"{right}/{len(dialogues)} dialogues right in every turn, in {calls} model calls")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        os.environ["TIEOUT_HOME"] = temporary
        main(*sys.argv[1:])
