import subprocess
import sys

import pytest

from tieout import RunError, UsageError, list_runs
from tieout.journal import Store
from tieout.knowledge import KnowledgeBase
from tieout.knowledge.vectors import Vectors


def test_a_claim_holds_across_processes_until_its_holder_dies(cluster, tmp_path, monkeypatch):
    hold = "from tieout.journal import Store\nwith Store().claim('r'):\n print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", hold], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / "elsewhere"))
        assert Store().is_claimed("r")
        holder.kill()
    with Store().claim("r", patience=60):
        assert Store().is_claimed("r")
    assert not Store().is_claimed("r")


def test_machines_share_vectors_though_they_number_their_documents_differently(cluster, tmp_path, monkeypatch):
    (tmp_path / "staff.md").write_text("The company dismissed a tenth of its employees.")
    (tmp_path / "ovens.md").write_text("The bakery bought two ovens for bread and pastries.")

    def machine(name, files):
        monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / name))
        (base := KnowledgeBase("shared")).add([tmp_path / file for file in files])
        return base

    def hits(base):
        return [(hit.file, round(hit.score, 4)) for hit in base.search("Which bakery equipment was purchased?")]

    one = machine("one", ["staff.md", "ovens.md"])
    with monkeypatch.context() as patch:
        patch.setattr(Vectors, "_embed", lambda *_: pytest.fail("embedded again"))
        two = machine("two", ["ovens.md"])
        two.add(tmp_path / "staff.md")
    with monkeypatch.context() as patch:
        patch.delenv("TIEOUT_CHROMA")
        assert hits(one) == hits(two) == hits(machine("alone", ["staff.md", "ovens.md"])) != []
    cluster.chroma.kill()
    try:
        with pytest.raises(RunError, match="Chroma server"):
            hits(one)
    finally:
        cluster.chroma.start().ready()
    assert hits(one) == hits(two)


def test_a_database_that_is_down_is_a_clear_error_without_its_password(cluster, monkeypatch):
    monkeypatch.setenv("TIEOUT_DATABASE", cluster.environment["TIEOUT_DATABASE"].replace("@", ":hunter22@"))
    before = list_runs()
    cluster.postgres.stop()
    try:
        with pytest.raises(RunError, match="TIEOUT_DATABASE cannot be used") as raised:
            list_runs()
        assert "hunter22" not in str(raised.value)
    finally:
        cluster.postgres.start().ready()
    assert list_runs() == before
    monkeypatch.setenv("TIEOUT_DATABASE", "mysql://nowhere")
    with pytest.raises(UsageError, match="must be a URL"):
        list_runs()
