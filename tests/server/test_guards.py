import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tieout.server import users
from tieout.server.gate import MAX_BODY, MAX_UPLOAD
from tieout.settings import DEFAULT_DESK, SAMPLE_PRICES, home

NOTE = "# Project Kestrel\n\nProject Kestrel is the plan to open a lighthouse bakery in Tromsø.\n"
QUESTION = "What is Project Kestrel?"


def test_nothing_is_readable_without_a_token_or_with_another_users(serve):
    site = serve()
    run = site.ann.ask()["run"]
    site.ann.put("/uploads/documents/plan.md", content=NOTE).raise_for_status()
    paths = site.ann.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path, methods in paths.items() for method in methods if path != "/health"]
    routes += [("get", path) for path in ("/", "/view/{run}", "/files", "/docs", "/openapi.json")]
    assert len(routes) > 20
    for method, path in routes:
        url = path.format(run=run, kind="documents", name="plan.md")
        for headers in ({}, {"Authorization": "Bearer wrong"}, {"Cookie": "tieout=wrong", "Accept": "text/html"}):
            assert site.nobody.request(method, url, headers=headers).status_code == 401, url
        for other in (site.bob, site.boss) if method != "put" else ():
            response = other.request(method, url)
            assert response.status_code == 404 or url == path, url
            assert run not in response.text
            assert "plan.md" not in response.text
    assert site.bob.get("/stats").json()["runs"] == 0
    for name in (run, "plan.md"):
        assert site.bob.post("/audit", json={"text": "It rose 5%.", "evidence": [name]}).status_code == 422
    assert [site.ann.get(f"/runs/{name}").status_code for name in ("last", run[:-1])] == [404, 404]
    assert site.nobody.get("/health").json() == {"status": "ok"}


def test_a_token_is_kept_only_as_a_hash_and_can_be_revoked(serve):
    site = serve()
    site.ann.ask()
    assert not any(site.tokens["ann"].encode() in path.read_bytes() for path in home().rglob("*") if path.is_file())
    users.revoke("ann")
    assert site.ann.get("/runs").status_code == 401


def test_the_cookie_alone_changes_nothing(serve):
    site = serve(parallel=0)
    cookie, body = {"Cookie": f"tieout={site.tokens['ann']}"}, {"request": "IBM"}
    assert site.nobody.get("/runs", headers=cookie).status_code == 200
    assert site.nobody.post("/runs", json=body, headers=cookie).status_code == 401
    assert site.nobody.post("/runs", json=body, headers=cookie | {"X-Tieout": "page"}).status_code == 202


def test_uploads_reach_only_their_users_runs(serve, tmp_path):
    site = serve({})
    (tmp_path / "shared.md").write_text("# Project Heron\n\nProject Heron is the move to a warehouse in Leeds.\n")
    site.jobs.desk.knowledge.add(tmp_path / "shared.md")
    prices = "Date,Close\n" + "".join(f"2012-12-{day},{day}\n" for day in (10, 11, 12, 13, 14))
    for name, content in {"documents/plan.md": NOTE, "prices/ZQX.csv": prices, "prices/IBM.csv": prices}.items():
        assert site.ann.put(f"/uploads/{name}", content=content).status_code == 201

    def last_close(client, symbol):
        return [fact["value"] for fact in client.ask(f"{symbol} in 2012")["facts"] if fact["metric"] == "last_close"]

    assert "lighthouse" in site.ann.ask(QUESTION)["report"]
    assert "Leeds" in site.ann.ask("What is Project Heron?")["report"]
    assert last_close(site.ann, "ZQX") == last_close(site.ann, "IBM") == [14]
    site.model.prompts.clear()
    assert "lighthouse" not in str(site.bob.ask(QUESTION))
    assert (last_close(site.bob, "ZQX"), last_close(site.bob, "IBM")[0] > 100) == ([], True)
    assert site.ann.get("/uploads/documents/plan.md").text == NOTE
    assert site.ann.delete("/uploads/documents/plan.md").status_code == 204
    assert "lighthouse" not in str(site.ann.ask(QUESTION))
    assert not any("lighthouse" in prompt.text for prompt in site.model.prompts)


def test_an_audit_takes_uploads_and_runs_as_evidence(serve):
    ann = serve().ann
    ann.put("/uploads/prices/IBM.csv", content=(SAMPLE_PRICES / "IBM.csv").read_bytes())
    asked = {
        "text": "Apple returned 32.6% in 2012.\nIBM returned 9.9% in 2012.",
        "evidence": [ann.ask()["run"], "IBM.csv"],
    }
    assert [figure["verdict"] for figure in ann.post("/audit", json=asked).json()["figures"]] == [
        "tied",
        "contradicted",
    ]


def test_a_request_cannot_name_a_server_path_a_model_or_a_tool(serve, make_desk, tmp_path):
    note, tasks = tmp_path / "private.md", (DEFAULT_DESK / "tasks.yaml").read_text("utf-8")
    note.write_text("Apple returned 32.6% in 2012, says Quillfeather.")
    saving = tasks.replace("\ndraft:\n", f"\ndraft:\n  output_file: '{tmp_path}/out/{{name}}.md'\n")
    ann = serve(desk=make_desk({"crews/saving/tasks.yaml": saving})).ann
    for more in (
        {"model": "openai/gpt-4o"},
        {"model": f"local/{note}"},
        {"base_url": "http://127.0.0.1/v1"},
        {"data": [str(note)]},
        {"tools": ["read_note"]},
        {"crew": "missing"},
        {"crew": "saving"},
        {"crew": "saving", "inputs": {"name": "../private"}},
        {"as_of": "2999-01-01"},
        {"request": " "},
    ):
        assert ann.post("/runs", json={"request": "IBM"} | more).status_code == 422, more
    assert ann.post("/audit", json={"text": "5%", "evidence": [str(note)]}).status_code == 422
    assert ann.post("/audit", json={"text": str(note)}).text.count("32.6") == 0
    for asked in ({"request": f"Review {note}"}, {"request": "Review it", "inputs": {"note": str(note)}}):
        assert "no uploaded file" in ann.ask(**asked, crew="note_review")["error"]
    ann.put("/uploads/documents/mine.md", content=note.read_bytes())
    assert "32.6%" in ann.ask("Review mine.md", crew="note_review")["report"]


def test_a_bad_upload_is_refused_with_its_cause_and_the_old_file_stays(serve):
    ann = serve(parallel=0).ann
    ann.put("/uploads/documents/plan.md", content=NOTE)
    for name, content, cause in (
        ("documents/plan.md", "", "empty"),
        ("documents/plan.pdf", "not a PDF", "plan.pdf"),
        ("documents/plan.py", "print()", "must end in"),
        ("documents/..%5Cplan.md", NOTE, "no folder"),
        ("prices/ZQX.csv", "hello", "ZQX.csv"),
    ):
        response = ann.put(f"/uploads/{name}", content=content)
        assert (response.status_code, cause in response.text) == (422, True), response.text
    assert [(each["name"], each["size"]) for each in ann.get("/uploads").json()["uploads"]] == [
        ("plan.md", len(NOTE.encode()))
    ]


@pytest.mark.parametrize(("target", "size"), [("PUT /uploads/documents/a.md", MAX_UPLOAD), ("POST /runs", MAX_BODY)])
def test_an_oversized_body_is_refused_before_any_of_it_is_sent(serve, target, size):
    site = serve(parallel=0)
    with socket.create_connection(("127.0.0.1", site.ann.base_url.port), timeout=30) as connection:
        head = f"{target} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {site.tokens['ann']}\r\n"
        connection.sendall(f"{head}Content-Length: {size + 1}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_body_of_no_stated_length_is_cut_off_at_the_limit(serve, monkeypatch):
    monkeypatch.setattr("tieout.server.gate.MAX_UPLOAD", 1000)
    ann = serve(parallel=0).ann
    assert ann.put("/uploads/documents/a.md", content=iter([b"word " * 150] * 2)).status_code == 413


def test_schemathesis_finds_no_500_and_no_reply_outside_the_schema(serve, make_desk, gated_tasks, tmp_path):
    site = serve(desk=make_desk({"crews/gated/tasks.yaml": gated_tasks}))
    runs = [site.boss.ask(crew=crew)["run"] for crew in ("default", "gated")]
    # Some of its requests name real runs, or it would see little but 404.
    config = f"[dictionaries.runs]\nvalues = {runs}\n[parameters]\nrun = {{dictionary = 'runs', probability = 0.7}}\n"
    (tmp_path / "schemathesis.toml").write_text(config)
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance,ignored_auth"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site.url}/openapi.json", "--checks", checks]
    command += ["-H", f"Authorization: Bearer {site.tokens['boss']}", "--phases", "examples,coverage,fuzzing"]
    done = subprocess.run(
        [*command, "-n", "15", "--seed", "1"], cwd=tmp_path, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    assert int(re.search(r"(\d+) generated", done.stdout)[1]) > 300
