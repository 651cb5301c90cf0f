"""A phone whose page can really be hidden. Playwright keeps every page of its own visible."""

import itertools
import json
import subprocess
import time
from contextlib import contextmanager, suppress

from websockets.sync.client import connect

from tests.support.phone import PATIENCE_S, READY, Phone, chromium

_PRESS = "[...document.querySelectorAll('button')].find((it) => it.innerText === {!r}).click()"


class Tab:
    """The little of a Playwright page that `Phone` needs, over Chromium's own protocol."""

    def __init__(self, socket, printed):
        self._socket, self._printed, self._numbers = socket, printed, itertools.count(1)
        self.target = self.send("Target.createTarget", url="about:blank")["targetId"]
        self._session = self.send("Target.attachToTarget", targetId=self.target, flatten=True)
        self.tell("Runtime.enable")

    def send(self, method, session=None, **params):
        asked = {"id": next(self._numbers), "method": method, "params": params}
        self._socket.send(json.dumps(asked | (session or {})))
        while (message := self._receive(PATIENCE_S)).get("id") != asked["id"]:
            pass
        return message["result"]

    def tell(self, method, **params):
        return self.send(method, self._session, **params)

    def evaluate(self, script):
        found = self.tell(
            "Runtime.evaluate", expression=script, userGesture=True, returnByValue=True
        )
        assert "exceptionDetails" not in found, found
        return found["result"].get("value")

    def inner_text(self, selector):
        return self.evaluate(f"document.querySelector({selector!r})?.innerText ?? ''")

    def wait_for_timeout(self, milliseconds):
        end = time.monotonic() + milliseconds / 1000
        with suppress(TimeoutError):
            while (left := end - time.monotonic()) > 0:
                self._receive(left)

    def _receive(self, seconds):
        message = json.loads(self._socket.recv(seconds))
        if message.get("method") == "Runtime.consoleAPICalled":
            self._printed(str(message["params"]["args"][0].get("value")))
        return message


class PhoneWithTabs(Phone):
    def _launch(self, stack, env):
        flags = ["--headless", "--no-sandbox", "--no-first-run", "--remote-debugging-port=0"]
        flags += ["--use-fake-ui-for-media-stream", f"--user-data-dir={self._profile}"]
        path, flags = chromium(*flags).values()
        process = subprocess.Popen([path, *flags], env=env, stderr=subprocess.DEVNULL)
        stack.callback(process.wait)
        stack.callback(process.terminate)
        written, deadline = self._profile / "DevToolsActivePort", time.monotonic() + PATIENCE_S
        while not (written.exists() and "devtools" in written.read_text()):
            assert time.monotonic() < deadline, "Chromium did not start"
            time.sleep(0.05)
        address = "ws://127.0.0.1:" + "".join(written.read_text().split())
        socket = stack.enter_context(connect(address, proxy=None, ping_interval=None))
        self.page = Tab(socket, self._printed)

    def visit(self, site, query):
        self.page.tell("Page.navigate", url=f"{site.url}?log=console&{query}")
        self.shows(READY)

    def shows(self, text):
        self.until(lambda: text in self.page.inner_text("body"), f"the page to show {text!r}")

    def press(self, name):
        self.skip_log()
        self.page.evaluate(_PRESS.format(name))

    @contextmanager
    def behind_the_map(self):
        other = self.page.send("Target.createTarget", url="about:blank")
        self.page.send("Target.activateTarget", **other)
        self.until(lambda: self.page.evaluate("document.hidden"), "the page to be hidden")
        yield
        assert self.page.evaluate("document.hidden")
        self.page.send("Target.activateTarget", targetId=self.page.target)
        self.page.send("Target.closeTarget", **other)
