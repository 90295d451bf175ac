import pytest
from playwright.sync_api import sync_playwright

from macros import chromium
from site_tests.browser.returning import Snapshot
from site_tests.browser.visitor import PHONE, Visitor
from site_tests.serving import Server

# A test's visit is too short to repay an emulated GPU, or optimising Python's WebAssembly.
# Without bounds checks, Debian's headless shell crashes where a whole browser throws an error.
FLAGS = (
    "--disable-gpu",
    "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up --wasm-enforce-bounds-checks",
)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright, chromium.launch(playwright, *FLAGS) as launched:
        yield launched


@pytest.fixture(scope="session")
def snapshot(browser, built_site):
    built_site.reset()
    with browser.new_context() as context:
        taken = Snapshot(Visitor(context.new_page(), built_site.url), built_site)
    built_site.reset()
    return taken


@pytest.fixture
def visit(browser, request):
    """Start a new reader. An error in a script, or a request to another host, fails the test.

    A reader of our own book has been there before, unless the test is marked `first_visit`.
    """
    contexts, faults = [], []
    returns = "site" in request.fixturenames and not request.node.get_closest_marker("first_visit")
    earlier = returns and request.getfixturevalue("snapshot")

    def start(server, script="", persists=True, **options):
        context = browser.new_context(
            **(PHONE | options),
            permissions=["clipboard-read", "clipboard-write"],
        )
        contexts.append(context)
        answer = f"navigator.storage.persist = async () => {str(persists).lower()};"
        context.add_init_script(f"if (location.host) {{ {answer} {script} }}")
        context.on("weberror", lambda error: faults.append(error.error))
        context.on(
            "request",
            lambda r: r.url.startswith(("http://127.0.0.1:", "blob:")) or faults.append(r.url),
        )
        visitor = Visitor(context.new_page(), server.url)
        if earlier and server.extras:
            earlier.give(visitor)
        return visitor

    yield start
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def reader(visit, site):
    """A reader of this repository's book, on a phone."""
    return visit(site)


@pytest.fixture
def server(tmp_path):
    """A server for a book that the test builds in `tmp_path`."""
    with Server(tmp_path / "site", "/book/") as started:
        yield started
