"""Documents, their text and its lexical index, in one SQLite file. A document goes in whole or not at all."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any

from filelock import FileLock

from tieout.errors import DataError
from tieout.knowledge.documents import Document, Section, split
from tieout.knowledge.words import headwords, tokens

FORMAT = 1

# An id holds its parents, so that a match needs no join: document, then section, then passage.
SECTIONS = 1 << 20
PASSAGES = 1 << 8

_SCHEMA = f"""
PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, digest TEXT, stamp TEXT, synced INTEGER, sections INTEGER,
    document TEXT
);
CREATE TABLE sections (id INTEGER PRIMARY KEY, page INTEGER, title TEXT, text TEXT, kind TEXT);
CREATE INDEX kinds ON sections (id, kind) WHERE kind != '';
CREATE TABLE headwords (first TEXT, phrases TEXT, section INTEGER);
CREATE INDEX headwords_by_first ON headwords (first);
CREATE VIRTUAL TABLE passages USING fts5(words, tokenize = 'porter unicode61');
CREATE TABLE corrections (path TEXT PRIMARY KEY, fields TEXT);
CREATE TABLE skipped (path TEXT PRIMARY KEY, stamp TEXT, cause TEXT);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


@dataclass(frozen=True)
class Entry:
    """A document as stored, with the user's corrections laid over it."""

    id: int
    digest: str
    stamp: str  # size and time of change, which spare a folder's files from being read again
    synced: bool  # it came from a desk's folder, and goes when its file does
    sections: int
    document: Document

    @property
    def key(self) -> str:
        return f"{self.id}-{self.digest[:16]}"


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._path = folder / "documents.sqlite"
        self.lock = FileLock(folder / "lock")  # held by whoever decides what to write
        with FileLock(folder / "schema.lock"), self._open() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version == 0:
                db.executescript(_SCHEMA)
            elif version > FORMAT:
                raise DataError(f"{self._path} was written by a later release of tieout. Upgrade tieout to open it.")

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=60)) as db, db:
                yield db
        except sqlite3.DatabaseError as error:
            raise DataError(f"the knowledge base {self._path} cannot be used: {error}") from error

    def _rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._open() as db:
            return db.execute(sql, parameters).fetchall()

    def entries(self) -> list[Entry]:
        rows = self._rows(
            "SELECT id, digest, stamp, synced, sections, json_patch(document, coalesce(fields, '{}'))"
            " FROM documents LEFT JOIN corrections USING (path) ORDER BY id"
        )
        return [
            Entry(n, digest, stamp, bool(synced), size, _document(text))
            for n, digest, stamp, synced, size, text in rows
        ]

    def put(
        self,
        document: Document,
        sections: Sequence[Section],
        kinds: dict[int, str],
        digest: str,
        stamp: str,
        synced: bool,
    ) -> None:
        """Store a document in place of any from the same path. `kinds` is its outline."""
        with self._open() as db:
            _delete(db, document.path)
            row = (document.path, digest, stamp, synced, len(sections), document.model_dump_json())
            first = (db.execute("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0) * SECTIONS
            for index, section in enumerate(sections):
                number = first + index
                fields = (number, section.page, section.title, section.text, kinds.get(index, ""))
                db.execute("INSERT INTO sections VALUES (?, ?, ?, ?, ?)", fields)
                names = [(name[0], "|".join(name), number) for name in headwords(section.title) if section.text]
                db.executemany("INSERT INTO headwords VALUES (?, ?, ?)", names)
                words = [" ".join(tokens(f"{section.title}\n{text}")) for text in split(section.text)]
                db.executemany("INSERT INTO passages (rowid, words) VALUES (?, ?)", enumerate(words, number * PASSAGES))

    def delete(self, path: str) -> None:
        with self._open() as db:
            _delete(db, path)

    def restamp(self, path: str, stamp: str) -> None:
        self._rows("UPDATE documents SET stamp = ? WHERE path = ?", stamp, path)

    def correct(self, path: str, fields: dict[str, object]) -> None:
        self._rows(
            "INSERT INTO corrections VALUES (?, ?)"
            " ON CONFLICT (path) DO UPDATE SET fields = json_patch(fields, excluded.fields)",
            path,
            json.dumps(fields, default=str),
        )

    def forget_corrections(self, path: str) -> None:
        self._rows("DELETE FROM corrections WHERE path = ?", path)

    def skip(self, path: str, stamp: str, cause: str) -> None:
        """Leave a folder's file alone until it changes: it cannot be read or, with no cause, the user removed it."""
        self._rows("INSERT OR REPLACE INTO skipped VALUES (?, ?, ?)", path, stamp, cause)

    def skipped(self) -> dict[str, tuple[str, str]]:
        return {path: (stamp, cause) for path, stamp, cause in self._rows("SELECT * FROM skipped")}

    def sections(self, document: int) -> dict[int, Section]:
        rows = self._rows("SELECT id, page, title, text FROM sections WHERE id BETWEEN ? AND ?", *_span(document))
        return {number: Section(*fields) for number, *fields in rows}

    def pages(self, document: int, first: int, last: int) -> list[Section]:
        sql = "SELECT page, title, text FROM sections WHERE id BETWEEN ? AND ? AND page BETWEEN ? AND ? ORDER BY id"
        return [Section(*row) for row in self._rows(sql, *_span(document), first, last)]

    def fetch(self, numbers: Sequence[int]) -> dict[int, Section]:
        sql = "SELECT id, page, title, text FROM sections WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id"
        return {number: Section(*fields) for number, *fields in self._rows(sql, json.dumps(list(numbers)))}

    def kinds(self, sections: Sequence[int]) -> dict[int, str]:
        """The kinds of those of these sections that have any."""
        sql = (
            "SELECT id, kind FROM sections INDEXED BY kinds WHERE kind != '' AND id IN (SELECT value FROM json_each(?))"
        )
        return dict(self._rows(sql, json.dumps(list(sections))))

    def of_kind(self, documents: Sequence[int], kinds: Iterable[str]) -> list[int]:
        sql = "SELECT id, kind FROM sections INDEXED BY kinds WHERE kind != '' AND id BETWEEN ? AND ?"
        wanted = set(kinds)
        with self._open() as db:
            rows = (row for document in documents for row in db.execute(sql, _span(document)))
            return [number for number, kind in rows if not wanted.isdisjoint(kind.split())]

    def headed(self, phrases: list[str]) -> dict[int, set[str]]:
        """The sections whose heading is some of these phrases, and which."""
        sql = "SELECT phrases, section FROM headwords WHERE first IN (SELECT value FROM json_each(?))"
        found: dict[int, set[str]] = {}
        for name, section in self._rows(sql, json.dumps(phrases)):
            if f"|{name}|" in f"|{'|'.join(phrases)}|":
                found.setdefault(section, set()).update(name.split("|"))
        return found

    def matches(self, terms: Sequence[str], documents: Sequence[int] | None) -> dict[str, list[int]]:
        """For each word or phrase, the passages that hold it: in these documents, or in all."""
        spans = [(0, 1 << 62)] if documents is None else [_span(document, PASSAGES) for document in documents]
        sql = "SELECT json_group_array(rowid) FROM passages WHERE passages MATCH ? AND rowid BETWEEN ? AND ?"
        found: dict[str, list[int]] = {term: [] for term in terms}
        with self._open() as db:
            for term, span in product(found, spans):
                quoted = f'"{" ".join(tokens(term))}"'  # tokens hold no quotes, so a query is never syntax
                found[term] += json.loads(db.execute(sql, (quoted, *span)).fetchone()[0])
        return found


_document = lru_cache(maxsize=10_000)(Document.model_validate_json)


def _span(document: int, scale: int = 1) -> tuple[int, int]:
    return document * SECTIONS * scale, (document + 1) * SECTIONS * scale - 1


def _delete(db: sqlite3.Connection, path: str) -> None:
    db.execute("DELETE FROM skipped WHERE path = ?", (path,))
    for (document,) in db.execute("DELETE FROM documents WHERE path = ? RETURNING id", (path,)).fetchall():
        db.execute("DELETE FROM sections WHERE id BETWEEN ? AND ?", _span(document))
        db.execute("DELETE FROM headwords WHERE section BETWEEN ? AND ?", _span(document))
        db.execute("DELETE FROM passages WHERE rowid BETWEEN ? AND ?", _span(document, PASSAGES))
