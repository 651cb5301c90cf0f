"""The downloader, against a server on loopback."""

import os
import re
from types import SimpleNamespace

import pytest

from tests.support.model_server import GOOD, ModelServer, archive
from voice_game.downloads import models, transfer
from voice_game.downloads.download import install
from voice_game.problem import Problem

ROUNDS = len(transfer.PAUSES_S) + 1
WHOLE = ["tiny/am/final.mdl"]


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(transfer, "STALL_TIMEOUT_S", 1.5)
    monkeypatch.setattr(transfer, "PAUSES_S", (0,) * len(transfer.PAUSES_S))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ModelServer() as running:
        yield running


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return [path.relative_to(folder).as_posix() for path in files]


def quietly(_):
    pass


@pytest.mark.parametrize("faults", [["cut"], ["stalled"], ["cut"] * (ROUNDS + 1), ["cut", "busy"]])
def test_a_dropped_download_goes_on_from_where_it_stopped(server, tmp_path, faults):
    server.faults, progress = list(faults), []
    install(server.model(), tmp_path, progress.append)
    assert (contents(tmp_path), progress[-1]) == (WHOLE, len(GOOD))
    assert progress == sorted(progress) and server.starts[-1] > len(GOOD) * 0.4


def test_the_next_address_takes_over_in_mid_file(server, tmp_path):
    with ModelServer() as mirror:
        server.faults = ["cut"] * 99
        install(server.model(mirror), tmp_path, quietly)
    assert (contents(tmp_path), server.starts) == (WHOLE, [0]) and mirror.starts[0] > 0


@pytest.mark.parametrize("fault", ["corrupt", "missing", "sign_in", "hung_up"])
def test_a_bad_address_is_named_and_the_next_is_tried(server, tmp_path, fault):
    server.faults = [fault] * 99
    with pytest.raises(Problem, match=f"127.0.0.1:{server.server_port}"):
        install(server.model(), tmp_path, quietly)
    tries = 1 + transfer.PAUSES_AT_FIRST * (fault == "hung_up")
    assert (contents(tmp_path), len(server.starts)) == ([], tries)
    with ModelServer() as mirror:
        install(server.model(mirror), tmp_path, quietly)
    assert contents(tmp_path) == WHOLE


@pytest.mark.parametrize("then", [["busy"] * ROUNDS, ["sign_in"]])
def test_what_arrived_is_kept_for_the_next_run(server, tmp_path, then):
    server.faults = ["cut", *then]
    with pytest.raises(Problem):
        install(server.model(), tmp_path, quietly)
    assert not (tmp_path / "tiny").exists()
    install(server.model(), tmp_path, quietly)
    assert contents(tmp_path) == WHOLE and server.starts[-1] > 0


def test_a_server_that_ignores_ranges_still_works_and_cannot_hold_us_for_ever(server, tmp_path):
    server.ranges, server.faults = False, ["cut"] * 99
    with pytest.raises(Problem, match="stopped answering"):
        install(server.model(), tmp_path, quietly)
    server.faults = []
    install(server.model(), tmp_path, quietly)
    assert contents(tmp_path) == WHOLE


@pytest.mark.parametrize("length", [10, len(GOOD), len(GOOD) + 10])
def test_junk_from_a_killed_download_is_replaced(server, tmp_path, length):
    for junk in ("arriving/tiny.zip", "assembled/tiny/junk"):
        (path := tmp_path / ".tiny.partial" / junk).parent.mkdir(parents=True)
        path.write_bytes(bytes(length))
    install(server.model(), tmp_path, quietly)
    assert contents(tmp_path) == WHOLE


def test_a_copy_is_replaced_only_by_a_whole_one(server, tmp_path):
    (tmp_path / "tiny").mkdir()
    (tmp_path / "tiny/old").touch()
    server.faults = ["missing"]
    with pytest.raises(Problem):
        install(server.model(), tmp_path, quietly, replace=True)
    assert contents(tmp_path) == ["tiny/old"]
    install(server.model(), tmp_path, quietly, replace=True)
    assert contents(tmp_path) == WHOLE


@pytest.mark.parametrize("name", ["../escaped", "tiny/../../escaped", "other/file"])
def test_an_archive_with_a_path_outside_its_folder_is_refused(server, tmp_path, name):
    server.body = archive("tiny/am/final.mdl", name)
    with pytest.raises(Problem, match="outside its folder"):
        install(server.model(), tmp_path / "deep/models", quietly)
    assert contents(tmp_path) == []


def test_a_rate_limit_is_waited_out_for_as_long_as_it_says_but_not_for_ever(
    server, tmp_path, monkeypatch
):
    waits = []
    monkeypatch.setattr(transfer, "time", SimpleNamespace(sleep=waits.append))
    server.faults = ["limited"] * 5
    with pytest.raises(Problem, match="limiting downloads"):
        install(server.model(), tmp_path, quietly)
    install(server.model(), tmp_path, quietly)
    assert (contents(tmp_path), waits) == (WHOLE, [120] * 4)


def test_a_folder_that_a_scanner_holds_is_moved_when_it_lets_go(server, tmp_path, monkeypatch):
    real, refusals, synced = os.replace, [PermissionError()] * 2, []

    def replace(source, target):
        if refusals and os.path.exists(source):  # noqa: PTH110
            raise refusals.pop()
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_ino))
    install(server.model(), tmp_path, quietly)
    assert (contents(tmp_path), len(server.starts), refusals) == (WHOLE, 1, [])
    assert (tmp_path / WHOLE[0]).stat().st_ino in synced


@pytest.mark.parametrize("model", models.VOICES, ids=lambda m: m.name)
def test_a_new_upload_cannot_break_a_download(model):
    for remote in model.files:
        assert re.search("/resolve/[0-9a-f]{40}/", remote.urls[0]) and "/main/" in remote.urls[1]
