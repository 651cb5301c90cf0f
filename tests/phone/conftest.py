"""Each file of tests has one browser. Each test has its own address, and so its own storage."""

import os

import pytest
from filelock import FileLock

from tests.support.phone import Phone, build
from tests.support.site import Site


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with FileLock(shared / "site.lock"):
        if not (shared / "site/service-worker.js").exists():
            build(shared / "site")
    return shared / "site"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with Phone(tmp_path_factory.mktemp("profile")) as phone:
        yield phone


@pytest.fixture
def phone(browser, built):
    with Site(built) as site, browser.visiting(site):
        yield browser
