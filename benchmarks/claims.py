"""The audit on text that others wrote: FAITH, TAT-QA and models' answers to FinanceBench.

    python benchmarks/claims.py DATA [faith] [tatqa] [financebench] [--show working]

DATA holds claims/ and filings/. Each set has a working part, used while the engine was written, and a part kept aside.
"""

import argparse
import json
import random
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from tieout.audits import Auditor
from tieout.config import DeskConfig
from tieout.settings import DEFAULT_DESK

KEPT_ASIDE = ("Best Buy", "Boeing", "General Mills", "Pfizer", "Verizon")
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9}
DESK = DeskConfig(DEFAULT_DESK)
Case = tuple[str, str, str, str]  # part, kind, verdict, and what to show


def part_of(index: int) -> str:
    return "kept aside" if index % 2 else "working"


def auditor_of(blocks: list[str | list[list[str]]]) -> Auditor:
    """Paragraphs and tables, through a Markdown file as a user would give them."""

    def written(block: str | list[list[str]]) -> str:
        if isinstance(block, str):
            return block
        rows = ["| " + " | ".join(" ".join(cell.replace("|", " ").split()) for cell in row) + " |" for row in block]
        return "\n".join([rows[0], "|" + "---|" * len(block[0]), *rows[1:]])

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "evidence.md")
        path.write_text("\n\n".join(map(written, filter(None, blocks))), "utf-8")
        return Auditor(path, desk=DESK)


def number_in(cell: str) -> float | None:
    match = re.fullmatch(r"[$€£(\s-]*(\d[\d,]*(?:\.\d+)?)[)%\s]*", cell)
    return float(match[1].replace(",", "")) if match else None


def corruptions(figure: str, tables: list[list[list[str]]], rng: random.Random) -> Iterator[tuple[str, str]]:
    """The figure with one thing wrong."""
    if not (match := NUMBER.search(figure)):
        return
    digits, size = match[0], float(match[0].replace(",", ""))
    decimals = len(digits.partition(".")[2])

    def with_number(text: str) -> str:
        return figure[: match.start()] + text + figure[match.end() :]

    at = rng.choice([i for i, char in enumerate(digits) if char.isdigit()])
    yield "digit", with_number(digits[:at] + rng.choice([d for d in "123456789" if d != digits[at]]) + digits[at + 1 :])
    if size:
        word = next((word for word in SCALES if word in figure), None)
        other = rng.choice([each for each in SCALES if each != word])
        yield "scale", figure.replace(word, other) if word else with_number(f"{size * 10:,.{max(0, decimals - 1)}f}")
        yield "sign", figure.removeprefix("-") if figure.startswith("-") else f"-{figure}"
    # The cell that it came from, at whatever scale, and then a neighbour at the same scale.
    for table in tables:
        for r, row in enumerate(table):
            for c, cell in enumerate(row):
                value = number_in(cell) if c else None
                factor = next((f for f in (1, 1e-3, 1e-6, 1e3) if value and round(value * f, decimals) == size), None)
                if not factor or ("%" in cell) != bool(re.search("%|percent", figure)):
                    continue
                beside = {"other year": row[1:], "other row": [o[c] for o in table[:r] + table[r + 1 :] if c < len(o)]}
                for kind, cells in beside.items():
                    alike = [o for o in cells if ("%" in o) == ("%" in cell) and not re.fullmatch(r"20\d\d", o)]
                    others = [v for o in alike if (v := number_in(o)) and round(v * factor, decimals) not in (0, size)]
                    if others:
                        yield kind, with_number(f"{rng.choice(others) * factor:,.{decimals}f}")
                return


def verdict_at(auditor: Auditor, before: str, figure: str, after: str) -> tuple[str, str]:
    """The verdict on one figure of a sentence. A figure that is not even found is untraced."""
    found, text = auditor.check(before + figure + after), before + figure + after
    position = 0
    for each in found.figures:
        start = text.find(each.text, position)
        position = start + len(each.text) if start >= 0 else position
        if start >= 0 and start < len(before + figure) and position > len(before):
            return each.verdict, f"{before[-170:]}«{figure}»{after[:90]} → {each.evidence[:130]}"
    return "untraced", f"NOT FOUND {before[-170:]}«{figure}»{after[:90]}"


def faith(data: Path) -> Iterator[Case]:
    for n, filing in enumerate(json.loads((data / "claims/faith_pilot_part.json").read_text("utf-8"))):
        tables = [table["cells"] for table in filing["tables"]]
        auditor = auditor_of([block for table in filing["tables"] for block in (table["pre_text"], table["cells"])])
        for case in (case for case in filing["instances"] if case["mask_type"] == "A"):
            sentence, (start, end) = case["sentence"], case["mask_span"]
            before, figure, after = sentence[:start], sentence[start:end], sentence[end:]
            yield part_of(n), "true", *verdict_at(auditor, before, figure, after)
            for kind, wrong in corruptions(figure, tables, random.Random(case["uid"])):
                yield part_of(n), f"corrupted: {kind}", *verdict_at(auditor, before, wrong, after)


def tatqa(data: Path) -> Iterator[Case]:
    for n, context in enumerate(json.loads((data / "claims/tatqa_dataset_dev.json").read_text("utf-8"))):
        questions = [q for q in context["questions"] if q["answer_type"] == "arithmetic"]
        auditor = auditor_of([*(paragraph["text"] for paragraph in context["paragraphs"]), context["table"]["table"]])
        for question in questions:
            before, figure = (
                f"{question['question'].strip()} It is ",
                f"{question['answer']} {question['scale']}".strip(),
            )
            verdict, shown = verdict_at(auditor, before, figure, ".")
            yield part_of(n), "true", verdict, f"{n} {shown} [{question['derivation']}]"
            rng = random.Random(question["uid"])
            wrong = list(corruptions(figure, [], rng))
            # The answer to another question on the same table, and one of this one's own inputs.
            answers = [q["answer"] for q in questions if q["scale"] == question["scale"]]
            for kind, values in (("other answer", answers), ("an input", NUMBER.findall(question["derivation"])[:1])):
                others = [v for v in values if abs(float(str(v).replace(",", "")) - float(question["answer"])) > 0.5]
                wrong += [(kind, f"{rng.choice(others)} {question['scale']}".strip())] if others else []
            for kind, written in wrong:
                yield part_of(n), f"corrupted: {kind}", *verdict_at(auditor, before, written, ".")


def financebench(data: Path) -> Iterator[Case]:
    questions = map(json.loads, (data / "filings/questions.jsonl").read_text("utf-8").splitlines())
    answers = defaultdict(list)
    for answer in map(json.loads, (data / "claims/financebench_model_answers.jsonl").read_text("utf-8").splitlines()):
        answers[answer["id"]].append(answer)
    for question in (q for q in questions if q["type"] == "metrics-generated"):
        auditor = Auditor(data / "filings/pdf" / question["evidence"][0]["file"], desk=DESK)
        part = "kept aside" if question["company"] in KEPT_ASIDE else "working"
        for answer in answers[question["id"]]:
            figures = auditor.check(answer["answer"]).figures
            kind = "right answers" if answer["label"] == "Correct Answer" else "wrong answers"
            shown = (
                f"{figures[-1].sentence[-230:]} «{figures[-1].text}» → {figures[-1].evidence[:110]}" if figures else ""
            )
            yield part, kind, figures[-1].verdict if figures else "untraced", f"{shown} [{question['answer']}]"


def main() -> None:
    sets = {"faith": faith, "tatqa": tatqa, "financebench": financebench}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", metavar="SET", help=", ".join(sets))
    parser.add_argument("--show", choices=["working", "kept aside"], help="list the misses in this part, and only it")
    args = parser.parse_args()
    for name in args.sets or sets:
        counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for part, kind, verdict, shown in sets[name](args.data):
            for each in {kind, kind.partition(":")[0]}:
                counts[part, each][verdict] += 1
            if part == args.show and (verdict == "tied") != kind.startswith(("true", "right")):
                print(f"{kind} {verdict}: {shown}")
        for (part, kind), count in sorted(counts.items()):
            shares = "  ".join(f"{v} {count[v]:4} {count[v] / count.total():6.1%}" for v in ("tied", "contradicted"))
            if args.show in (None, part):
                print(f"{name:13}{part:12}{kind:26}n={count.total():<5} {shares}")


if __name__ == "__main__":
    main()
