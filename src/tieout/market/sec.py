"""The SEC's EDGAR service. It asks every client for a contact address, and for at most ten requests a second."""

import os
import re
import threading
import time
from typing import Any

import httpx
from pydantic import ValidationError

from tieout.card import Subject
from tieout.errors import DataError
from tieout.evidence import Fact
from tieout.language import say
from tieout.market import names, web
from tieout.market.companyfacts import CompanyFacts
from tieout.market.provider import Provider

_turn = threading.Lock()


def _get(host: str, path: str, max_age: int) -> Any:
    contact = os.environ.get("TIEOUT_SEC_CONTACT", "").strip()
    if not re.fullmatch(r"[ -~]*\w@\w[ -~]*", contact, re.ASCII):
        raise DataError(
            say(
                "the SEC was not asked, because it requires a contact address. Set TIEOUT_SEC_CONTACT to your email.",
                "未查询 SEC，因为它要求提供联系方式。请将 TIEOUT_SEC_CONTACT 设为您的电子邮箱。",
            )
        )
    url = os.environ.get("TIEOUT_SEC_URL", f"https://{host}").rstrip("/") + path

    def request() -> web.Reply:
        with _turn:
            time.sleep(0.11)
        try:
            reply = httpx.get(url, headers={"User-Agent": f"tieout {contact}"}, timeout=web.TIMEOUT)
        except httpx.RequestError:
            return web.NO_ANSWER, ""
        throttled = reply.status_code == 403 and "Request Rate Threshold" in reply.text
        return 429 if throttled else reply.status_code, reply.text

    return web.get_json("SEC", url, request, max_age)


class Sec(Provider):
    def _registrants(self) -> dict[Subject, int]:
        try:
            return {
                Subject(symbol=row["ticker"], names=(row["title"],)): int(row["cik_str"])
                for row in _get("www.sec.gov", "/files/company_tickers.json", web.DAY).values()
            }
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise web.empty("SEC") from error

    def search(self, name: str) -> list[Subject]:
        if not os.environ.get("TIEOUT_SEC_CONTACT"):
            return []
        registrants = self._registrants()
        # A company's main listing comes first; its other classes and warrants follow.
        found = names.exact(name, list(registrants))
        return list({registrants[subject]: subject for subject in reversed(found)}.values())

    def statements(self, company: Subject) -> list[Fact]:
        if not re.fullmatch(r"[A-Z]{1,5}(?:[.-][A-C])?", company.symbol):  # not listed in the US
            return []
        key = names.symbol_key(company.symbol)
        cik = next((cik for subject, cik in self._registrants().items() if names.symbol_key(subject.symbol) == key), 0)
        if not cik:
            return []
        try:
            content = _get("data.sec.gov", f"/api/xbrl/companyfacts/CIK{cik:010d}.json", web.HOUR)
            return CompanyFacts.model_validate(content).facts()
        except web.NotFound:  # a fund, which files no statements
            return []
        except ValidationError as error:
            raise web.empty("SEC") from error
