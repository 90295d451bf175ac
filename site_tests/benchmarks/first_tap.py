"""What a reader waits for and downloads before Python, against pages that have none."""

import re
import shutil
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from site_tests.benchmarks.browser import SLOW_LINK, phone, throttle
from site_tests.benchmarks.rows import within
from site_tests.books import ROOT, build, copy_our_pages
from site_tests.serving import Server

# One visit can take a third longer than the next, by when the theme's script happens to run.
RUNS = 15
FIRST_TAPS = {
    "prose dice": ("alpha/cheat-sheet/", ".rb-dice"),
    "a table": ("manual/no-python/", ".rb-random .rb-roll"),
}
RULES_PAGE = "new-combat/turns/"
OUR_SCRIPTS = re.compile(r'(?:<(?:script type="module"|link rel="modulepreload").*\n)+')
TEN_LINES = """<script>
addEventListener("click", (event) => {
  const button = event.target.closest(".rb-dice, .rb-roll");
  if (!button) return;
  event.preventDefault();
  const [, count, sides, added] = button.textContent.match(/(\\d*)d(\\d+)([+-]\\d+)?/);
  let total = Number(added ?? 0);
  for (let n = 0; n < (count || 1); n += 1) total += 1 + Math.floor(Math.random() * sides);
  button.insertAdjacentHTML("afterend", `<p class="rb-result">${total}</p>`);
});
document.documentElement.classList.add("rb-live");
</script>
"""
# Taps in the first frame that has the whole text and a roller to hear it, and waits for a paint.
FIRST_TAP = """window.firstTap = new Promise((done) => {
  const look = () => {
    const button = document.querySelector(".rb-live:has(rb-page) BUTTON");
    if (button && !window.tapped) window.tapped = !button.click();
    if (document.querySelector(".rb-result")) setTimeout(() => done(performance.now()));
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
});"""


def _with_ten_lines(site, copy):
    """The same site, with a plain roller in place of our scripts and our plans."""
    shutil.copytree(site, copy)
    for address, _ in FIRST_TAPS.values():
        page = copy / address / "index.html"
        head, body, foot = OUR_SCRIPTS.split(page.read_text(encoding="utf-8"))
        text = head + TEN_LINES + body + foot
        page.write_text(re.sub(r" data-plans='[^']*'", "", text), encoding="utf-8")
    return copy


def _plain_material(folder, url):
    """This book without the plugin."""
    copy_our_pages(folder)
    config = re.sub(r"  - rollbook:\n(      .*\n)+", "", (ROOT / "mkdocs.yml").read_text())
    (folder / "mkdocs.yml").write_text(
        config.partition("validation:")[0] + config[config.index("nav:") :]
    )
    return build(folder, SITE_URL=url)


def _first_tap(playwright, server, address, button):
    with tempfile.TemporaryDirectory() as profile, phone(playwright, profile) as page:
        page.add_init_script(FIRST_TAP.replace("BUTTON", button))
        throttle(page)
        page.goto(server.url + address, wait_until="commit")
        return page.evaluate("firstTap")


def _read(playwright, server):
    """The kilobytes sent to someone who scrolls through a page, and stays for a while."""
    with tempfile.TemporaryDirectory() as profile, phone(playwright, profile) as page:
        server.reset()
        page.goto(server.url + RULES_PAGE)
        page.mouse.wheel(0, 5000)
        page.wait_for_timeout(5000)
        return server.sent / 1000


def rows():
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(like_a_host=True) as ours,
        Server(like_a_host=True) as other,
        sync_playwright() as playwright,
    ):
        ours.folder = build(ROOT, Path(scratch, "site"), SITE_URL=ours.url)
        other.folder = _plain_material(Path(scratch, "plain"), other.url)
        sent = (_read(playwright, each) for each in (ours, other))
        yield within("Bytes to read a rules page, against plain Material", *sent, "kB", 1.3)
        other.folder = _with_ten_lines(ours.folder, Path(scratch, "ten"))
        ours.link = other.link = SLOW_LINK
        for name, where in FIRST_TAPS.items():
            # The first run lets the servers compress each file, as a host would have beforehand.
            times = [
                [_first_tap(playwright, each, *where) for each in (ours, other)]
                for _ in range(RUNS + 1)
            ]
            sides = zip(*times[1:], strict=True)
            yield within(f"A first result, {name}", *map(median, sides), "ms", 1.3)
