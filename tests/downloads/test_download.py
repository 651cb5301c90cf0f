"""The downloader, against a server on loopback."""

import hashlib
import io
import threading
import zipfile
from argparse import Namespace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from voice_game.cli import models as fetching
from voice_game.downloads import download, models
from voice_game.downloads.download import Model, Remote, install
from voice_game.problem import Problem


def archive(*names):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        for name in names:
            zipped.writestr(name, "weights" * 9000)
    return data.getvalue()


GOOD = archive("tiny/am/final.mdl")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        body, fault = self.server.body, self.server.faults.pop(0) if self.server.faults else None
        self.send_response(404 if fault == "missing" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        half = body[: len(body) // 2]
        self.wfile.write({"cut": half, "stalled": half, "corrupt": body[::-1]}.get(fault, body))
        if fault == "stalled":
            self.server.finished.wait(30)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(download, "STALL_TIMEOUT_S", 1.5)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.body, server.faults, server.requests = GOOD, [], 0
        server.finished = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


def model(server, mirrors=1):
    urls = (f"http://127.0.0.1:{server.server_port}/tiny.zip",) * mirrors
    return Model("tiny", (Remote(urls, len(server.body), hashlib.sha256(server.body).hexdigest()),))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return [path.relative_to(folder).as_posix() for path in files]


@pytest.mark.parametrize("fault", ["cut", "stalled", "corrupt", "missing"])
def test_a_failed_download_leaves_nothing_and_the_next_try_works(server, tmp_path, fault):
    server.faults, progress = [fault], []
    with pytest.raises(Problem, match=r"127\.0\.0\.1"):
        install(model(server), tmp_path, progress.append)
    assert contents(tmp_path) == []
    install(model(server), tmp_path, progress.append)
    assert (contents(tmp_path), progress[-1]) == (["tiny/am/final.mdl"], len(GOOD))


def test_the_second_address_is_tried(server, tmp_path):
    server.faults = ["corrupt"]
    assert install(model(server, mirrors=2), tmp_path, print).is_dir()


@pytest.mark.parametrize("name", ["../escaped", "tiny/../../escaped", "other/file"])
def test_an_archive_with_a_path_outside_its_folder_is_refused(server, tmp_path, name):
    server.body = archive("tiny/am/final.mdl", name)
    with pytest.raises(Problem, match="outside its folder"):
        install(model(server), tmp_path / "deep/models", print)
    assert contents(tmp_path) == []


def test_what_a_killed_download_left_is_cleared(server, tmp_path):
    (tmp_path / ".tiny.partial/tiny").mkdir(parents=True)
    (tmp_path / ".tiny.partial/tiny/junk").touch()
    install(model(server), tmp_path, print)
    assert contents(tmp_path) == ["tiny/am/final.mdl"]


def test_a_model_that_cannot_be_had_is_mentioned_once_and_not_waited_for_again(
    server, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(models, "root", lambda: tmp_path)
    monkeypatch.setattr(models, "VOSK", model(server))
    monkeypatch.setattr(models, "VOICES", ())
    server.faults = ["missing"]
    assert [fetching.obtain(models.VOSK) for _ in range(3)] == [None] * 3
    assert (server.requests, capsys.readouterr().err.count("PocketSphinx")) == (1, 1)
    assert fetching.run(Namespace(model=None)) == 0
    assert fetching.obtain(models.VOSK) == tmp_path / "tiny"
