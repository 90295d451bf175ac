"""A tap in a game with a long history, against one in a game that has just begun."""

import json
import random
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from macros import chromium
from rules_engine.tools import Event
from rules_engine.tools.state import saves
from site_tests.benchmarks.rows import within
from site_tests.benchmarks.table import TAP, WATCH
from site_tests.books import ROOT, build, write_book
from site_tests.browser.visitor import PHONE, Visitor
from site_tests.engine.reader import GAMES
from site_tests.serving import Server

FEW, MANY, TAPS = 10, 10_000, 41


def _fight(count):
    """Attacks on nobody in Homebrew d20, which all succeed, so that the board is the same."""
    session = GAMES["homebrew-d20"].session("sheet").apply(Event("start-scene", id="scene"))
    return _played(session, Event("act", {"foe": "unlisted"}, (19,)), count - 1)


def _counter(count):
    session = GAMES["dice"].session("clock", segments=0)
    return _played(session, Event("tick"), count)


def _played(session, event, count):
    chance = random.Random(count)
    for _ in range(count):
        id = f"{chance.getrandbits(32):08x}"
        session = session.apply(Event(event.action, event.values, event.faces, id, "phone"))
    assert len(session.events) >= count
    return saves.head(session), session.history.shelf.everything()


def _taps(browser, site, address, key, game, button):
    """Each tap is made on the stored game, and the two games take turns."""
    phones = {}
    for count in (FEW, MANY):
        phone = Visitor(browser.new_context(**PHONE).new_page(), site.url).open(address)
        phone.page.evaluate(WATCH)
        phones[count] = phone, game(count)
        phone.put_game(key, *phones[count][1])
    times = {FEW: [], MANY: []}
    for _ in range(TAPS):
        for count, (phone, (text, _)) in phones.items():
            phone.put_game(key, text).page.wait_for_timeout(500)
            start, end = button(phone.settled()).evaluate(TAP)
            saved = json.loads(phone.settled().game(key.partition(":save:")[2]))
            assert saved["count"] == count + 1
            times[count].append(end - start)
    for phone, _ in phones.values():
        phone.page.context.close()
    return median(times[MANY]), median(times[FEW])


def rows():
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(like_a_host=True) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium.find(playwright, whole=True))
        site.folder = build(ROOT, Path(scratch, "site"), SITE_URL=site.url)
        key = f"rollbook:{site.prefix}:rollbook:save:homebrew-d20.party"
        times = _taps(
            browser, site, "homebrew-d20/play/", key, _fight, lambda e: e.button("Attack")
        )
        yield within(f"An attack on a board, after {MANY:,} events", *times, "ms", 1.5)

        book = write_book(Path(scratch, "book"), {"index.md": '{{ counter("Gold", save="gold") }}'})
        site.folder = build(book, Path(scratch, "counter"))
        key = f"rollbook:{site.prefix}:test:save:dice.clock.gold"
        times = _taps(
            browser, site, "", key, _counter, lambda e: e.scope.get_by_label("More").first
        )
        yield within(f"A step of a counter, after {MANY:,} events", *times, "ms", 1.5)
