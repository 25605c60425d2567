"""Retrieval and statement accuracy on real filings, all in one store, given only the question.

    python benchmarks/filings.py DATA_FOLDER [--development] [--misses]

The folder holds filings/pdf/ and filings/questions.jsonl: part of FinanceBench (Islam et al., 2023), whose
annotators labelled the evidence pages. The statement figures in filings_statements.csv are model-labelled.
"""

import argparse
import csv
import json
import os
import shutil
import tempfile
from collections import Counter
from datetime import date
from math import isclose
from pathlib import Path

from tieout.knowledge import KnowledgeBase
from tieout.settings import DEFAULT_DESK

HELD_OUT = ("BESTBUY", "BOEING", "GENERALMILLS", "PFIZER", "VERIZON")
GROUPS = ("development", "held out")


def group(file: str) -> str:
    return GROUPS[file.upper().startswith(HELD_OUT)]


def questions(data: Path) -> list[dict]:
    return [json.loads(line) for line in (data / "filings" / "questions.jsonl").read_text("utf-8").splitlines()]


def retrieval(base: KnowledgeBase, asked: list[dict], names: dict[str, str], misses: bool) -> None:
    found, total = Counter(), Counter()
    for question in asked:
        gold = {(names[evidence["file"]], evidence["page"]) for evidence in question["evidence"]}
        hits = [(hit.file, hit.page) for hit in base.search(question["question"], 5)]
        for key in (group(question["evidence"][0]["file"]), "all"):
            total[key] += 1
            found[key] += not gold.isdisjoint(hits)
        if misses and gold.isdisjoint(hits):
            print(f"    missed {sorted(gold)}: {question['question']}\n      got {hits}")
    for key in (key for key in (*GROUPS, "all") if total[key]):
        print(f"  {key:12} {found[key]}/{total[key]} = {found[key] / total[key]:.0%}")


def statements(base: KnowledgeBase, names: dict[str, str], misses: bool) -> None:
    facts = [fact for company in base.companies() for fact in base.statements(company.symbol, date.today()).facts]
    lines = Path(__file__).with_name("filings_statements.csv").read_text("utf-8").splitlines()
    counts = {key: Counter() for key in GROUPS}
    for row in csv.DictReader(line for line in lines if not line.startswith("#")):
        file, year = row.pop("file"), int(row.pop("year"))
        if file not in names:
            continue
        own = [fact for fact in facts if fact.source.startswith(f"{names[file]} p.")]
        read = {fact.metric: fact.value for fact in own if (fact.period.year, fact.period.quarter) == (year, None)}
        for metric, label in row.items():
            printed = float(label) * (1 if metric == "eps_diluted" else 1e6) if label else None
            right = printed is not None and metric in read and isclose(read[metric], printed)
            counts[group(file)].update(printed=printed is not None, right=right, found=metric in read)
            if misses and not right and (printed is not None or metric in read):
                print(f"    {file} {metric}: printed {printed}, read {read.get(metric)}")
    for key, n in counts.items():
        if n["found"]:
            wrong = n["found"] - n["right"]
            share = f"{n['right']}/{n['printed']} = {n['right'] / n['printed']:.1%}"
            print(f"  {key:12} found {share}; wrong {wrong}/{n['found']} = {wrong / n['found']:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--development", action="store_true", help="leave the held-out companies unopened")
    parser.add_argument("--misses", action="store_true", help="list what was missed")
    options = parser.parse_args()
    files = sorted((options.data / "filings" / "pdf").glob("*.pdf"))
    files = [file for file in files if not options.development or group(file.name) == GROUPS[0]]
    asked = [q for q in questions(options.data) if q["evidence"][0]["file"] in {file.name for file in files}]
    own, numbered = {f.name: f.name for f in files}, {f.name: f"{i:03}.pdf" for i, f in enumerate(files, 1)}
    for title, names in (("their own names", own), ("001.pdf, 002.pdf, ...", numbered)):
        with tempfile.TemporaryDirectory() as home:
            os.environ["TIEOUT_HOME"] = home
            base = KnowledgeBase("benchmark", [DEFAULT_DESK / "knowledge"])
            base.add([shutil.copyfile(file, Path(home, names[file.name])) for file in files])
            print(f"A gold page in the top 5, with {len(files)} files under {title}")
            retrieval(base, asked, names, options.misses and names is own)
            if names is numbered:
                print("Standard metrics of each 10-K's own year")
                statements(base, names, options.misses)


if __name__ == "__main__":
    main()
