"""The first roll against stock Pyodide, and a tap against native Python."""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from macros import chromium
from macros.runtime import bytecode, fetch, sources
from rules_engine import roll
from site_tests.benchmarks.rows import alone, within
from site_tests.books import ROOT, build
from site_tests.browser.visitor import PHONE, Visitor
from site_tests.engine.reader import MODULES
from site_tests.serving import Server

RUNS, TAPS, FRAME = 5, 21, 1000 / 60
SLOW_LINK = (10_000_000 / 8, 0.1)
BARE = {
    "index.html": """<!doctype html><html class="rb-live"><button class="rb-dice">1d20+5</button>
<script type="module">
const worker = new Worker("worker.js", { type: "module" });
worker.onmessage = ({ data }) => document.body.innerHTML = `<p class="rb-result">${data}</p>`;
</script>""",
    "worker.js": """import { loadPyodide } from "./pyodide.mjs";
const engine = fetch("engine.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await engine, "zip");
postMessage(pyodide.runPython("from rules_engine import roll; roll('1d20+5', seed=7).total"));""",
}
# Taps the first dice as soon as the page can hear it, and notes when the result is there.
# No plan can follow a seed, so this is the engine's answer.
FIRST_ROLL = """window.longest = 0;
new PerformanceObserver((list) => {
  for (const task of list.getEntries()) {
    if (task.startTime > (window.tapped ?? Infinity)) longest = Math.max(longest, task.duration);
  }
}).observe({ type: "longtask" });
window.firstRoll = new Promise((done) => new MutationObserver(() => {
  const [dice, result] = [".rb-live .rb-dice", ".rb-result"].map((s) => document.querySelector(s));
  if (result) done([performance.now(), parseInt(result.textContent)]);
  else if (dice && !window.tapped) {
    window.tapped = performance.now();
    dice.dataset.seed = 7;
    dice.click();
  }
}).observe(document, { childList: true, subtree: true, attributeFilter: ["class"] }));"""
SAVED_FIGHT = """window.savedFight = new Promise((done) => {
  const look = () => {
    const shown = document.querySelector(".rb-board:has(.rb-result)")?.textContent;
    if (shown) setTimeout(() => done([performance.now(), shown]));
    else requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
});"""
RECORD = """window.asked = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  if (message.request) asked.push(structuredClone(message.request));
  post.call(this, message);
};"""
TAP = """(button) => new Promise((done) => {
  const start = performance.now();
  const painted = () => setTimeout(() => done([performance.now() - start, asked.length - 1]));
  addEventListener("rb-drawn", () => requestAnimationFrame(painted), { once: true });
  button.closest("rb-tool").dataset.seed = asked.length;
  button.click();
})"""
NATIVE = """import json, sys, time
from rules_engine.bridge import answer
for line in sys.stdin:
    start = time.perf_counter()
    reply = answer(line)
    print(json.dumps([1000 * (time.perf_counter() - start), json.loads(reply)["announce"]]))"""
WATCH_MEMORY = """const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...given) => {
  const made = await instantiate(...given);
  self.memory ??= made.exports?.memory ?? given[1]?.env?.memory;
  return made;
};"""
MANY_ROLLS = """async (count) => {
  for (let n = 0; n < count; n += 1)
    await self.onmessage({ data: { request: { expression: `4d6kh3+${n}` } } });
}"""


def _bare_site(folder):
    shutil.copytree(fetch.runtime_folder(), folder)
    (folder / "engine.zip").write_bytes(bytecode.zipped(sources.engine_files()))
    for name, text in BARE.items():
        (folder / name).write_text(text)
    return folder


@contextmanager
def phone(playwright, profile):
    program = chromium.find(playwright, whole=True)
    with playwright.chromium.launch_persistent_context(
        profile, executable_path=program, **PHONE
    ) as context:
        # Let the browser finish its own start-up.
        context.pages[0].wait_for_timeout(1500)
        yield context.pages[0]


def throttle(page):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})


def _visit(playwright, server, profile):
    """Milliseconds and megabytes to the first roll, and the longest task after the tap."""
    with phone(playwright, profile) as page:
        server.reset()
        page.add_init_script(FIRST_ROLL)
        if server.link:
            throttle(page)
        page.goto(server.url, wait_until="commit")
        elapsed, total = page.evaluate("firstRoll")
        sent = server.sent / 1e6
        assert total == roll("1d20+5", seed=7).total
        page.wait_for_timeout(2000)
        return elapsed, sent, page.evaluate("longest")


def _first_rolls(playwright, servers, runs, visits):
    """For each visit in turn, each side's medians."""
    found = [[[] for _ in servers] for _ in range(visits)]
    for _ in range(runs):
        for side, server in enumerate(servers):
            with tempfile.TemporaryDirectory() as profile:
                for visit in found:
                    visit[side].append(_visit(playwright, server, profile))
    return [[[*map(median, zip(*side, strict=True))] for side in visit] for visit in found]


def set_up(reader, game):
    """Start a game, and give the label of its usual roll."""
    if game == "pool-party":
        reader.press("An ambush").press("Carp").press("Cockatrice")
        return "Roll Carp's pool"
    if game == "new-combat":
        reader.unfold("More").set("Surprised", "Champion is").press("Begin the duel")
        return "Elbow swing"
    reader.press("Start a ready-made scene")
    return "Attack"


def _taps(playwright, server, game):
    with tempfile.TemporaryDirectory() as profile, phone(playwright, profile) as page:
        page.add_init_script(RECORD)
        reader = Visitor(page, server.url).open(f"{game}/play/")
        label, taps = set_up(reader, game), []
        for _ in range(TAPS):
            page.wait_for_timeout(100)
            elapsed, number = reader.button(label).evaluate(TAP)
            taps.append((elapsed, number, page.locator("#rb-announcer").text_content()))
            reader.press("Undo")
        asked = "\n".join(json.dumps(r | {"module": MODULES[game]}) for r in page.evaluate("asked"))
    output = subprocess.check_output([sys.executable, "-c", NATIVE], input=asked, text=True)
    native = [json.loads(line) for line in output.splitlines()]
    assert all(native[number][1] == said for _, number, said in taps)
    return median(tap[0] for tap in taps), median(native[tap[1]][0] for tap in taps) + FRAME


def _saved_fight(playwright, server):
    """Milliseconds until a fight is painted, after the browser has been closed on it."""
    with tempfile.TemporaryDirectory() as profile:
        with phone(playwright, profile) as page:
            reader = Visitor(page, server.url).open("pool-party/play/")
            reader.press(set_up(reader, "pool-party"))
            left = page.locator(".rb-board").text_content()
            page.wait_for_timeout(1000)
        times = []
        for _ in range(RUNS):
            with phone(playwright, profile) as page:
                page.add_init_script(SAVED_FIGHT)
                page.goto(f"{server.url}pool-party/play/", wait_until="commit")
                elapsed, shown = page.evaluate("savedFight")
                assert shown == left
                times.append(elapsed)
                Visitor(page, server.url).ready()
        return median(times)


def _memory(playwright, server):
    with tempfile.TemporaryDirectory() as profile, phone(playwright, profile) as page:
        script = next(server.folder.rglob("worker.js")).read_text()
        page.context.route(
            "**/worker.js",
            lambda route: route.fulfill(body=WATCH_MEMORY + script, content_type="text/javascript"),
        )
        Visitor(page, server.url).open().with_engine()
        (worker,) = (each for each in page.workers if each.url.endswith("/worker.js"))
        sizes = []
        for count in (100, 10_000):
            worker.evaluate(MANY_ROLLS, count)
            sizes.append(worker.evaluate("memory.buffer.byteLength") / 1e6)
        return sizes[::-1]


def rows():
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(like_a_host=True) as ours,
        Server(_bare_site(Path(scratch, "bare")), like_a_host=True) as bare,
        sync_playwright() as playwright,
    ):
        ours.folder = build(ROOT, Path(scratch, "site"), SITE_URL=ours.url)
        # The servers compress each file once, as a host would have done beforehand.
        _first_rolls(playwright, (ours, bare), 1, 1)
        first, later = _first_rolls(playwright, (ours, bare), RUNS, 2)
        yield within("The engine's first answer, first visit", first[0][0], first[1][0], "ms", 0.5)
        yield within("The engine's first answer, later visit", later[0][0], later[1][0], "ms")
        yield within("Download to that answer", first[0][1], first[1][1], "MB", 0.85)
        saved = _saved_fight(playwright, ours)
        yield within("A saved fight on screen, later visit", saved, later[1][0], "ms")
        yield alone("Longest task over 50 ms, once the page is live", first[0][2], "ms")
        for game in list(MODULES)[1:]:
            yield within(f"Tap to result, {game}", *_taps(playwright, ours, game), "ms", 4)
        yield within("Python's memory after 10,000 rolls", *_memory(playwright, ours), "MB", 1)
        ours.link = bare.link = SLOW_LINK
        (slow,) = _first_rolls(playwright, (ours, bare), 3, 1)
        yield within("The engine's first answer, throttled phone", slow[0][0], slow[1][0], "ms")
