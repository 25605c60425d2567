"""Sections' vectors in Chroma. All of it can be rebuilt from the store."""

import json
import os
import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from filelock import FileLock

from tieout.errors import Stopped
from tieout.evidence import content_hash
from tieout.knowledge import embedder
from tieout.knowledge.documents import SHORT, Section
from tieout.knowledge.store import SECTIONS

_BATCH = 1000
_FEW_SECTIONS = 200
_ABSTRACT = 400  # characters


def gists(sections: dict[int, Section]) -> dict[int, str]:
    """What to embed of each section. Embedding is nearly all the cost of adding a document.

    A short document is embedded as far as the model reads. A long one gets an abstract of each page: its
    headings and row labels, then its sentences' openings. Lexical search covers every word of both.
    """
    if len(sections) <= _FEW_SECTIONS and max((section.page for section in sections.values()), default=0) <= SHORT:
        return {number: f"{section.title}\n{section.text}" for number, section in sections.items() if section.text}
    repeated = Counter(line for section in sections.values() for line in set(section.text.split("\n")[:3]))
    abstracts = {}
    for number, section in sections.items():
        text = "\n".join(line for line in section.text.split("\n") if repeated[line] < len(sections) / 5)
        headings = re.findall(r"(?m)^[A-Z][^\n.\d$]{3,60}(?=$| [$(\d])", text)
        openings = re.findall(r"(?:^|[.。]\s*\n)([^\n.。]{20,70})", text)
        parts = dict.fromkeys([section.title, *headings[:12], *openings, text[:_ABSTRACT]])
        abstracts[number] = re.sub(r"[\W\d]+", " ", " ".join(parts))[:_ABSTRACT]
    return abstracts


class Vectors:
    def __init__(self, folder: Path, model: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._model = folder, model
        self._threads, self._processes = threading.Lock(), FileLock(folder / "lock")
        self._client: Any = None
        self._collection: Any = None
        self._revision = ""

    def documents(self) -> set[str]:
        """The keys of the documents whose vectors are all in."""
        return set(self._state()["documents"])

    def add(self, document: str, texts: dict[int, str]) -> None:
        vectors = self._embed(texts.values())
        ids = [f"{document}:{section}" for section in texts]
        with self._open() as collection:
            self._record(self.documents())  # if this process is killed, the others must still reopen
            for start in range(0, len(ids), _BATCH):
                batch = ids[start : start + _BATCH]
                collection.upsert(batch, vectors[start : start + _BATCH], [{"document": document}] * len(batch))
            self._record(self.documents() | {document})

    def remove(self, document: str) -> None:
        with self._open() as collection:
            self._record(self.documents() - {document})
            collection.delete(where={"document": document})

    def nearest(self, query: str, documents: Sequence[str], count: int) -> dict[int, float]:
        """The cosine similarity of the nearest sections of these documents."""
        model = embedder.load(self._model)
        if not model.reads(query):
            return {}
        vector = model(query)
        with self._open() as collection:
            where = None if self.documents() == set(documents) else {"document": {"$in": list(documents)}}
            found = collection.query([vector], n_results=count, where=where, include=["distances"])
        pairs = [(*name.split(":"), far) for name, far in zip(found["ids"][0], found["distances"][0], strict=True)]
        return {int(section): 1 - far for document, section, far in pairs if document in documents}

    def _embed(self, texts: Iterable[str]) -> list[Any]:
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            return list(pool.map(embedder.load(self._model), texts))

    @contextmanager
    def _open(self) -> Iterator[Any]:
        """Chroma keeps its index in memory and knows of no other process: take turns, and reopen after their writes."""
        import chromadb
        from chromadb.config import Settings

        with self._threads, self._processes:
            revision = self._state()["revision"]
            if self._client is None or revision != self._revision:
                if self._client is not None:
                    self._client.close()
                # Every setting that matters is given, since Chroma also reads them from the environment.
                settings = Settings(
                    chroma_api_impl="chromadb.api.rust.RustBindingsAPI",
                    anonymized_telemetry=False,
                    chroma_otel_granularity=None,
                )
                self._client = chromadb.PersistentClient(self._folder / "chroma", settings)
                self._collection = self._client.get_or_create_collection(
                    "sections", embedding_function=None, configuration={"hnsw": {"space": "cosine"}}
                )
                self._revision = revision
            yield self._collection

    def _state(self) -> Any:
        path = self._folder / "state.json"
        return json.loads(path.read_bytes()) if path.exists() else {"revision": "", "documents": []}

    def _record(self, documents: set[str]) -> None:
        self._revision = uuid4().hex
        draft = self._folder / "state.tmp"
        draft.write_text(json.dumps({"revision": self._revision, "documents": sorted(documents)}))
        draft.replace(self._folder / "state.json")


class ServerVectors(Vectors):
    """On a Chroma server. Machines number their documents differently, so there a document is known by its digest.

    The local state lists this machine's documents, so that it never takes another machine's for stale.
    """

    def __init__(self, folder: Path, model: str, url: str) -> None:
        super().__init__(folder / "server", model)
        self._url, self._name = url, "tieout-" + content_hash("/".join(folder.parts[-3:]))[:32]

    def documents(self) -> set[str]:
        whole = self._whole()
        return {key for key in super().documents() if _digest(key) in whole}

    def add(self, document: str, texts: dict[int, str]) -> None:
        if (digest := _digest(document)) not in self._whole():
            ids, vectors = [f"{digest}:{section % SECTIONS}" for section in texts], self._embed(texts.values())
            about = [{"document": digest, "last": name == ids[-1]} for name in ids]
            with self._open() as collection:
                for start in range(0, len(ids), _BATCH):
                    collection.upsert(*(column[start : start + _BATCH] for column in (ids, vectors, about)))
        with self._threads, self._processes:
            self._record(super().documents() | {document})

    def remove(self, document: str) -> None:
        with self._threads, self._processes, self._open() as collection:
            kept = super().documents() - {document}
            if _digest(document) not in map(_digest, kept):
                collection.delete(where={"document": _digest(document)})
            self._record(kept)

    def nearest(self, query: str, documents: Sequence[str], count: int) -> dict[int, float]:
        model = embedder.load(self._model)
        if not (documents and model.reads(query)):
            return {}
        firsts = {_digest(key): int(key.partition("-")[0]) * SECTIONS for key in documents}
        with self._open() as collection:
            where = {"document": {"$in": list(firsts)}}
            found = collection.query([model(query)], n_results=count, where=where, include=["distances"])
        pairs = [(*name.split(":"), far) for name, far in zip(found["ids"][0], found["distances"][0], strict=True)]
        return {firsts[digest] + int(index): 1 - far for digest, index, far in pairs}

    def _whole(self) -> set[str]:
        with self._open() as collection:
            return {name.partition(":")[0] for name in collection.get(where={"last": True}, include=[])["ids"]}

    @contextmanager
    def _open(self) -> Iterator[Any]:
        import chromadb
        import httpx
        from chromadb.config import Settings
        from chromadb.errors import ChromaError

        try:
            if self._collection is None:
                settings = Settings(anonymized_telemetry=False, chroma_otel_granularity=None)
                self._collection = chromadb.HttpClient(self._url, settings=settings).get_or_create_collection(
                    self._name, embedding_function=None, configuration={"hnsw": {"space": "cosine"}}
                )
            yield self._collection
        except (ChromaError, httpx.HTTPError, ValueError) as error:
            self._collection = None
            # An outage is not a gap in the documents: the run stops, and can be resumed.
            raise Stopped(f"The Chroma server in TIEOUT_CHROMA cannot be used: {error}") from error


def _digest(key: str) -> str:
    return key.partition("-")[2]


def shared(folder: Path, model: str) -> Vectors:
    return _shared(folder, model, os.environ.get("TIEOUT_CHROMA", ""))


@cache  # Chroma has one client for a folder in a process
def _shared(folder: Path, model: str, url: str) -> Vectors:
    return ServerVectors(folder, model, url) if url else Vectors(folder, model)
