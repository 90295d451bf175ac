"""A character sheet of a d20 game's size, played by touch on a phone."""

import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.browser.test_access import faults
from site_tests.browser.visitor import DESK
from site_tests.serving import Server

THEME = {"name": "material", "font": False, "palette": {"primary": "rollbook"}}
PROSE = "Some words about the game. " * 60
PAGES = {
    "delver.yml": (Path(__file__).parent / "data" / "delver.yml").read_text(encoding="utf-8"),
    "index.md": '# Delver\n\n{{ sheet("delver.yml") }}',
    "prose.md": f'# Rules\n\n{PROSE}\n\n{{{{ sheet("delver.yml") }}}}\n\n{PROSE}',
}
# Whether the middle of an element is on screen, with nothing over it.
IS_CLEAR = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const found = document.elementsFromPoint(x + width / 2, y + height / 2);
  return element.contains(found.find((each) => !each.matches(".rb-shield")) ?? null);
}"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    with Server(
        build(write_book(tmp_path_factory.mktemp("delvers"), PAGES, {"theme": THEME}))
    ) as server:
        yield server


class Player:
    """Taps only what is in view, where it is, and counts the taps."""

    def __init__(self, reader, address=""):
        self.reader, self.page, self.taps = reader, reader.page, 0
        reader.open(address).start_sheet("Wren")
        self.result = self.page.locator(".rb-rise")

    def control(self, name, role="button"):
        found = self.reader.scope.get_by_role(role, name=re.compile(f"^{name}"))
        return found.and_(self.page.locator(":not([inert] *)")).first

    def tap(self, name, role="button"):
        control = self.control(name, role)
        expect(self.page.locator(".rb-shield")).to_have_count(0)
        assert control.evaluate(IS_CLEAR), name
        self.reader.touch(control).settled()
        self.taps += 1
        return self

    def sees(self, *names):
        return all(self.control(name).evaluate(IS_CLEAR) for name in names)

    def scroll(self, to):
        self.page.evaluate("(top) => scrollTo({ top, behavior: 'instant' })", to)

    def place_of(self, name):
        return self.page.evaluate("scrollY"), self.control(name).bounding_box()


def test_a_roll_with_advantage_takes_three_taps_and_so_does_damage(visit, book):
    player = Player(visit(book))
    assert player.sees("Wren", "HP", "Guard", "Might", "Grace", "Vigour", "Lore", "Sense", "Charm")
    for tab in ("Story", "Gear", "Spells", "Skills", "Main"):
        player.tap(tab, "radio")
        assert player.page.locator(".rb-play").bounding_box()["height"] <= 2 * 740

    # +6 makes 15 on 12 faces of 20, and one of two dice does so 84 times in 100.
    player.taps = 0
    player.tap("Skills", "radio")
    expect(player.control("Climb")).to_contain_text("60%")
    player.tap("Advantage", "radio")
    expect(player.control("Climb")).to_contain_text("84%")
    before = player.place_of("Climb")
    player.tap("Climb")
    expect(player.result).to_contain_text(re.compile("Climb.*Advantage.*(Success|Failure)"))
    expect(player.result.locator(".rb-die")).to_have_count(2)
    expect(player.control("Climb")).to_contain_text("60%")
    assert (player.taps, player.place_of("Climb"), player.sees("Undo")) == (3, before, True)

    player.scroll(9999)
    assert player.sees("Tracking", "HP")
    before, player.taps = player.place_of("Tracking"), 0
    player.tap("HP").tap("7").tap("Take damage")
    expect(player.result).to_contain_text("HP 40 → 33")
    assert (player.taps, player.place_of("Tracking")) == (3, before)
    player.tap("Undo").tap("Close")
    expect(player.result).to_be_hidden()
    expect(player.control("HP")).to_contain_text("40 /40")
    assert player.place_of("Tracking") == before


def test_tabs_and_the_pad_need_no_python_and_a_waiting_roll_outlasts_a_reload(visit, book):
    player, gate = Player(visit(book)), threading.Event()
    player.reader.press("Inspired")
    player.scroll(0)
    player.tap("Skills", "radio").tap("Bluff")
    rolled = player.result.locator(".rb-result").inner_text()
    player.tap("Gear", "radio")
    player.page.wait_for_function(
        'Object.values(localStorage).some((text) => text.includes(\'"tab":"3"\'))'
    )
    book.faults["/worker.js"] = gate
    try:
        player.page.reload()
        player.page.wait_for_function("!!customElements.get('rb-tool')")
        assert player.sees("Purse")
        player.reader.touch(player.control("Spells", "radio"))
        expect(player.control("Find the path")).to_be_in_viewport()
    finally:
        gate.set()
        book.reset()
    player.reader.ready()
    assert player.sees("Find the path")
    assert player.result.locator(".rb-result").inner_text() == rolled
    player.tap("Spend inspiration")
    expect(player.result).to_contain_text("Inspired: off")

    player.tap("HP")
    expect(player.page.locator(".rb-shield")).to_have_count(0)
    for key in ("1", "1", "9", "Back"):
        player.reader.touch(player.control(key))
    player.tap("− Lose")
    expect(player.control("HP")).to_contain_text("29 /40")
    expect(player.result).to_contain_text("HP 40 → 29")
    player.tap("Gear", "radio")
    expect(player.result).not_to_contain_text("HP")


def test_a_result_closes_before_python_has_started(visit, book):
    player, gate = Player(visit(book)), threading.Event()
    player.tap("Might").page.wait_for_function(
        "Object.values(localStorage).some((text) => text.includes('rb-verdict'))"
    )
    book.faults["/worker.js"] = gate
    try:
        player.page.reload()
        player.page.wait_for_function("!!customElements.get('rb-tool')")
        player.reader.touch(player.control("Close"))
        expect(player.result).to_have_css("opacity", "0")
    finally:
        gate.set()
        book.reset()
    player.reader.ready()
    expect(player.result).to_be_hidden()
    expect(player.tap("Grace").result).to_have_css("opacity", "1")


def test_in_prose_a_short_tab_is_in_view_and_a_wide_sheet_has_columns(visit, book):
    player = Player(visit(book), "prose/")
    player.control("Long rest").scroll_into_view_if_needed()
    before = player.place_of("Take damage")
    player.reader.touch(player.control("Initiative")).settled()
    expect(player.result.locator(".rb-verdict")).to_be_in_viewport()
    assert player.place_of("Take damage") == before
    assert player.tap("Gear", "radio").sees("Purse", "HP")

    player = Player(visit(book, **DESK))
    expect(player.control("Skills", "radio")).to_have_count(0)
    lefts = {each.bounding_box()["x"] for each in player.page.locator(".rb-section").all()}
    assert len(lefts) == 3
    assert player.sees("Might", "Bargain", "HP")


def test_it_passes_axe_on_every_tab_and_in_its_panels(visit, book):
    player = Player(visit(book))
    found = faults(player.tap("Might").reader, "article")
    for tab in ("Skills", "Spells", "Gear", "Story"):
        found += faults(player.tap(tab, "radio").reader, "article")
    for opener in ("HP", "Guard", "Menu", "Wren"):
        found += faults(player.tap(opener).reader, "article")
        player.tap("Close")
    assert found == []
