"""Succeeds if the browser tests have a browser that starts, after fetching Playwright's own if need be."""

import shutil
import subprocess
import sys
from contextlib import suppress

from playwright.sync_api import Error, sync_playwright

WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
# The headless shell is Chromium without its windows, and runs the tests with a quarter less CPU.
BROWSERS = ("chromium-headless-shell", *WHOLE_BROWSERS)
DOWNLOAD_SECONDS = 300


def installed(browsers=BROWSERS):
    return next(filter(None, map(shutil.which, browsers)), None)


def starts():
    with suppress(Error), sync_playwright() as playwright:
        playwright.chromium.launch(executable_path=installed()).close()
        return True
    return False


def fetch():
    print("No Chromium here will start. Trying to download Playwright's.", flush=True)
    with suppress(subprocess.TimeoutExpired):
        command = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
        # A failure is pages of stack traces, and the Makefile says what to do about it.
        subprocess.run(command, capture_output=True, timeout=DOWNLOAD_SECONDS)


if __name__ == "__main__" and not starts():
    fetch()
    sys.exit(not starts())
