"""WebKitGTK, which has Safari's engine. `make webkit` installs it, and gives it a screen."""

import shutil

import pytest
from selenium import webdriver

from site_tests.books import build, write_book
from site_tests.serving import Server
from site_tests.webkit.visitor import Visitor

HOME = """\
# The marsh

A sword deals 1d8+2.

{{ move("Take a risk", "2d6 + nerve", inputs={"nerve": [-1, 3]},
        outcomes={"6-": "Trouble.", "7-9": "A price.", "10+": "Success."}) }}

| d4  | On the road |
|-----|-------------|
| 1–4 | Only rain   |

{{ offline() }}
"""
# Keeps the page's first transaction of a mode going for ever, as if the reader left in mid-write.
BUSY = """\
# Busy

<script>
for (const [owner, name] of [[IDBDatabase, "createObjectStore"], [IDBObjectStore, "put"]]) {
  const own = owner.prototype[name];
  owner.prototype[name] = function (...given) {
    const made = own.apply(this, given);
    const shelf = made.source ?? made;
    const ask = () => (shelf.count().onsuccess = ask);
    if (location.hash === `#${shelf.transaction.mode}`) window.isBusy ??= ask();
    return made;
  };
}
</script>

{{ tool("homebrew-d20.sheet") }}
"""
PAGES = {
    "busy.md": BUSY,
    "hero.md": '# Hero\n\n{{ sheet("hero.yml") }}',
    "hero.yml": "fields: {grit: number}\nrolls: {Brace: {dice: 1d6, outcomes: {1+: Braced.}}}",
    "index.md": HOME,
    "armoury.md": "# Armoury\n\nA halberd deals 1d10.",
    "play.md": '# Play\n\n{{ tool("homebrew-d20.sheet") }}',
}


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    with Server(prefix="/book/") as server:
        theme = {"name": "material", "font": False, "features": ["navigation.instant"]}
        config = {"theme": theme, "site_url": server.url}
        server.folder = build(write_book(tmp_path_factory.mktemp("book"), PAGES, config))
        yield server


@pytest.fixture
def reader(book):
    """A new reader, with nothing stored, in a narrow window."""
    program = shutil.which("WebKitWebDriver")
    assert program, "WebKitWebDriver was not found. Install Debian's webkit2gtk-driver."
    book.reset()
    options = webdriver.WebKitGTKOptions()
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program)) as driver:
        driver.set_window_size(390, 800)
        yield Visitor(driver, book.url)
