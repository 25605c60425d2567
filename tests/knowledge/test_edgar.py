import json
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tieout import DataError, UsageError
from tieout.knowledge import edgar

ANNUAL = "/Archives/edgar/data/42/000000004223000007/k.htm"


@pytest.fixture
def sec(monkeypatch, ten_k, write, tmp_path):
    recent = {
        "form": ["4", "10-Q", "10-K", "10-K"],
        "filingDate": ["2023-12-01", "2023-11-01", "2023-08-16", "2022-08-16"],
        "accessionNumber": [f"0000000042-23-00000{n}" for n in (9, 8, 7, 6)],
        "primaryDocument": ["f.xml", "../q.htm", "k.htm", "k.htm"],
    }
    replies = {
        "/files/company_tickers.json": json.dumps({"0": {"cik_str": 42, "ticker": "HEAT", "title": "Harlow"}}).encode(),
        "/submissions/CIK0000000042.json": json.dumps({"filings": {"recent": recent}}).encode(),
        ANNUAL: write(tmp_path / "k.html", ten_k()).read_bytes(),
    }
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append((self.path, self.headers["User-Agent"]))
            reply = replies.get(self.path, 404)
            self.send_response(reply if isinstance(reply, int) else 200)
            self.end_headers()
            self.wfile.write(b"" if isinstance(reply, int) else reply)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name in ("ARCHIVE", "API"):
            monkeypatch.setattr(edgar, name, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(edgar, "_PAUSE", 0)
        monkeypatch.setenv("TIEOUT_SEC_CONTACT", "ann@example.com")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield replies, requests
        server.shutdown()


def test_the_latest_of_each_form_is_added_once(base, sec):
    quarterly, annual = base.add_edgar("heat")
    assert (quarterly.outcome, annual.outcome) == ("failed", "added") and "404" in quarterly.cause
    (document,) = base.documents()
    assert (document.ticker, document.form, document.published, document.pages) == (
        "HEAT",
        "10-K",
        date(2023, 8, 16),
        7,
    )
    assert base.add_edgar("HEAT", forms=["10-K"])[0].outcome == "unchanged"
    paths, agents = zip(*sec[1], strict=True)
    assert paths.count(ANNUAL) == 1 and paths[2].endswith("/..%2Fq.htm")
    assert set(agents) == {"tieout ann@example.com"}


def test_nothing_is_sent_without_a_contact(base, sec, monkeypatch):
    monkeypatch.delenv("TIEOUT_SEC_CONTACT")
    with pytest.raises(UsageError, match="TIEOUT_SEC_CONTACT"):
        base.add_edgar("HEAT")
    assert sec[1] == []


@pytest.mark.parametrize(("reply", "cause"), [(b"{}", "no company"), (429, "refused"), (b"<html>", "expected form")])
def test_failures_are_named(base, sec, reply, cause):
    sec[0]["/files/company_tickers.json"] = reply
    with pytest.raises(DataError, match=cause):
        base.add_edgar("HEAT")
