"""Indexing beside CrewAI's stock PDF knowledge, and warm search at one and ten times the pages.

    python benchmarks/filings_speed.py DATA_FOLDER [--every N]

Both sides use the same embedding model, on the same threads. The stock reader takes minutes for each thousand
pages, so the comparison is on every Nth file. Peak memory needs Linux or macOS.
"""

import argparse
import os
import resource
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filings import questions

from tieout.knowledge import DEFAULT_EMBEDDER, KnowledgeBase, embedder


def index(desk: str, files: list[Path]) -> tuple[KnowledgeBase, float, int]:
    base, start = KnowledgeBase(desk), time.perf_counter()
    base.add(files)
    return base, time.perf_counter() - start, sum(document.pages for document in base.documents())


def index_stock(files: list[Path], home: str) -> float:
    os.environ.update(CREWAI_DISABLE_TELEMETRY="true", CREWAI_TRACING_ENABLED="false", CREWAI_STORAGE_DIR=home)
    os.environ.update(CREWAI_DISABLE_VERSION_CHECK="true", ANONYMIZED_TELEMETRY="false")
    from chromadb import EmbeddingFunction
    from crewai.knowledge.knowledge import Knowledge
    from crewai.knowledge.source.pdf_knowledge_source import PDFKnowledgeSource
    from crewai.rag.chromadb.config import ChromaDBConfig
    from crewai.rag.config.utils import set_rag_config

    class Same(EmbeddingFunction):
        def __init__(self) -> None:
            self.model = embedder.load(DEFAULT_EMBEDDER)

        def __call__(self, input: list[str]) -> list:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                return list(pool.map(self.model, input))

    set_rag_config(ChromaDBConfig(embedding_function=Same()))
    start = time.perf_counter()
    Knowledge("stock", [PDFKnowledgeSource(file_paths=files)]).add_sources()
    return time.perf_counter() - start


def search(base: KnowledgeBase, queries: list[str]) -> str:
    base.search("warm up: revenue")
    times = []
    for query in queries:
        start = time.perf_counter()
        base.search(query)
        times.append(1000 * (time.perf_counter() - start))
    return f"median {statistics.median(times):.0f} ms, 95th percentile {statistics.quantiles(times, n=20)[-1]:.0f} ms"


def report_search(base: KnowledgeBase, asked: list[dict]) -> None:
    pages = sum(document.pages for document in base.documents())
    nameless = [question["question"].replace(question["company"], "the company") for question in asked]
    print(f"Search of {pages:,} pages: {search(base, [question['question'] for question in asked])}")
    print(f"  with the company's name taken out: {search(base, nameless)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--every", type=int, default=9)
    options = parser.parse_args()
    files, asked = sorted((options.data.resolve() / "filings" / "pdf").glob("*.pdf")), questions(options.data)
    with tempfile.TemporaryDirectory() as home:
        os.environ["TIEOUT_HOME"] = home
        base, seconds, pages = index("all", files)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        print(f"Indexed {pages:,} pages in {seconds:.0f} s, with a peak of {peak:.0f} MB")
        report_search(base, asked)

        # Each company gets ten times the filings, so that choosing the company saves no more than before.
        for copy in range(9):
            (folder := Path(home, f"copy{copy}")).mkdir()
            for file in files:
                (folder / f"{copy}-{file.name}").symlink_to(file)
            base.add(folder)
        report_search(base, asked)

        sample = files[:: options.every]
        _, ours, pages = index("sample", sample)
        stock = index_stock(sample, home)
        print(f"{len(sample)} files, {pages} pages: {ours:.1f} s, against CrewAI's {stock:.0f} s: {stock / ours:.0f}x")


if __name__ == "__main__":
    main()
