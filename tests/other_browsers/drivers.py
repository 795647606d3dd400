"""Firefox and WebKit as Debian builds them, which Playwright cannot drive. Both stay on loopback."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from marionette_driver import errors as marionette
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.common import exceptions as selenium

PATIENCE_SECONDS = 60
WINDOW = {"width": 500, "height": 740}
# The page redrew the control between finding and pressing it.
MISSED = (
    marionette.NoSuchElementException,
    marionette.StaleElementException,
    marionette.ElementClickInterceptedException,
    selenium.NoSuchElementException,
    selenium.StaleElementReferenceException,
    selenium.ElementClickInterceptedException,
)


class Browser:
    """The two libraries differ only in how they open an address."""

    def __init__(self, driver, open_address):
        self.driver, self.open = driver, open_address
        driver.set_window_rect(**WINDOW)

    def read(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def has(self, selector):
        return self.read(f"Boolean(document.querySelector({selector!r})?.getClientRects().length)")

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert time.monotonic() < deadline, self.read("document.body.innerText")
            time.sleep(0.05)

    def wait_for(self, selector):
        self.wait_until(lambda: self.has(selector))

    def try_to_press(self, selector):
        with suppress(*MISSED):
            self.driver.find_element("css selector", f":is({selector}):not([aria-disabled])").click()
            return True
        return False

    def press(self, selector):
        self.wait_until(lambda: self.has(selector) and self.try_to_press(selector))

    def type(self, selector, text):
        self.driver.find_element("css selector", selector).send_keys(text)


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is missing. On Debian: apt-get install firefox-esr webkit2gtk-driver xvfb"
    return found


@contextmanager
def firefox(folder, monkeypatch):
    """Marionette's profile turns the background services off. Without DNS, nothing is left to call."""
    monkeypatch.setenv("MOZ_DISABLE_NONLOCAL_CONNECTIONS", "1")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Marionette(
        app="fxdesktop",
        bin=os.path.realpath(_program("firefox-esr", "firefox")),
        port=port,
        headless=True,
        prefs={"network.dns.disabled": True, "network.proxy.type": 0},
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
    )
    try:
        driver.start_session()
        yield Browser(driver, driver.navigate)
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder, monkeypatch):
    """Its MiniBrowser has no background services, and no way to run without a screen."""
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
            # Given the driver's path, Selenium looks nothing up.
            monkeypatch.setenv("SE_OFFLINE", "true")
            service = webdriver.WebKitGTKService(
                _program("WebKitWebDriver"), log_output=str(folder / "webkit.log")
            )
            with webdriver.WebKitGTK(service=service) as driver:
                yield Browser(driver, driver.get)
        finally:
            screen.terminate()
