"""A page with no devices, whose family types. Pyodide runs this file too."""

import json

from voice_game.browser.app import App
from voice_game.dialogue.stakes import typed


class TypedPage:
    def __init__(self, files=None, recordings=""):
        self.files = dict(files or {})
        self.lines, self.calls = [], []
        self.app = App(self, self, recordings)

    def __getattr__(self, name):
        return lambda *given: self.calls.append((name, *given))

    def log(self, line):
        self.lines.append(json.loads(line))

    async def load(self):
        return json.dumps({"files": self.files})

    async def save(self, files):
        self.calls.append(("save", files))
        self.files = {k: v for k, v in (self.files | json.loads(files)).items() if v}
        return "{}"

    async def play(self, resume="", **query):
        self.session = await self.app.play(json.dumps(query), 0, resume)
        await self.wait()

    async def wait(self):
        """Until the next question."""
        while self.lines[-1]["event"] != "ask":
            await self.session.hear(json.dumps([-60, 0, True, False, False, None, False]))

    async def type(self, text=None):
        ask = self.session.ask
        await self.session.take(typed(ask, text or ask.choices[len(self.lines) % len(ask.choices)]))
        await self.wait()


async def typed_game(query):
    page = TypedPage()
    await page.play(**query)
    while not any(line["event"] == "end" for line in page.lines):
        await page.type()
    return page.lines
