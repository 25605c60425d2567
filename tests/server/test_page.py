import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from tieout.settings import SAMPLE_PRICES

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture
def visit():
    """Opens the site from a user's link. The page must fetch nothing from elsewhere, and raise no error."""
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)

        def visit(site, user, **options):
            page = browser.new_page(**options)
            page.on("request", lambda request: request.url.startswith(site.url) or faults.append(request.url))
            page.on("pageerror", lambda error: faults.append(error))
            page.goto(f"{site.url}/#token={site.tokens[user]}")
            expect(page.get_by_role("button", name="Ask")).to_be_visible()
            return page

        yield visit
        browser.close()
    assert faults == []


def ask(page, request):
    page.get_by_label("Request").fill(request)
    page.get_by_role("button", name="Ask").click()


def test_ask_watch_approve_and_click_a_figure(serve, visit, make_desk, gated_tasks):
    release = threading.Event()
    site = serve({"Research planner": [lambda _: release.wait(60) and None]}, make_desk({"tasks.yaml": gated_tasks}))
    ann = visit(site, "ann", viewport={"width": 375, "height": 700})
    assert "token" not in ann.url
    ask(ann, "Compare Apple and Microsoft in 2012")
    expect(ann.locator("#steps")).to_contain_text("plan → Research planner")
    expect(ann.locator("#steps")).not_to_contain_text("Accepted")
    release.set()
    expect(ann.get_by_text("An approver decides")).to_be_visible()

    boss = visit(site, "boss")
    boss.get_by_role("link", name="Compare Apple").click()
    boss.get_by_role("button", name="Approve").click()
    expect(boss.get_by_text("None yet")).to_be_visible()

    ann.reload()
    ann.get_by_role("button", name="32.6%").first.click()
    expect(ann.locator("#F4")).to_be_visible()
    expect(ann.locator("#F4")).to_contain_text("AAPL.csv")
    for path in (ann.url.removeprefix(site.url), "/", "/files", "/docs"):
        assert ann.goto(site.url + path).ok
        assert ann.evaluate("document.documentElement.scrollWidth") <= 375, path
    ann.get_by_role("button", name="Sign out").click()
    ann.get_by_label("Token").fill("wrong")
    ann.get_by_role("button", name="Sign in").click()
    expect(ann.get_by_role("alert")).to_have_text("That token was not accepted.")


def test_a_script_in_a_request_a_document_or_a_reply_is_shown_as_text(serve, visit, tmp_path):
    def script(name):
        return f"<script>window.ran='{name}'</script><img src=x onerror=window.ran='{name}'>"

    def draft(prompt):
        return f"Kestrel is a bakery [P1]. See `{script('reply')}` there."

    site = serve({"Reporter": [draft]})
    (tmp_path / "plan.txt").write_text(f"Project Kestrel is a bakery. {script('document')}")
    page = visit(site, "ann", bypass_csp=True)  # so that this tests the escaping, and not the second line of defence
    page.get_by_role("link", name="Files").click()
    for kind, file in {"documents": tmp_path / "plan.txt", "prices": SAMPLE_PRICES / "IBM.csv"}.items():
        page.locator(f"#{kind} input").set_input_files(file)
        page.locator(f"#{kind} button").click()
        expect(page.get_by_role("link", name=file.name)).to_be_visible()
    page.goto(site.url)
    ask(page, f"What is Project Kestrel? {script('request')}")
    expect(page.get_by_role("link", name="Markdown")).to_be_visible()
    for name in ("request", "document", "reply"):
        assert script(name) in page.locator(".run").text_content()
    for url in (page.url, site.url):
        page.goto(url)
        assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 1, 0]
