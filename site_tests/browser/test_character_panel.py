"""The reader's character, one tap away from every page."""

import re
import threading

import pytest
import yaml
from playwright.sync_api import expect

from site_tests.books import ROOT, build, eventually, write_book
from site_tests.browser.test_access import faults
from site_tests.browser.visitor import DESK
from site_tests.serving import Server

HERO = """title: Hero
sections: {Main: [grit, Brace, Train], Notes: [story]}
fields:
  story: text
  grit: {max: 5, default: 2, link: "index.md#marsh"}
rolls:
  Brace: {dice: 1d6, outcomes: {1+: Braced.}}
buttons:
  Train: {set: {grit: grit + 1}}
"""
PROSE = "Say what you do, and what you risk by it, before any die is thrown. " * 9 + "\n\n"
MOVE = '{{ move("Dare", "2d6 + grit", {"6-": "Fail", "7+": "Succeed"}) }}'
RULE = "```rule\ntitle: Tire\ndice: 1d6\nset: {grit: grit - 2}\n```"
PAGES = {
    "hero.yml": HERO,
    "crew.yml": "title: Crew\nfields: {heat: number}",
    "index.md": f"# Marsh\n\n{PROSE}{{{{ offline() }}}}",
    "play/hérø.md": '# Hero\n\n{{ sheet("../hero.yml") }}',
    "play/crew.md": f'# Crew\n\n{PROSE * 6}{{{{ sheet("../crew.yml") }}}}',
    "rules/deep/danger.md": f"# Danger\n\n{PROSE * 6}## Risk\n\n{MOVE}\n\n{PROSE * 6}{RULE}",
}
OWN, RULES = "play/h%C3%A9r%C3%B8/", "rules/deep/danger/"
THEMES = {
    "instant": yaml.safe_load((ROOT / "macros/templates/look.yml").read_text())["theme"],
    "other": {"name": "mkdocs", "highlightjs": False},
}


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    with Server(prefix="/book/") as instant, Server(prefix="/book/") as other:
        servers = {"instant": instant, "other": other}
        for name, server in servers.items():
            config = {"theme": THEMES[name], "site_url": server.url}
            server.folder = build(write_book(tmp_path_factory.mktemp(name), PAGES, config))
        yield servers


def with_ada(reader):
    reader.scope = reader.open(OWN).page.locator("#hero-sheet")
    return reader.start_sheet("Ada")


def top_of(reader, selector):
    return reader.page.locator(selector).bounding_box()["y"]


def test_a_phone_rolls_and_changes_the_character_over_the_rule(visit, books):
    reader = with_ada(visit(books["instant"], "print = () => {};"))
    reader.open(f"{RULES}#risk").sees("Ada's grit is 2.")
    place, panel = top_of(reader, "#risk"), reader.character()
    expect(panel.scope).to_be_focused()
    panel.press("Train"), reader.sees("Ada's grit is 3.")
    panel.press("Brace").verdict("Braced")
    assert top_of(reader, "#risk") == place < top_of(reader, ".rb-character-panel")
    assert faults(reader.still()) == []

    for put_away in (reader.page.go_back, lambda: reader.page.keyboard.press("Escape")):
        put_away()
        expect(panel.scope).to_be_hidden()
        expect(reader.page.get_by_label("Character sheet: Ada")).to_be_focused()
        assert top_of(reader, "#risk") == place
        expect(reader.character().scope.locator(".rb-verdict")).to_be_visible()

    link = panel.press("Menu").copied("Copy link")
    assert link.startswith(f"{reader.root}{OWN}?rb=1&tool=hero-sheet&")
    assert link.endswith("#hero-sheet")

    panel.press("Print this sheet").page.emulate_media(media="print")
    expect(reader.page.locator("#risk")).to_be_hidden()
    expect(panel.sees("Grit").scope.get_by_role("button")).to_have_count(0)
    reader.page.emulate_media(media="screen")

    panel.press("Close").scope.get_by_label("Go to this sheet's page").tap()
    expect(reader.page.locator("#hero-sheet .rb-verdict")).to_contain_text("Braced")
    expect(panel.scope).to_be_hidden()
    expect(reader.page.locator("rb-tool[data-save]")).to_have_count(1)


@pytest.mark.parametrize("theme", THEMES)
def test_beside_the_text_it_stays_from_page_to_page_and_needs_no_python(visit, books, theme):
    book, gate = books[theme], threading.Event()
    reader = with_ada(visit(book, **DESK)).open(f"{RULES}#risk")
    place, panel = top_of(reader, "#risk"), reader.character()
    panel.press("Brace").verdict("Braced")
    text = reader.page.locator("#dare").bounding_box()
    assert text["x"] + text["width"] <= panel.scope.bounding_box()["x"]
    assert top_of(reader, "#risk") == pytest.approx(place, abs=1)
    eventually(lambda: "Braced" in str(reader.screens()))
    before, notes = reader.screens(), reader.page.get_by_role("radio", name="Notes")
    notes.check()
    eventually(lambda: reader.screens() != before)

    held = {"/worker.js": threading.Event(), "/character.js": gate}
    book.faults |= held
    try:
        heading = reader.open(wait=False).page.locator("#marsh")
        toggle = reader.page.locator(".rb-character-toggle")
        before = heading.bounding_box(), toggle.bounding_box()
        gate.set()
        expect(panel.verdict("Braced").scope).to_be_visible()
        assert (heading.bounding_box(), toggle.bounding_box()) == before
        expect(notes).to_be_checked()
        reader.open(OWN, wait=False).tool("hero-sheet").verdict("Braced")
        expect(panel.scope).to_be_hidden()
    finally:
        for each in held.values():
            each.set()
        book.reset()


def test_a_rule_in_the_page_and_another_tab_both_change_the_open_sheet(visit, books):
    reader = with_ada(visit(books["instant"], **DESK)).follow(RULES)
    panel = reader.character()
    grit = panel.scope.locator(".rb-sections").get_by_text("Grit").locator("..")
    reader.tool("tire-rule").press("Roll")
    expect(grit).to_contain_text("0")
    reader.another_tab().open(OWN).press("Train")
    expect(grit).to_contain_text("1")


def test_the_latest_sheet_is_first_and_on_its_own_page_the_button_goes_to_it(visit, books):
    reader = with_ada(visit(books["instant"])).follow("play/crew/").tool("crew-sheet")
    reader.start_sheet("Reeds").page.evaluate("scrollTo(0, 0)")
    panel = reader.character()
    expect(reader.scope).to_be_in_viewport()
    expect(panel.scope).to_be_hidden()
    reader.follow(RULES).character().sees("Heat")
    expect(panel.scope.locator(".rb-panel-tabs button")).to_have_text(["Crew", "Hero"])
    panel.press("Hero").sees("Grit")


def test_only_a_reader_with_a_character_fetches_the_panel_which_then_works_offline(visit, books):
    (book := books["instant"]).reset()
    reader = visit(book).open(RULES)
    assert [path for path in book.requests if re.search("character|panel|sheets\\.", path)] == []
    expect(reader.page.locator(".rb-character-toggle")).to_be_hidden()
    reader.open().press("Save for offline").sees("Saved for offline use")
    book.down = True
    try:
        with_ada(reader).open().character().press("Brace").verdict("Braced")
    finally:
        book.reset()
