"""An action's way to the other phones of a live table, against a tap and a trip to the relay."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from macros import chromium
from site_tests.benchmarks.rows import alone, within
from site_tests.books import ROOT, build
from site_tests.brokers import Broker
from site_tests.browser.visitor import PHONE, Visitor
from site_tests.serving import Server

PHONES, TAPS = 6, 21
# All the phones read one clock. Each notes when a new line, or a new board, has been painted.
WATCH = """() => {
  window.now = () => performance.timeOrigin + performance.now();
  const frame = (done, what) => requestAnimationFrame(() => setTimeout(() => done(what())));
  window.painted = () => new Promise((done) =>
    addEventListener("rb-drawn", () => frame(done, now), { once: true }));
  window.worded = () => new Promise((done) => {
    const said = () => document.querySelector(".rb-said").textContent;
    const before = said();
    const watcher = new MutationObserver(() => {
      const words = said();
      if (words === before) return;
      watcher.disconnect();
      frame(done, () => [now(), words]);
    });
    const changes = { childList: true, characterData: true, subtree: true };
    watcher.observe(document.querySelector(".rb-stage"), changes);
  });
}"""
TAP = """async (button) => {
  const [start, end] = [now(), painted()];
  button.click();
  return [start, await end];
}"""
# A message of an action's size, to the relay and back, with MQTT.js alone.
TRIP = """async ([library, relay, count]) => {
  const client = await (await import(library)).connectAsync(relay, { timerVariant: "native" });
  await client.subscribeAsync("trip");
  const times = [];
  while (times.length < count) {
    const start = performance.now();
    await new Promise((back) => client.once("message", back).publish("trip", "x".repeat(3000)));
    times.push(performance.now() - start);
  }
  client.end();
  return times;
}"""


def _actions(actor, others):
    """For each tap, the milliseconds to the actor's board, and each other's words and board."""
    for _ in range(TAPS):
        for phone in others:
            phone.page.evaluate("() => { window.next = Promise.all([worded(), painted()]); }")
        start, own = actor.button("Attack").evaluate(TAP)
        ends = [phone.page.evaluate("next") for phone in others]
        actor.page.wait_for_timeout(1000)
        said = actor.page.locator(".rb-said").text_content()
        assert all(phone.page.locator(".rb-said").text_content() == said for phone in others)
        assert all(words == said for (_, words), _ in ends)
        yield own - start, [(first - start, whole - start) for (first, _), whole in ends]
        actor.press("Undo").page.wait_for_timeout(500)


def _phone(browser, site):
    options = PHONE | {"permissions": ["clipboard-read", "clipboard-write"]}
    return Visitor(browser.new_context(**options).new_page(), site.url)


def _seated(phone, invitation):
    phone.open(invitation).sees("Who are you?").press("Just watch").page.evaluate(WATCH)
    return phone


def _heard(gm, players):
    """The median times until a player has an action's words painted, and its board."""
    gm.sees(f"{len(players) + 1} here").page.wait_for_timeout(3000)
    times = [each for _, ends in _actions(gm, players) for each in ends]
    return map(median, zip(*times, strict=True))


def rows():
    with (
        tempfile.TemporaryDirectory() as scratch,
        Broker() as broker,
        Server(like_a_host=True) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright, whole=True))
        site.folder = build(ROOT, Path(scratch, "site"), SITE_URL=site.url, RELAY=broker.address)
        gm = _phone(browser, site)
        gm.open("homebrew-d20/play/").press("Start a ready-made scene").page.evaluate(WATCH)
        tap = median(own for own, _ in _actions(gm, []))
        library = (
            site.url + next(site.folder.rglob("mqtt.esm.js")).relative_to(site.folder).as_posix()
        )
        trip = median(gm.page.evaluate(TRIP, [library, broker.address, TAPS]))
        yield alone("A tap, at no table", tap, "ms")
        yield alone("A round trip to the relay", trip, "ms")
        invitation, allowed = gm.invite(), 2 * tap + trip

        players = []
        # Many phones queue for this machine's cores, as real ones would not, and get no target.
        for phones, most in ((2, 1), (PHONES, None)):
            while len(players) < phones - 1:
                players.append(_seated(_phone(browser, site), invitation))
            words, board = _heard(gm, players)
            name = f"An action's words on another phone, of {phones}"
            yield within(name, words, allowed, "ms", most)
            yield within(f"Its dice and the board, of {phones}", board, allowed, "ms", most)
