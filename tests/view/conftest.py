import os
import shutil
from contextlib import ExitStack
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


@pytest.fixture(scope="module")
def usual_context(browser):
    """A new context starts a process, which takes longer than most tests."""
    return browser.new_context(offline=True)


def page_file(source):
    return source if isinstance(source, Path) else Path(source.json("view")["path"])


@pytest.fixture(scope="session")
def written_once(tmp_path_factory):
    """Gives the page of the project or file that `make` gives, which runs only for the first test that asks."""
    folder = tmp_path_factory.mktemp("pages")

    def page(name, make):
        if not (path := folder / f"{name}.html").exists():
            shutil.copy(page_file(make()), path)
        return path

    return page


@pytest.fixture
def view(browser, usual_context):
    """Opens a project's page, or a file. Any test fails whose page logs an error or asks for anything but itself."""
    faults = []
    with ExitStack() as opened:

        def open_page(source, width=1400, **options):
            address = page_file(source).as_uri()
            context = opened.enter_context(browser.new_context(offline=True, **options)) if options else usual_context
            page = opened.enter_context(context.new_page())
            page.set_viewport_size({"width": width, "height": 900})
            page.on("request", lambda sent: sent.url.partition("#")[0] == address or faults.append(sent.url))
            page.on("console", lambda message: faults.append(message.text))
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.goto(address)
            return page

        yield open_page
    assert not faults
