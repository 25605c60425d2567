"""Measure the default rulebook, with no model.

    python benchmarks/compliance.py [--claims FOLDER] [--sets working aside tuning blind] [--show]

The sets in data/ are model-written and model-labelled. A sentence is caught if any rule fires. FOLDER holds FAITH's
and TAT-QA's files, whose sentences come from filings: each alarm on one is counted as false.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from tieout.config import DeskConfig
from tieout.evidence.prose import Prose
from tieout.review import screen
from tieout.review.sentences import split
from tieout.settings import DEFAULT_DESK

RULES = DeskConfig(DEFAULT_DESK).rules
SETS = ("working", "aside", "tuning", "blind")  # the rules were tuned on all but `blind`


def broken(text: str) -> list[str]:
    return [finding.rule for finding in screen(Prose(sentences=tuple(split(text))), RULES)]


def labelled(name: str, show: bool) -> None:
    lines = (Path(__file__).parent / "data" / f"compliance_{name}.jsonl").read_text("utf-8").splitlines()
    total: Counter[str] = Counter()
    fired: Counter[str] = Counter()
    for row in map(json.loads, lines):
        rules = broken(row["text"])
        total[row["label"]] += 1
        fired[row["label"]] += bool(rules)
        if show and bool(rules) == (row["label"] == "ok"):
            print(f"  {row['label']} {rules}: {row['text']}")
    alarms, innocent = fired.pop("ok"), total.pop("ok")
    print(f"{name}: caught {fired.total()} of {total.total()}; false alarms {alarms} of {innocent}")
    print("  " + ", ".join(f"{label} {fired[label]}/{count}" for label, count in sorted(total.items())))


def filings(folder: Path, show: bool) -> None:
    tatqa = json.loads((folder / "tatqa_dataset_dev.json").read_text("utf-8"))
    faith = json.loads((folder / "faith_pilot_part.json").read_text("utf-8"))
    texts = [paragraph["text"] for page in tatqa for paragraph in page["paragraphs"]]
    texts += [instance["sentence"] for filing in faith for instance in filing["instances"]]
    sentences = list({sentence.text: sentence for text in texts for sentence in split(text)}.values())
    screen(Prose(sentences=tuple(sentences)), RULES)  # compiles the patterns
    start = time.process_time()
    findings = [finding for sentence in sentences for finding in screen(Prose(sentences=(sentence,)), RULES)]
    seconds, words = time.process_time() - start, sum(len(sentence.text.split()) for sentence in sentences)
    for finding in findings if show else ():
        print(f"  {finding.rule}: {finding.quote}")
    print(f"filings: false alarms {len({finding.quote for finding in findings})} of {len(sentences)}")
    print(f"  {seconds / words * 10_000:.2f} s of CPU per 10,000 words")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=Path)
    parser.add_argument("--sets", nargs="*", choices=SETS, default=list(SETS))
    parser.add_argument("--show", action="store_true", help="print each miss and false alarm")
    options = parser.parse_args()
    for name in options.sets:
        labelled(name, options.show)
    if options.claims:
        filings(options.claims, options.show)
