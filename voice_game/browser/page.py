"""What `web/src/game/` gives to Python. Anything structured crosses as JSON."""

from typing import Protocol


class Page(Protocol):
    def say(self, speech: str) -> None:
        """Queue `{"lines": [Line], "volume": 1 to 10, "speed": 1 to 7}`.

        With recordings, each line has its `clips` too.
        """

    def standby(self, speech: str) -> None:
        """The same, to be kept and said only if the game crashes."""

    def cut(self, keep_news: bool) -> None:
        """Fall silent at once, or once the news has been said."""

    def cue(self) -> None: ...

    def log(self, line: str) -> None: ...

    def report(self, state: str) -> None:
        """One of `State` in `web/src/game/page.ts`."""

    def place(self, sitting: str) -> None:
        """Keep this, and give it back to `App.play` after a reload."""

    def saving(self, trouble: str) -> None:
        """Why saving is failing, or "" once it works again."""

    async def load(self) -> str:
        """Gives `{"files": {name: text}}`, or `{"failure": the name of the browser's error}`."""

    async def save(self, files: str) -> str:
        """Write `{name: text or null}`, all or nothing. Gives `{}`, or a failure as above."""
