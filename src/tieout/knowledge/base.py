"""The knowledge base of one desk: what goes in, and the ways to ask it."""

import os
import re
import socket
import threading
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from tieout import language, settings
from tieout.card import Subject
from tieout.errors import DataError, DeskError, UsageError, unknown
from tieout.evidence import Evidence, Passage, content_hash
from tieout.knowledge import readers
from tieout.knowledge.companies import by_company
from tieout.knowledge.documents import Added, Document
from tieout.knowledge.store import Entry, Store

if TYPE_CHECKING:
    from tieout.knowledge.quotes import FindFigures
    from tieout.knowledge.vectors import Vectors

DEFAULT_EMBEDDER = "Xenova/all-MiniLM-L6-v2"
MAX_QUERY = 2000
MAX_HITS = 100

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Progress = Callable[[int, int, str], None]


class KnowledgeBase:
    """Safe to share between threads and processes. Nothing is loaded or read until first use.

    `folders` are synced on first use. A file in a later folder hides one of the same name in an earlier.
    `owner` is the desk's settings file. A copy of it in another folder is refused while the first keeps the id.
    """

    def __init__(
        self, desk_id: str, folders: Sequence[Path] = (), *, embedder: str = DEFAULT_EMBEDDER, owner: Path | None = None
    ) -> None:
        self._owner = owner
        self.desk_id, self.folders, self.embedder = desk_id, tuple(folders), embedder
        self._lock = threading.RLock()
        self._synced: set[bool] = set()
        self._statements: dict[tuple[Entry, str, str], Evidence] = {}

    def add(
        self,
        paths: Paths,
        *,
        progress: Progress | None = None,
        company: str | None = None,
        ticker: str | None = None,
        form: str | None = None,
        year: int | None = None,
        quarter: int | None = None,
        published: date | None = None,
    ) -> list[Added]:
        """Add files, and folders of them. One that fails does not stop the rest.

        `progress(done, total, file)` is called before each file, and once at the end. The other keywords
        correct what the documents say of themselves, and outlast a change to the file.
        """
        given = _corrections(company, ticker, form, year, quarter, published)
        named = [Path(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
        named = [path.expanduser().resolve() for path in named]
        files = list(dict.fromkeys(file for path in named for file in _files(path) or [path]))
        own = set(self._folder_files().values())
        results = []
        for done, file in enumerate(files):
            if progress:
                progress(done, len(files), file.name)
            results.append(self._index(file, given, synced=file in own))
            if results[-1].outcome != "failed":
                self._embed()
        if progress:
            progress(len(files), len(files), "")
        return results

    def add_edgar(
        self, ticker: str, *, forms: Sequence[str] = (), count: int = 1, progress: Progress | None = None
    ) -> list[Added]:
        """Download and add a company's latest `count` filings of each form: by default, its periodic reports."""
        from tieout.knowledge import edgar

        filings = edgar.download(ticker, self._folder / "edgar", forms or edgar.PERIODIC, count)
        results = []
        for done, filing in enumerate(filings):
            if progress:
                progress(done, len(filings), filing.path.name)
            if filing.failure:
                results.append(Added(file=filing.path.name, outcome="failed", cause=filing.failure))
            else:
                results += self.add(filing.path, ticker=filing.ticker, form=filing.form, published=filing.published)
        if progress:
            progress(len(filings), len(filings), "")
        return results

    def documents(self) -> list[Document]:
        self._sync()
        return sorted((entry.document for entry in self._store.entries()), key=lambda document: document.file)

    def unread(self) -> list[Added]:
        """The files in the desk's folders that could not be read, each with its cause."""
        self._sync()
        skipped = self._store.skipped().items()
        return [Added(file=Path(path).name, outcome="failed", cause=cause) for path, (_, cause) in skipped if cause]

    def remove(self, name: str) -> Document:
        """Forget a document, named as `documents()` lists it or by its path. The file itself is left alone."""
        self._sync()
        with self._store.lock:
            entries = {entry.document.file: entry for entry in self._store.entries()}
            by_path = {entry.document.path: entry for entry in entries.values()}
            entry = entries.get(name) or by_path.get(str(Path(name).expanduser().resolve()))
            if entry is None:
                raise UsageError(unknown("document", name, entries))
            self._store.delete(entry.document.path)
            self._store.forget_corrections(entry.document.path)
            self._store.skip(entry.document.path, entry.stamp, "")
        return entry.document

    def search(self, query: str, k: int = 5, *, as_of: date | None = None) -> list[Passage]:
        """The best passages, at most one from a page. None, if nothing in the documents bears on the query."""
        from tieout.knowledge.search import search

        if not 1 <= k <= MAX_HITS:
            raise UsageError(f"k must be between 1 and {MAX_HITS}, not {k}.")
        if len(query) > MAX_QUERY:
            raise UsageError(f"a query can have at most {MAX_QUERY:,} characters; this one has {len(query):,}.")
        self._sync()
        entries = self._embed()
        return search(self._store, self._vectors, entries, _printable(query), k, as_of)

    def companies(self) -> list[Subject]:
        """The companies that the documents are about."""
        if not self._folder.exists() and all(map(_is_starter, self._folder_files())):
            return []  # every run asks, and one with no documents should not pay for a store
        self._sync(starters=False)
        return list(by_company(self._store.entries()))

    def quote(self, passage: Passage, quote: str, figure: str, label: str, find: "FindFigures") -> Evidence:
        """A figure in a quote from a passage's page, as a `quoted` fact. A passage from elsewhere is its own page."""
        from tieout.knowledge.quotes import quoted_figure

        entry = next((entry for entry in self._store.entries() if entry.document.file == passage.file), None)
        sections = self._store.pages(entry.id, passage.page, passage.page) if entry else []
        page = "\n".join(section.page_text for section in sections) or passage.text
        return quoted_figure(passage, page, quote, figure, label, entry.document if entry else None, find)

    def undated(self) -> set[str]:
        """The documents that an as-of date cannot hold back, without the starter ones."""
        documents = (entry.document for entry in self._store.entries())
        return {each.file for each in documents if not each.public_by and not _is_starter(Path(each.file))}

    def statements(self, symbol: str, as_of: date) -> Evidence:
        """Every figure in a company's statements that was public on `as_of`, from the oldest filing to the newest."""
        self._sync(starters=False)
        parts = []
        for subject, entries in by_company(self._store.entries()).items():
            if subject.symbol.casefold() != symbol.casefold():
                continue
            # A broker's tables mix estimates with its own restatements.
            known = [e for e in entries if e.document.known_on(as_of) and e.document.form != "research note"]
            for entry in sorted(known, key=lambda entry: entry.document.public_by or date.min):
                key = (entry, subject.symbol, language.current.get())
                if key not in self._statements:
                    self._statements[key] = self._read_figures(entry, subject.symbol)
                parts += [Evidence(subjects=[subject]), self._statements[key]]
        return Evidence.merge(parts)

    def _read_figures(self, entry: Entry, symbol: str) -> Evidence:
        from tieout.knowledge.cover import COVER_PAGES, shares_outstanding
        from tieout.knowledge.outline import STATEMENTS
        from tieout.knowledge.statements import read_statements

        found = read_statements(entry.document, symbol, self._store.fetch(self._store.of_kind([entry.id], STATEMENTS)))
        periods = [fact.period for fact in found.facts if fact.period and not fact.start]
        if not periods or not entry.document.form.startswith("10-"):
            return found
        own, cover = max(periods, key=lambda period: period.end), self._store.pages(entry.id, 1, COVER_PAGES)
        return Evidence.merge([found, shares_outstanding(entry.document, symbol, own, cover)])

    @cached_property
    def _folder(self) -> Path:
        return settings.home() / "knowledge" / _folder_name(self.desk_id)

    @cached_property
    def _store(self) -> Store:
        store = Store(self._folder)
        if self._owner:
            with FileLock(self._folder / "owner.lock"):
                self._claim(self._owner.resolve())
        return store

    def _claim(self, owner: Path) -> None:
        """Each machine has its own record, since a worker may keep the same desk at another path."""
        record = self._folder / f"owner-{_folder_name(socket.gethostname())}"
        first = Path(os.fsdecode(record.read_bytes())) if record.exists() else None
        if first == owner:
            return
        has_id = rf"(?m)^id:\s*['\"]?{re.escape(self.desk_id)}(?![\w.-])"
        if first and first.is_file() and re.search(has_id, first.read_text("utf-8", "replace")):
            raise DeskError(
                f"the id '{self.desk_id}' belongs to the desk at {first.parent}, whose documents this one would see. "
                f"Give {owner} another id."
            )
        record.write_bytes(os.fsencode(owner))

    @cached_property
    def _vectors(self) -> "Vectors":
        from tieout.knowledge.vectors import shared

        return shared(self._folder / "vectors" / _folder_name(self.embedder), self.embedder)

    def _folder_files(self) -> dict[Path, Path]:
        folders = [Path(folder).resolve() for folder in self.folders]
        return {file.relative_to(folder): file for folder in folders for file in _files(folder)}

    def _sync(self, *, starters: bool = True) -> None:
        """Bring the store in line with the folders, once. Only search needs the starter documents."""
        if self._synced & {True, starters}:
            return
        with self._lock:
            if self._synced & {True, starters}:
                return
            files = self._folder_files()
            paths = {str(file) for file in files.values()}
            entries, skipped = self._store.entries(), self._store.skipped()
            gone = [entry.document.path for entry in entries if entry.synced]
            gone += [path for path, (_, cause) in skipped.items() if cause]
            for path in set(gone) - paths:
                self._store.delete(path)
            seen = {(entry.document.path, entry.stamp) for entry in entries}
            seen |= {(path, stamp) for path, (stamp, _) in skipped.items()}
            for name, file in files.items():
                if (starters or not _is_starter(name)) and (str(file), stamp := _stamp(file)) not in seen:
                    added = self._index(file, {}, synced=True)
                    if added.outcome == "failed":
                        self._store.skip(_printable(str(file)), stamp, added.cause)
            self._synced.add(starters)

    def _index(self, path: Path, corrections: dict[str, object], *, synced: bool) -> Added:
        """Put a file's text in the store. If it cannot be read, what the store has of it stays."""
        from tieout.knowledge.identity import identify
        from tieout.knowledge.outline import outline

        with self._store.lock:
            entries = self._store.entries()
            old = next((entry for entry in entries if entry.document.path == str(path)), None)
            try:
                stamp, data = _stamp(path), readers.load(path)
                digest = sha256(data).hexdigest()
                twins = (e for e in entries if e.digest == digest and e.document.file == path.name and not synced)
                old = old or next(twins, None)
                unchanged = old is not None and old.digest == digest
                sections = [] if unchanged else readers.read(path, data)
            except OSError as error:
                return Added(file=path.name, outcome="failed", cause=(error.strerror or str(error)).lower())
            except DataError as error:
                return Added(file=_printable(path.name), outcome="failed", cause=str(error))
            name = old.document.file if old else _free_name(path, {entry.document.file for entry in entries})
            if corrections:
                self._store.correct(old.document.path if old else str(path), corrections)
            if unchanged:
                self._store.restamp(str(path), stamp)
                return Added(file=name, outcome="unchanged")
            document, kinds = identify(name, path, sections), outline(dict(enumerate(sections)))
            self._store.put(document, sections, kinds, digest, stamp, old.synced if old else synced)
            return Added(file=name, outcome="replaced" if old else "added")

    def _embed(self) -> list[Entry]:
        """Bring the vectors in line with the store. This also finishes what a killed process left."""
        from tieout.knowledge.vectors import gists

        with self._lock:
            embedded = self._vectors.documents()  # read first, so that another process's newest is not taken for stale
            entries = self._store.entries()
            for key in embedded - {entry.key for entry in entries}:
                self._vectors.remove(key)
            for entry in entries:
                if entry.key not in embedded and entry.key not in self._vectors.documents():
                    sections = self._store.sections(entry.id)
                    self._vectors.add(entry.key, gists(sections))
        return entries


def _corrections(
    company: str | None, ticker: str | None, form: str | None, year: int | None, quarter: int | None, day: date | None
) -> dict[str, object]:
    if year is not None and not 1900 <= year <= 2200:
        raise UsageError(f"the year must be written in full, such as 2023, not {year}.")
    if quarter is not None and not 1 <= quarter <= 4:
        raise UsageError(f"the quarter must be 1, 2, 3 or 4, not {quarter}.")
    fields = {"company": company, "ticker": ticker and ticker.upper(), "form": form, "year": year, "quarter": quarter}
    given = {name: value for name, value in {**fields, "published": day}.items() if value is not None}
    try:
        checked = Document.model_validate({"file": "", "path": "", **given})
    except ValueError as error:
        raise UsageError(f"a correction is not valid: {error}") from error
    return checked.model_dump(mode="json", include=set(given))


def _files(folder: Path) -> list[Path]:
    """The readable kinds of file under a folder, without hidden ones and Word's lock files."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in readers.SUFFIXES and path.is_file())
    return sorted(p for p in found if not any(part.startswith((".", "~$")) for part in p.relative_to(folder).parts))


def _is_starter(name: Path) -> bool:
    return name.suffix == ".md" and (settings.DEFAULT_DESK / "knowledge" / name).exists()


def _printable(text: str) -> str:
    """File names and arguments can hold bytes that are not text."""
    return text.encode(errors="replace").decode()


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size}:{status.st_mtime_ns}"


def _free_name(path: Path, taken: set[str]) -> str:
    """The file's name, with as many of its folders as set it apart: "acme/10-K.pdf"."""
    names = ("/".join(path.parts[-depth:]) for depth in range(1, len(path.parts)))
    return next((name for name in names if name not in taken), str(path))


def _folder_name(name: str) -> str:
    """Readable, safe on any file system, and different for each name."""
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', name)[-40:].strip('-')}-{content_hash(name)[:12]}"
