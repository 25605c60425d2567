"""`tieout serve` under load, against a mock model on loopback: python benchmarks/service.py

A lone run and then many at once on a model that takes 5 s a call; then many more on one that answers at once.
"""

import argparse
import asyncio
import os
import re
import subprocess
import sys
import threading
import time
from collections import Counter
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import psutil

from tieout.settings import SAMPLE_PRICES
from tieout.testing import ScriptedModel

PAIRS = ["Apple and Microsoft", "IBM and Google", "Apple and IBM", "Microsoft and Google"]
MARK = re.compile(r"\bzq[a-j]{5}\b")


def request(n: int) -> str:
    mark = "zq" + "".join(chr(ord("a") + int(digit)) for digit in f"{n:05}")
    return f"Compare {PAIRS[n % 4]} in {2006 + n % 7}: return, volatility and drawdown, for our {mark} file"


class Load:
    def __init__(self, server: psutil.Popen, url: str, token: str) -> None:
        self._server, self._url, self._token, self._made = server, url, token, 0
        self.statuses: Counter[str] = Counter()
        self.peak = 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def processes(self) -> list[psutil.Process]:
        return [self._server, *self._server.children()]

    def megabytes(self) -> float:
        return sum(process.memory_info().rss for process in self.processes()) / 1e6

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes())

    def _watch(self) -> None:
        while self._server.poll() is None:
            self.peak = max(self.peak, self.megabytes())
            time.sleep(0.5)

    def at_once(self, count: int) -> list[float]:
        """Each run's seconds, from its submission to its answer."""

        async def one(client: httpx.AsyncClient, n: int) -> float:
            started = time.monotonic()
            response = await client.post("/query", json={"request": request(n)})
            self.statuses[response.json().get("status", response.text)] += 1
            return time.monotonic() - started

        async def burst() -> list[float]:
            headers, limits = {"Authorization": f"Bearer {self._token}"}, httpx.Limits(max_connections=None)
            async with httpx.AsyncClient(base_url=self._url, headers=headers, limits=limits, timeout=700) as client:
                return await asyncio.gather(*(one(client, self._made + n) for n in range(count)))

        times = asyncio.run(burst())
        self._made += count
        return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--at-once", type=int, default=100)
    parser.add_argument("--total", type=int, default=1000, help="runs over which memory is watched")
    parser.add_argument("--delay", type=float, default=5)
    args, serve_options = parser.parse_known_args()
    delay, marks = 0.0, Counter[int]()

    def answer(prompt):
        marks[len(set(MARK.findall(prompt.text)))] += 1
        model.prompts.clear()
        time.sleep(delay)

    with TemporaryDirectory() as folder, ScriptedModel({"*": [answer]}) as model:
        Path(folder, "tieout.yaml").write_text(f"model: m\nmodels: {{m: {{model: openai/m, base_url: '{model.url}'}}}}")
        command = [Path(sys.executable).with_name("tieout"), "serve", "--port", "0", "--desk", folder, "--offline"]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("TIEOUT_")} | {"TIEOUT_HOME": folder}
        server = psutil.Popen(
            [*command, "--data", SAMPLE_PRICES, *serve_options], stdout=subprocess.PIPE, text=True, env=environment
        )
        try:
            link = next(found for line in server.stdout if (found := re.search(r"(http\S+)#token=(\S+)", line)))
            load = Load(server, link[1], link[2])
            for _ in range(3):  # until every process has its libraries loaded
                load.at_once(8)
            print(f"{os.cpu_count()} cores; load average before the runs {os.getloadavg()[0]:.1f}")
            delay = args.delay
            (lone,) = load.at_once(1)
            cpu, times = load.cpu_seconds(), load.at_once(args.at_once)
            ratio, cpu = median(times) / lone, (load.cpu_seconds() - cpu) / args.at_once
            print(
                f"lone run {lone:.1f} s; {args.at_once} at once: median {median(times):.1f} s, {ratio:.2f}x, ", end=""
            )
            print(f"slowest {max(times):.1f} s, {cpu:.2f} s of CPU each, peak {load.peak:,.0f} MB", flush=True)
            delay, sizes = 0.0, []
            for done in range(args.at_once, args.total + 1, args.at_once):
                load.at_once(args.at_once)
                sizes.append(load.megabytes())
                print(f"after {done:,} more: {sizes[-1]:,.0f} MB", flush=True)
        finally:
            server.terminate()
            server.wait()
    growth = sizes[-1] / sizes[len(sizes) // 2 - 1] - 1 if sizes else 0
    print(f"statuses {dict(load.statuses)}; peak {load.peak:,.0f} MB; growth in the second half {growth:+.1%}")
    print(f"prompts by the number of runs whose mark they hold: {dict(marks)}")
    return int(
        set(load.statuses) != {"passed"}
        or set(marks) != {1}
        or (args.delay > 0 and ratio > 1.5)
        or load.peak > 2000
        or growth > 0.03
    )


if __name__ == "__main__":
    sys.exit(main())
