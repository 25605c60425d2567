"""A company's latest filings, from the SEC's EDGAR."""

import os
import re
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import httpx
from pydantic import BaseModel, TypeAdapter, ValidationError

from tieout.errors import DataError, UsageError
from tieout.knowledge.readers import MAX_BYTES

ARCHIVE = "https://www.sec.gov"
API = "https://data.sec.gov"
PERIODIC = ("10-K", "10-Q", "20-F", "40-F")
MAX_COUNT = 20

_PAUSE = 0.11  # the SEC allows ten requests a second


@dataclass(frozen=True)
class Filing:
    path: Path
    ticker: str
    form: str
    published: date
    failure: str = ""


class _Company(BaseModel):
    cik_str: int
    ticker: str


class _Recent(BaseModel):
    accessionNumber: list[str]
    filingDate: list[date]
    form: list[str]
    primaryDocument: list[str]


class _Filings(BaseModel):
    recent: _Recent


class _Submissions(BaseModel):
    filings: _Filings


def download(ticker: str, folder: Path, forms: Sequence[str], count: int) -> list[Filing]:
    """The latest `count` filings of each form. One that is already in the folder is not fetched again."""
    contact = os.environ.get("TIEOUT_SEC_CONTACT", "").strip()
    if "@" not in contact or not (contact.isascii() and contact.isprintable()):
        raise UsageError("the SEC asks who is calling. Set TIEOUT_SEC_CONTACT to your email address.")
    if not 1 <= count <= MAX_COUNT:
        raise UsageError(f"count must be between 1 and {MAX_COUNT}, not {count}.")
    ticker = ticker.strip().upper().replace(".", "-")
    with httpx.Client(headers={"User-Agent": f"tieout {contact}"}, timeout=30) as client:
        try:
            listed = TypeAdapter(dict[str, _Company]).validate_json(
                _get(client, f"{ARCHIVE}/files/company_tickers.json")
            )
            cik = next((company.cik_str for company in listed.values() if company.ticker == ticker), None)
            if cik is None:
                raise DataError(f"the SEC lists no company with the ticker '{ticker}'.")
            recent = _Submissions.model_validate_json(
                _get(client, f"{API}/submissions/CIK{cik:010d}.json")
            ).filings.recent
        except ValidationError as error:
            raise DataError("the SEC's reply is not in the expected form. Try again later.") from error
        filings = []
        taken: Counter[str] = Counter()
        rows = zip(recent.filingDate, recent.form, recent.accessionNumber, recent.primaryDocument, strict=False)
        for published, form, accession, document in sorted(rows, reverse=True):
            if form not in forms or taken[form] == count:
                continue
            taken[form] += 1
            number = re.sub(r"\D", "", accession)
            name = re.sub(r"[^\w.-]", "-", f"{ticker}_{form}_{published}_{number[-6:]}{Path(document).suffix}")
            try:
                _save(client, f"{ARCHIVE}/Archives/edgar/data/{cik}/{number}/{quote(document, safe='')}", folder / name)
                filings.append(Filing(folder / name, ticker, form, published))
            except DataError as error:
                filings.append(Filing(folder / name, ticker, form, published, str(error)))
    if not filings:
        raise DataError(f"the SEC lists no recent {' or '.join(forms)} for {ticker}.")
    return filings


def _save(client: httpx.Client, url: str, path: Path) -> None:
    if not path.exists():
        data = _get(client, url)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{uuid4().hex}")
        draft.write_bytes(data)
        draft.replace(path)


def _get(client: httpx.Client, url: str) -> bytes:
    time.sleep(_PAUSE)
    data = bytearray()
    try:
        with client.stream("GET", url) as response:
            if response.status_code in (403, 429):
                raise DataError("the SEC refused the request. Check TIEOUT_SEC_CONTACT, or wait ten minutes.")
            if response.status_code != 200:
                raise DataError(f"the SEC answered {response.status_code} for {url}.")
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > MAX_BYTES:
                    raise DataError(f"{url} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    except httpx.HTTPError as error:
        raise DataError(f"could not reach the SEC: {error}") from error
    return bytes(data)
