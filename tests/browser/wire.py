"""A page's socket, passed through the test, which can hold up what the page sends or cut it off."""

import json

from playwright.sync_api import expect


class Wire:
    def __init__(self, page):
        self.page, self.sent, self.held = page, [], None
        self.is_cut, self.attempts, self.probes = False, 0, 0
        page.route_web_socket("**/ws/**", self._connect)
        page.route("**/ws/", self._probe)
        page.reload()
        self.wait_for(lambda: hasattr(self, "server"))

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for message in held:
            self.server.send(message)

    def cut(self):
        self.is_cut, self.held = True, None
        self.socket.close()
        expect(self.page.locator("#offline")).to_be_visible()

    def mend(self):
        self.is_cut = False
        expect(self.page.locator("#offline")).to_be_hidden()

    def wait_for(self, condition):
        for _try in range(1200):
            if condition():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("It never came true.")

    def _connect(self, socket):
        self.attempts += 1
        self.socket, self.server = socket, socket.connect_to_server()
        socket.on_message(self._pass_on)

    def _probe(self, route):
        self.probes += 1
        route.abort() if self.is_cut else route.continue_()

    def _pass_on(self, message):
        if json.loads(message).get("action") == "ping":
            self.server.send(message)
            return
        self.sent.append(json.loads(message))
        self.server.send(message) if self.held is None else self.held.append(message)
