"""Fetches one file, going on from where an earlier try stopped."""

import hashlib
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from voice_game.problem import Problem

CONNECT_TIMEOUT_S = 4.0
STALL_TIMEOUT_S = 20.0
# The waits between rounds of the addresses. A round that gets further starts them afresh.
PAUSES_S = (0.5, 1.0, 2.0, 4.0, 8.0, 15.0)
# While nothing has arrived there is probably no signal, which waiting will not mend.
PAUSES_AT_FIRST = 2
# A rate limit is waited out. The hub's lasts for up to five minutes.
UNSTATED_LIMIT_S, LONGEST_LIMIT_S = 30.0, 330.0
_UNREACHABLE = "could not be reached"

Progress = Callable[[int], None]
"""Takes the number of bytes that have arrived."""


@dataclass(frozen=True)
class Remote:
    urls: tuple[str, ...]
    """Tried in order."""
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.urls[0].rpartition("/")[2]


class Offline(Problem):
    """No address answered at all."""


class _Failed(Exception):
    def __init__(self, reason: str, for_good: bool = False, wait_s: float = 0.0) -> None:
        super().__init__(reason)
        self.for_good, self.wait_s = for_good, wait_s


def fetch(remote: Remote, path: Path, progress: Progress) -> None:
    """On a Problem, what has arrived stays in `path` for next time."""
    urls, reasons = list(remote.urls), {}
    furthest, pauses = _length(path), iter(PAUSES_S[:PAUSES_AT_FIRST])
    patience_s = LONGEST_LIMIT_S
    while urls:
        limits = []
        for url in tuple(urls):
            try:
                return _complete(url, remote, path, progress)
            except _Failed as failure:
                reasons[url] = f"{urlsplit(url).netloc} {failure}"
                if failure.for_good:
                    urls.remove(url)
                elif failure.wait_s:
                    limits.append(failure.wait_s)
            if _length(path) > furthest:
                furthest, pauses = _length(path), iter(PAUSES_S)
        pause = min(limits) if limits else next(pauses, None)
        patience_s -= min(limits, default=0)
        if not urls or pause is None or patience_s < 0:
            break
        time.sleep(pause)
    offline = all(reason.endswith(_UNREACHABLE) for reason in reasons.values())
    raise (Offline if offline else Problem)("; ".join(dict.fromkeys(reasons.values())))


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def crc(path: Path) -> int | None:
    """Quick enough for every start. None if the file cannot be read."""
    value = 0
    try:
        with path.open("rb") as file:
            while chunk := file.read(1 << 20):
                value = zlib.crc32(chunk, value)
    except OSError:
        return None
    return value


def _complete(url: str, remote: Remote, path: Path, progress: Progress) -> None:
    resumed = _length(path) > 0
    if _length(path) < remote.size:
        _append(url, remote, path, progress)
    if _length(path) < remote.size:
        raise _Failed("stopped before the end")
    if sha256(path) != remote.sha256:
        path.unlink()
        if not resumed:
            raise _Failed("sent a damaged file", for_good=True)
        # The damage may lie in the earlier part, so this address gets a try from the start.
        _complete(url, remote, path, progress)


def _append(url: str, remote: Remote, path: Path, progress: Progress) -> None:
    import requests  # Slow to import, and most starts download nothing.

    # A range counts bytes as they are sent, so they must not be compressed on the way.
    headers = {"Accept-Encoding": "identity"}
    if length := _length(path):
        headers["Range"] = f"bytes={length}-"
    timeout = (CONNECT_TIMEOUT_S, STALL_TIMEOUT_S)
    reply = None
    try:
        with requests.get(url, headers=headers, stream=True, timeout=timeout) as reply:
            status = reply.status_code
            if status == HTTPStatus.TOO_MANY_REQUESTS:
                wait_s = _retry_after_s(reply.headers.get("Retry-After", ""))
                raise _Failed("is limiting downloads for a few minutes", wait_s=wait_s)
            if not reply.ok:
                busy = status >= 500 or status == HTTPStatus.REQUEST_TIMEOUT
                raise _Failed(f"answered {status}", for_good=not busy)
            resuming = status == HTTPStatus.PARTIAL_CONTENT
            # A Wi-Fi sign-in page must not take the place of half a model.
            if (
                not resuming
                and int(reply.headers.get("Content-Length", remote.size)) != remote.size
            ):
                raise _Failed("sent something else, perhaps a sign-in page", for_good=True)
            with path.open("ab" if resuming else "wb") as file:
                for chunk in reply.iter_content(1 << 14):
                    file.write(chunk)
                    progress(file.tell())
                    if file.tell() > remote.size:
                        break
    except requests.exceptions.SSLError as error:
        reason = "could not be trusted (check the clock, and any proxy)"
        raise _Failed(reason if reply is None else "stopped answering", reply is None) from error
    except (requests.RequestException, ValueError) as error:
        raise _Failed(_UNREACHABLE if reply is None else "stopped answering") from error


def _retry_after_s(header: str) -> float:
    from urllib3.exceptions import InvalidHeader
    from urllib3.util import Retry

    try:
        return max(1.0, Retry().parse_retry_after(header))
    except InvalidHeader:
        return UNSTATED_LIMIT_S


def _length(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
