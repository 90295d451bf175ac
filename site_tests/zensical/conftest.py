"""Books that Zensical has built. `make zensical` installs it."""

import pytest

from site_tests.books import ROOT
from site_tests.browser.conftest import browser, reader, server, visit  # noqa: F401
from site_tests.serving import Server
from site_tests.zensical.building import build


@pytest.fixture(scope="session")
def zensical_site(tmp_path_factory, broker):
    with Server(prefix="/games/rollbook/") as served:
        served.built_with = {"SITE_URL": served.url, "RELAY": broker.address}
        served.folder = build(ROOT, tmp_path_factory.mktemp("site"), **served.built_with)
        yield served


@pytest.fixture
def site(zensical_site):
    """This repository's book, served under a sub-path."""
    zensical_site.reset()
    return zensical_site


@pytest.fixture
def snapshot():
    """There is none, so every reader is on a first visit."""
