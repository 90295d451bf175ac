import os

import pytest
from hypothesis import HealthCheck, settings

from site_tests.books import ROOT, build
from site_tests.brokers import Broker
from site_tests.serving import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ["NO_MKDOCS_2_WARNING"] = "1"


@pytest.fixture(scope="session")
def broker():
    with Broker() as started:
        yield started


@pytest.fixture(scope="session")
def built_site(tmp_path_factory, broker):
    with Server(prefix="/games/rollbook/") as server:
        folder = tmp_path_factory.mktemp("site")
        server.built_with = {
            "SITE_URL": server.url,
            "RELAY": broker.address,
            "SOURCE_DATE_EPOCH": "1700000000",
        }
        server.folder = build(ROOT, folder, **server.built_with)
        yield server


@pytest.fixture
def site(built_site):
    """This repository's book, served under a sub-path."""
    built_site.reset()
    return built_site
