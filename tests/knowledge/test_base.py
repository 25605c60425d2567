import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from tieout import DataError, UsageError
from tieout.knowledge import KnowledgeBase
from tieout.settings import DEFAULT_DESK


def outcomes(added):
    return [(item.file, item.outcome) for item in added]


def python(code, *arguments):
    start = "import os, sys; from tieout.knowledge import KnowledgeBase\n"
    return subprocess.Popen(
        [sys.executable, "-c", start + code, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def test_add_skip_replace_remove(base, write, tmp_path):
    note, seen = write(tmp_path / "note.md", "The walrus fund holds timber."), []
    assert outcomes(base.add([note], progress=lambda *step: seen.append(step))) == [("note.md", "added")]
    assert seen == [(0, 1, "note.md"), (1, 1, "")]
    assert outcomes(base.add(tmp_path)) == [("note.md", "unchanged")]
    write(note, "The walrus fund holds copper.")
    assert outcomes(base.add(note)) == [("note.md", "replaced")]
    assert [hit.text for hit in base.search("walrus fund")] == ["The walrus fund holds copper."]
    with pytest.raises(UsageError, match=r"Did you mean 'note\.md'"):
        base.remove("notes.md")
    base.remove("note.md")
    assert base.documents() == base.search("walrus fund") == []
    assert note.exists()


def test_a_file_that_breaks_keeps_its_last_good_text(base, write, tmp_path):
    base.add(path := write(tmp_path / "note.pdf", "The walrus fund holds timber."))
    path.write_bytes(b"%PDF-1.4 cut short")
    other = write(tmp_path / "other.txt", "Another note.")
    assert outcomes(base.add([path, tmp_path / "absent.pdf", other])) == [
        ("note.pdf", "failed"),
        ("absent.pdf", "failed"),
        ("other.txt", "added"),
    ]
    assert base.search("walrus")[0].file == "note.pdf"


def test_two_files_of_one_name_are_both_kept(base, write, tmp_path):
    first, second = write(tmp_path / "a" / "n.txt", "Timber."), write(tmp_path / "b" / "n.txt", "Copper.")
    copy = write(tmp_path / "c" / "n.txt", "Timber.")
    assert outcomes(base.add([first, second, copy])) == [
        ("n.txt", "added"),
        ("b/n.txt", "added"),
        ("n.txt", "unchanged"),
    ]


def test_corrections_outlast_a_change_to_the_file(base, ten_k, write, tmp_path):
    path = write(tmp_path / "k.txt", ten_k())
    base.add(path)
    base.add(path, company="Brewster Ltd", ticker="brew", published=date(2023, 9, 1))
    base.add(write(path, ten_k() + "\nAmended."), year=2024)
    (document,) = KnowledgeBase(base.desk_id).documents()
    assert (document.ticker, document.year, document.published) == ("BREW", 2024, date(2023, 9, 1))
    assert [(c.symbol, c.names) for c in base.companies()] == [("BREW", ("Brewster", "Brewster Ltd"))]
    assert {f.period.year for f in base.statements("BREW", date(2024, 1, 1)).facts} == {2023, 2024}
    with pytest.raises(UsageError, match="in full"):
        base.add(path, year=23)


def test_desks_are_apart(write, tmp_path):
    KnowledgeBase("../a b").add(write(tmp_path / "secret.txt", "The walrus fund holds timber."))
    assert KnowledgeBase("../a b").search("walrus")
    assert KnowledgeBase("../a-b").search("walrus") == []


def test_folders_are_followed(base, write, tmp_path):
    def reopened():
        return KnowledgeBase(base.desk_id, [tmp_path / "default", tmp_path / "own", tmp_path / "absent"])

    write(tmp_path / "default" / "a.txt", "The walrus holds timber.")
    write(tmp_path / "own" / "a.txt", "The walrus holds copper.")
    gone, removed = (write(tmp_path / "own" / name, "Otters.") for name in ("b.txt", "c.txt"))
    (tmp_path / "own" / "bad.pdf").write_bytes(b"junk")
    assert [hit.text for hit in reopened().search("walrus")] == ["The walrus holds copper."]
    assert [(item.file, item.cause) for item in reopened().unread()] == [("bad.pdf", "it is damaged, or not a PDF")]
    gone.unlink()
    reopened().remove(str(removed))
    assert [document.file for document in reopened().documents()] == ["a.txt"]


def test_statements_need_neither_chroma_nor_the_starter_documents(base, ten_k, write, tmp_path, home):
    write(tmp_path / "k.txt", ten_k())
    code = """from datetime import date
base = KnowledgeBase(sys.argv[1], sys.argv[2:])
facts = base.statements(base.companies()[0].symbol, date.today()).facts
print(len(facts) > 50, {"chromadb", "onnxruntime"} & set(sys.modules))"""
    assert python(code, base.desk_id, DEFAULT_DESK / "knowledge", tmp_path).communicate()[0] == "True set()\n"
    (path,) = home.glob(f"knowledge/{base.desk_id}*/documents.sqlite")
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT count(*) FROM documents").fetchone() == (1,)


def test_processes_add_at_once_and_one_is_killed(base, write, tmp_path):
    animals = ["walrus", "otter", "heron", "badger", "marten", "osprey"]
    files = [write(tmp_path / f"{animal}.txt", f"The {animal} fund buys forests and sawmills.") for animal in animals]
    base.add(files[0])
    assert base.search("walrus")  # this process now holds Chroma open
    add = "KnowledgeBase(sys.argv[1]).add(sys.argv[2:])"
    die = "from tieout.knowledge.vectors import Vectors; Vectors.add = lambda *_: os._exit(9)\n"
    workers = [python(add, base.desk_id, *files[:5]), python(add, base.desk_id, *files[4::-1])]
    assert [(worker.communicate()[0], worker.returncode) for worker in workers] == [("", 0)] * 2
    killed = python(die + add, base.desk_id, files[5])
    assert (killed.communicate()[0], killed.returncode) == ("", 9)
    assert len(base.documents()) == 6
    for animal in animals:  # 1 is for the words, and the rest for the vector
        assert base.search(f"{animal} fund")[0].score == pytest.approx(1.6)


def test_no_request_once_the_embedder_is_on_disk(base, library, write, tmp_path, home):
    library.search("beta")
    base.add(write(tmp_path / "n.txt", "The walrus fund."))
    shutil.rmtree(next(home.glob(f"knowledge/{base.desk_id}*/vectors")))  # and vectors can be rebuilt
    code = """sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(7))
print(KnowledgeBase(sys.argv[1]).search("walrus")[0].file)"""
    assert python(code, base.desk_id).communicate()[0] == "n.txt\n"


def test_an_embedder_without_weights_is_named(base, write, tmp_path):
    with pytest.raises(DataError, match=r"has no tokenizer\.json"):
        KnowledgeBase(base.desk_id, embedder=str(tmp_path)).add(write(tmp_path / "n.txt", "The walrus fund."))
    assert base.search("walrus")[0].file == "n.txt"


def test_a_store_from_a_later_release_is_refused(base, home):
    base.documents()
    with closing(sqlite3.connect(next(home.glob(f"knowledge/{base.desk_id}*/documents.sqlite")))) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(DataError, match="later release"):
        KnowledgeBase(base.desk_id).documents()
