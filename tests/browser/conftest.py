import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import PHONE, Venue

# The headless shell opens no window around a page, which halves the cost of a test.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync")
NO_GPU = ("--disable-gpu", "--disable-software-rasterizer")
# Fewer processes, and a tab that keeps its frame from page to page: each saves a tenth of a test.
LEAN = (
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
)


@pytest.fixture(scope="package")
def chromium():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        pytest.skip("No Chromium on PATH or in $CHROMIUM, so the browser tests did not run.")
    expect.set_options(timeout=15_000)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright's own event loop runs in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, *NO_GPU, *LEAN])
        yield browser
        browser.close()


@pytest.fixture
def venue(chromium, server, dice):
    """Opens browsers, each with its own cookies. Any script error on any page fails the test."""
    opened = Venue(chromium, server)
    yield opened
    opened.close()
    assert opened.errors == []


@pytest.fixture
def table(venue, table):
    return table


@pytest.fixture
def roll_under(venue, roll_under):
    return roll_under


@pytest.fixture
def gm(venue, table):
    return venue.seat(table.gm)


@pytest.fixture
def ilse(venue, table):
    """The player, at a desk."""
    return venue.seat(table.player)


@pytest.fixture
def marrow(venue, table):
    """The other player, on a phone."""
    return venue.seat(table.other, PHONE)
