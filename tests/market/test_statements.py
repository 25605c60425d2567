import gzip
import json
from datetime import date

import pandas as pd
import pytest

from tieout import DataError, Subject
from tieout.market import Market

SPLIT = date(2020, 12, 1)


def test_a_year_with_its_ratios_and_their_inputs(acme, offline, figures):
    found = offline(acme).financials("Acme", 2020)
    right = {"revenue": 1000, "net_income": 100, "free_cash_flow": 120, "debt": 320, "gross_margin": 0.4}
    assert {name: figures(found)[name] for name in right} == pytest.approx(right)
    by_ref = {fact.ref: fact for fact in found.facts}
    growth = next(fact for fact in found.facts if fact.metric == "revenue_growth")
    assert (growth.kind, growth.value, growth.period.year) == ("derived", 0.25, 2020)
    assert [by_ref[ref].value for ref in growth.inputs] == [1000, 800]
    assert all(ref in by_ref for fact in found.facts for ref in fact.inputs)
    assert all(fact.data in found.data for fact in found.facts if fact.kind == "measured")
    assert "ran from 2019-07-01 to 2020-06-30" in found.notes[0]
    assert (found.subjects[0].symbol, found.subjects[0].name) == ("ACME", "Acme Corp")


def test_a_file_named_by_its_cik_joins_the_desk_s_symbol(acme, offline):
    market = offline(acme.rename(acme.with_name("CIK0000000001.json")), names=[Subject(symbol="ACME", names=("Acme",))])
    assert market.financials("Acme", 2020).facts[0].entity == "ACME"


def test_no_later_filing_or_restatement_is_seen(acme, offline, figures):
    before = offline(acme, as_of=date(2020, 8, 2))
    assert figures(before.financials("ACME", 2019))["revenue"] == 790
    with pytest.raises(DataError, match="fiscal 2020 published by 2020-08-02"):
        before.financials("ACME", 2020)
    assert figures(offline(acme, as_of=date(2020, 8, 3)).financials("ACME", 2019))["revenue"] == 800


def test_a_quarter_and_the_trailing_twelve_months(acme, offline, figures):
    found = figures(offline(acme).financials("ACME", 2021, 2))
    assert (found["revenue"], found["operating_cash_flow"], found["revenue_ttm"]) == (320, 110 - 40, 1000 + 600 - 450)
    assert "eps_diluted_ttm" not in found  # its parts lie on both sides of a split


def test_ifrs_gzipped_with_a_convenience_translation(tmp_path, offline):
    def entries(*values):
        return [
            {
                "start": f"{year}-01-01",
                "end": f"{year}-12-31",
                "val": value,
                "fy": 2023,
                "form": "20-F",
                "filed": "2024-04-01",
            }
            for year, value in zip((2023, 2022), values, strict=False)
        ]

    content = {
        "entityName": "Far Co",
        "facts": {"ifrs-full": {"Revenue": {"units": {"USD": entries(14), "CNY": entries(98, 70)}}}},
    }
    (tmp_path / "CIK0000000002.json.gz").write_bytes(gzip.compress(json.dumps(content).encode()))
    fact = offline(tmp_path).financials("Far", 2023).facts[0]
    assert (fact.value, fact.unit, fact.published) == (98, "CNY", date(2024, 4, 1))


@pytest.mark.parametrize(("name", "text"), [("X.json", "{}"), ("X.json", "{"), ("X.json.gz", "{}")])
def test_a_file_that_is_not_company_facts(name, text, write, offline):
    with pytest.raises(DataError, match=f"{name}: it is not"):
        offline(write(name, text)).financials("X")


@pytest.mark.parametrize(
    ("as_of", "price", "pe", "cap"),
    [
        (date(2020, 10, 1), 200, 20, 2000),  # Yahoo has since divided the price by four
        (date(2021, 2, 2), 50, 50 / (10 / 4 + 1.5 - 1), 2000),  # the year was filed before the split, the half after
    ],
)
def test_price_and_eps_share_one_basis(as_of, price, pe, cap, acme, services, flat, figures):
    services.add_prices("ACME", flat(50, "2020-01-01", "2021-03-01"), splits={SPLIT: 4})
    found = Market([acme], as_of=as_of).financials("ACME")
    stated = figures(found)
    assert (stated["last_price"], stated["pe_ratio"], stated["market_cap"]) == pytest.approx((price, pe, cap))
    assert all(ref in {fact.ref for fact in found.facts} for fact in found.facts for ref in fact.inputs)


def test_a_named_year_is_valued_at_its_end(acme, services, flat, figures):
    services.add_prices("ACME", flat(50, "2020-01-01", "2021-03-01"), splits={SPLIT: 4})
    found = Market([acme], as_of=date.today()).financials("ACME", 2020)
    stated = figures(found)
    assert {fact.period.year for fact in found.facts if fact.metric in ("pe_ratio", "fcf_yield")} == {2020}
    assert (stated["pe_ratio"], stated["ev_to_ebitda"], stated["fcf_yield"]) == pytest.approx((20, 2200 / 200, 0.06))


def test_raw_prices_meet_the_figures_filed_before_a_later_split(acme, offline, figures):
    days = pd.bdate_range("2020-01-01", "2020-07-31")
    split = pd.Series(1, days).mask(days == "2020-02-03", 2)
    prices = pd.DataFrame({"Close": 400 / split.cumprod(), "Split": split, "Currency": "USD"})
    assert figures(offline(acme, ("ACME", prices)).financials("ACME", 2020))["market_cap"] == 200 * 10


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"Currency": "EUR"}, "price is in EUR and the statements are in USD"),
        ({}, "no currency"),
        ({"Currency": "USD"}, "different share bases"),  # the filings show a later split, and the prices do not
    ],
)
def test_a_doubtful_ratio_is_withheld(columns, cause, acme, offline, figures):
    prices = pd.DataFrame({"Close": 50, **columns}, pd.bdate_range("2020-09-01", "2020-10-01"))
    found = offline(acme, ("ACME", prices), as_of=date(2020, 10, 1)).financials("ACME")
    assert not {"pe_ratio", "market_cap"} & set(figures(found))
    assert cause in found.gaps[0]


def test_the_sec_gets_the_user_s_contact_and_is_not_asked_without_it(services, company_facts, monkeypatch, figures):
    services.on("company_tickers", {"0": {"cik_str": 1, "ticker": "ACME", "title": "Acme Corp"}})
    services.on("CIK0000000001.json", company_facts)
    market = Market(as_of=date(2020, 9, 1))
    for contact in ("", "me@example.com\r\nX-Other: 1"):
        monkeypatch.setenv("TIEOUT_SEC_CONTACT", contact)
        with pytest.raises(DataError, match="TIEOUT_SEC_CONTACT"):
            market.financials("ACME", 2020)
    assert not any("company_tickers" in address for address, _ in services.requests)
    monkeypatch.setenv("TIEOUT_SEC_CONTACT", "me@example.com")
    assert figures(market.financials("Acme", 2020))["revenue"] == 1000
    told = {address.rpartition("/")[2] for address, headers in services.requests if "me@example.com" in str(headers)}
    assert told == {"company_tickers.json", "CIK0000000001.json"}
