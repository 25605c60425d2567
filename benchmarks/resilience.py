"""Runs under kills and a faulty provider.

python benchmarks/resilience.py kills [N]     kill -9 at N random moments, and resume each
python benchmarks/resilience.py faults [N]    N runs in which 30% of model replies are faulty
"""

import os
import random
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import tieout
from tieout.settings import SAMPLE_PRICES
from tieout.testing import Call, Fail, Prompt, ScriptedModel

REQUEST = "Compare Apple and Microsoft in 2012: return"
TRUE = "Apple returned [F4] and Microsoft returned [F10]."


def careless(prompt: Prompt) -> object:
    """A model that calls tools and gets its first draft wrong. Its reply depends on the prompt alone."""
    if prompt.role == "Data fetcher" and prompt.body["messages"][-1]["role"] != "tool":
        return [Call("price_history", symbol=symbol, start="2012-01-01") for symbol in ("IBM", "GOOG")]
    if prompt.role == "Reporter":
        return TRUE if "rejected it" in prompt.text else f"{TRUE} Apple closed at $777.77."
    return None


def work(folder: Path, ready) -> None:
    desk = tieout.Desk(folder, data=SAMPLE_PRICES, offline=True)
    desk.kickoff(REQUEST, on_event=lambda event: ready.set())


def kills(count: int, folder: Path) -> None:
    def slow(prompt: Prompt) -> object:
        time.sleep(0.03)
        return careless(prompt)

    # Children are forked with the libraries loaded, so that the kills land in the run and not in its imports.
    processes = get_context("forkserver")
    processes.set_forkserver_preload(["tieout.api", "tieout.crew.engine", "tieout.models.hosted"])
    with ScriptedModel({"*": [slow]}) as model:
        (folder / "tieout.yaml").write_text(f"model: m\nmodels: {{m: {{model: openai/m, base_url: '{model.url}'}}}}")

        def start():
            ready = processes.Event()
            child = processes.Process(target=work, args=(folder, ready))
            child.start()
            ready.wait()
            return child

        child, started = start(), time.monotonic()
        child.join()
        seconds, whole = time.monotonic() - started, tieout.load_run("last")
        same, repeated, places = 0, Counter(), Counter()
        while places.total() < count:
            model.prompts.clear()
            child = start()
            time.sleep(random.uniform(0, seconds))
            child.kill()
            child.join()
            entry = tieout.list_runs(1)[0]
            if entry.status != "interrupted":
                continue  # it had already finished
            places[tieout.read_trail(entry.id)[-1].task] += 1
            run = tieout.Desk.of(entry.id).resume(entry.id)
            same += run.report.replace(run.id, whole.id) == whole.report
            repeated[len(model.prompts) - whole.usage.calls] += 1
    print(f"{same}/{count} resumed to the same report; kills by calls repeated: {dict(repeated)}")
    print(f"last event before the kill: {dict(places)}")


def faults(count: int, folder: Path) -> None:
    seen = Counter()

    def faulty(prompt: Prompt) -> object:
        kind = random.choice(["429", "500", "hang", "body", "content"]) if random.random() < 0.3 else "sound"
        seen[kind] += 1
        time.sleep(6 * (kind == "hang"))
        replies = {"429": Fail(429, retry_after=1), "500": Fail(500), "body": Fail(200), "content": '{"objections": [{'}
        return replies.get(kind) or careless(prompt)

    with (
        ScriptedModel({"*": [faulty]}, timeout=5) as spare,
        ScriptedModel({"*": [faulty]}, timeout=5, fallbacks=[spare.name]) as model,
        ThreadPoolExecutor(10) as pool,
    ):
        desk = tieout.Desk(model=model.name, data=SAMPLE_PRICES, offline=True)
        runs = list(pool.map(desk.kickoff, [REQUEST] * count))
    reports = [run.report for run in runs if run.report]
    wrong = sum("777.77" in report or "32.6%" not in report for report in reports)
    print(f"{len(reports)}/{count} finished {dict(Counter(run.status for run in runs))}; {wrong} with a wrong figure")
    print(f"replies: {dict(seen)}; errors: {dict(Counter(run.error for run in runs if run.error))}")


if __name__ == "__main__":
    random.seed(1)
    with TemporaryDirectory() as temporary:
        os.environ["TIEOUT_HOME"] = temporary
        job, usual = {"kills": (kills, 50), "faults": (faults, 100)}[sys.argv[1]]
        job(int(sys.argv[2]) if sys.argv[2:] else usual, Path(temporary))
