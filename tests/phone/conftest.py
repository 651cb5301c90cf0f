"""Each file of tests has one browser. Each test has its own address, and so its own storage."""

import json
import os
from collections import Counter

import pytest
from filelock import FileLock

from tests.support.phone import Phone, build
from tests.support.scenes import Family, registry
from tests.support.site import Site
from voice_game.narration.narrator import Narrator
from voice_game.narration.phrasing import spelt, to_record


def _site(tmp_path_factory, voice, **env):
    """Built once for all the workers, and by one at a time."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with FileLock(shared / "site.lock"):
        if not (shared / voice / "service-worker.js").exists():
            build(shared / voice, voice, **env)
    return shared / voice


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return _site(tmp_path_factory, "system")


@pytest.fixture(scope="session")
def built_with_a_voice(tmp_path_factory):
    """Recording everything takes too long for CI, so this has what one opening needs."""
    recorded = to_record(registry().catalogues)
    family = Family(game="airport", players=("Leo", "Maya"), rules="quick")
    lines = [*family.turn.lines, *family.say("roll").turn.lines]
    lines += Family(game="airport", players=2, rules="quick").turn.lines
    narrator = Narrator(registry().catalogue, Counter(), {})
    lines += [*narrator.say("crashed"), *narrator.say("hello_to", child="red")]
    phrases = {phrase for line in lines for phrase in spelt(line.text, line.speaker, recorded)}
    (listed := tmp_path_factory.mktemp("phrases") / "list.json").write_text(json.dumps([*phrases]))
    return _site(tmp_path_factory, "neural", PHONE_PHRASES=str(listed))


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Optimising the WebAssembly would double each start. The recorded voice's tests still do."""
    with Phone(tmp_path_factory.mktemp("profile"), "--js-flags=--liftoff-only") as phone:
        yield phone


@pytest.fixture
def phone(browser, built):
    with Site(built) as site, browser.visiting(site):
        yield browser
