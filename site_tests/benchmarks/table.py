"""An action's way to the other phones of a live table, against a tap and a trip to the relay."""

import shlex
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
# All the phones read one clock. Each notes when a new line of the log has been painted.
WATCH = """() => {
  window.now = () => performance.timeOrigin + performance.now();
  window.painted = () => new Promise((done) => addEventListener("rb-drawn", () =>
    requestAnimationFrame(() => setTimeout(() => done(now()))), { once: true }));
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
    """For each tap, the milliseconds until the actor has it painted, and until each other has."""
    for _ in range(TAPS):
        for phone in others:
            phone.page.evaluate("() => { window.next = painted(); }")
        start, own = actor.button("Attack").evaluate(TAP)
        ends = [phone.page.evaluate("next") for phone in others]
        actor.page.wait_for_timeout(1000)
        said = actor.page.locator(".rb-said").text_content()
        assert all(phone.page.locator(".rb-said").text_content() == said for phone in others)
        yield own - start, [end - start for end in ends]
        actor.press("Undo").page.wait_for_timeout(500)


def _giving_way(program, folder):
    """A browser that runs only while no other program wants the processor."""
    wrapper = Path(folder, "idle-browser")
    # Linux may share time between sessions first, and the browser has its own.
    lines = [
        "#!/bin/sh",
        "echo 19 >/proc/self/autogroup",
        f'exec chrt --idle 0 {shlex.quote(str(program))} "$@"',
    ]
    wrapper.write_text("\n".join(lines))
    wrapper.chmod(0o700)
    return wrapper


def _phone(browser, site):
    options = PHONE | {"permissions": ["clipboard-read", "clipboard-write"]}
    return Visitor(browser.new_context(**options).new_page(), site.url)


def _seated(phone, invitation):
    phone.open(invitation).sees("Who are you?").press("Just watch").page.evaluate(WATCH)
    return phone


def _heard(gm, players, timed):
    """The median time until each of the last few players has an action painted."""
    gm.sees(f"{len(players) + 1} here").page.wait_for_timeout(3000)
    return median(end for _, ends in _actions(gm, players) for end in ends[-timed:])


def rows():
    with (
        tempfile.TemporaryDirectory() as scratch,
        Broker() as broker,
        Server(like_a_host=True) as site,
        sync_playwright() as playwright,
    ):
        program = chromium.find(playwright, whole=True)
        browser = playwright.chromium.launch(executable_path=program)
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

        players = [_seated(_phone(browser, site), invitation)]
        yield within("An action on another phone, of 2", _heard(gm, players, 1), allowed, "ms", 1)
        players += [_seated(_phone(browser, site), invitation) for _ in range(PHONES - 2)]
        shared = _heard(gm, players, len(players))
        yield within(f"Of {PHONES}, all on the same cores at once", shared, allowed, "ms", 1)

        # Real phones do not wait for each other's processors. The timed one is the last to join.
        for player in players:
            player.page.context.close()
        idle = playwright.chromium.launch(executable_path=_giving_way(program, scratch))
        browsers = [*[idle] * (PHONES - 2), browser]
        players = [_seated(_phone(each, site), invitation) for each in browsers]
        apart = _heard(gm, players, 1)
        yield within(f"Of {PHONES}, where four give way to the timed one", apart, allowed, "ms", 1)
