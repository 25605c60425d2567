import socket

import numpy as np
import pytest

from tieout.quant import Panel, Strategy, sandbox
from tieout.quant.rules import BadRule


@pytest.fixture
def run(walk, monkeypatch):
    monkeypatch.setattr(sandbox, "MAX_BAR_SECONDS", 0.5)
    return lambda code: sandbox.run_code(code, Panel.of(walk(40)))


def test_code_and_an_expression_agree(walk):
    code = "def position(bars):\n  c = bars['close']\n  print(c[-1])\n  return len(c) > 4 and c[-1] > sum(c[-5:]) / 5"
    prices = Panel.of(walk())
    assert np.array_equal(Strategy(code=code).run(prices).equity, Strategy("close > sma(5)").run(prices).equity)


def test_code_sees_only_past_bars_and_keeps_nothing_from_another_symbol(run):
    signals = run(
        "seen = []\ndef position(bars):\n    seen.append(1)\n    return (len(bars['close']) + len(seen)) / 80"
    )
    assert signals.T.tolist() == [[n / 40 for n in range(1, 41)]] * 2


def test_code_that_asks_for_the_next_bar_has_already_given_its_position(walk):
    code = "def position(bars):\n    ahead = _exchange(0)\n    return bool(ahead) and ahead[4] > bars['close'][-1]"
    closes = walk(40, "A")
    signals = sandbox.run_code(code, Panel.of(closes))[:, 0]
    # What it learnt of a bar could only set the position at that bar's own close.
    assert not signals[::2].any()
    assert signals[1::2].tolist() == (closes.A.diff() > 0)[1::2].tolist()


def test_chance_and_the_clock_repeat(run):
    code = "import random, time\ndef position(bars):\n    return (random.random() + time.time()) % 1"
    assert np.array_equal(run(code), run(code))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("while True: pass", "time or memory"),
        ("return len([0] * 10**10)", "time or memory"),
        ("return position(bars)", "RecursionError"),
        ("while True: print('x' * 1000)", "time or memory"),
        ("return 2", "must return"),
        ("return float('nan')", "must return"),
        ("return 'long'", "must return"),
        ("return bars['close'][-20] > 0", "IndexError at line 2. The lists start with one bar"),
        ("return (", "SyntaxError"),
        ("raise ValueError('IBM gained 99%')", r"raised ValueError at line 2\. It"),
        ("return 0" + " " * 10_000, "10,000 characters"),
    ],
)
def test_bad_code_is_stopped(run, body, message):
    with pytest.raises(BadRule, match=message):
        run(f"def position(bars):\n    {body}")


def test_slow_code_has_one_budget_for_all_bars(run, monkeypatch):
    monkeypatch.setattr(sandbox, "MAX_SECONDS", 0.3)
    with pytest.raises(BadRule, match=r"time or memory|seconds"):
        run("def position(bars):\n    return sum(n % 2 for n in range(500_000)) > 0")


def test_code_reaches_no_file_variable_or_socket(run, tmp_path, monkeypatch):
    (secret := tmp_path / "secret").write_text("1")
    monkeypatch.setenv("SANDBOX_TEST", "1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            f"return float(open({str(secret)!r}).read())",
            f"open({str(tmp_path / 'new')!r}, 'w').write('x'); return 0",
            "import os; return float(os.environ['SANDBOX_TEST'])",
            f"import socket; socket.create_connection({server.getsockname()}); return 0",
        ]
        for attempt in attempts:
            with pytest.raises(BadRule, match="raised"):
                run(f"def position(bars):\n    {attempt}")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert list(tmp_path.iterdir()) == [secret]
