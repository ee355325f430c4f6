"""Real Chromium, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager

import pytest

# The headless shell comes first, as it takes much less work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
ADVICE = "Chromium is not on PATH. Install it (`apt install chromium`) to run the browser tests."


@contextmanager
def chromium(*arguments):
    """A headless browser. Without one the test is skipped, except in CI, where that would hide a failure."""
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(ADVICE)

    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=list(arguments))
        try:
            yield launched
        finally:
            launched.close()


# Playwright keeps an event loop running in this thread, so it must not outlive the module that uses it.
@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched
