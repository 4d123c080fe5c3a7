import os
import shutil
from pathlib import Path

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def missing(what):
    if os.environ.get("REQUIRE_ALL_TESTS"):
        pytest.fail(f"{what} is not installed, and REQUIRE_ALL_TESTS is set")
    pytest.skip(f"{what} is not installed")


# Playwright keeps an event loop running, which must not outlive the tests that need it.
@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright")
    executable = next(filter(None, map(shutil.which, BROWSERS)), None) or missing("Chromium")
    environment = {**os.environ, "HOME": str(tmp_path_factory.mktemp("browser"))}
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=OFFLINE, env=environment)
        yield chromium
        chromium.close()


@pytest.fixture
def view(browser):
    """Opens a project's page, or a file. Any test fails whose page logs an error or asks for anything but itself."""
    contexts, faults = [], []

    def open_page(source, width=1400, **options):
        address = (source if isinstance(source, Path) else Path(source.json("view")["path"])).as_uri()
        contexts.append(browser.new_context(viewport={"width": width, "height": 900}, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url.partition("#")[0] == address or faults.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
