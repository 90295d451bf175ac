"""Our own book and the starter, as Zensical builds them."""

import re

import pytest
from playwright.sync_api import expect

from macros.cli import main
from site_tests.books import write_book
from site_tests.browser import test_covers, test_links_and_search, test_playing
from site_tests.browser.test_access import faults
from site_tests.browser.visitor import DESK, PHONE
from site_tests.zensical.building import build

# These ask nothing of the theme that the two do not share.
test_a_game_is_played = test_playing.test_homebrew_d20
test_a_table_sorts_and_filters = test_playing.test_the_armoury_sorts_filters_and_pins_its_names
test_a_copied_link_lands = test_links_and_search.test_a_copied_link_lands_highlighted_and_stays
test_back_closes_sheets = test_covers.test_back_closes_one_sheet_at_a_time_and_then_leaves


def search(reader, words):
    page = reader.page
    page.locator(".md-header [for=__search], .md-search__button").filter(visible=True).first.click()
    page.get_by_role("combobox", name="Search").fill(words)
    return page.get_by_role("listbox", name="Search results").get_by_role("option")


def leading_to(reader, hits, address):
    return hits.and_(reader.page.locator(f'[href$="{address}"]'))


def test_a_link_keeps_python_running_and_a_game_is_saved(reader, site):
    assert 6 <= int(reader.open().roll_inline()) <= 25
    reader.page.evaluate("window.stayed = true")
    reader.scope.locator('a[href$="homebrew-d20/play/"]').first.click()
    reader.page.wait_for_url(f"{site.url}homebrew-d20/play/")
    reader.ready().create("Mara").hit("Head: unhurt")
    assert reader.page.evaluate("window.stayed")
    reader.reload().sees("Mara").sees("Head: minor")


def test_search_finds_rows_and_other_spellings_and_a_tap_lands_on_them(reader):
    reader.open("new-combat/attacks/", wait=False)
    for words, address, title in [
        ("riposte?", "new-combat/attacks/#riposte", "Riposte"),
        ("“quarterstaff”", "new-combat/armoury/#quarterstaff", "Quarterstaff"),
        ("cockatrice", "pool-party/bestiary/#cockatrice", "Cockatrice"),
        ("speed", "alpha/glossary/#spd", "Spd"),
    ]:
        leading_to(reader, search(reader, words), address).tap()
        target = reader.page.locator(".rb-target")
        expect(target).to_contain_text(title)
        expect(target).to_be_in_viewport()
        assert 40 < target.bounding_box()["y"] < 200, words


def test_back_closes_the_search(reader, site):
    hits = search(reader.open().follow("alpha/glossary/"), "armour")
    expect(hits.first).to_be_visible()
    expect(test_covers.back(reader).page.get_by_role("dialog", name="Search")).to_have_count(0)
    assert reader.page.url == f"{site.url}alpha/glossary/"
    test_covers.back(reader).page.wait_for_url(site.url)


@pytest.mark.parametrize("game", ["alpha", "new-combat"])
def test_hits_in_the_current_game_come_first_and_none_is_lost(visit, site, game):
    reader = visit(site, **DESK).open(f"{game}/glossary/")
    hits = search(reader, "armour")
    expect(hits.first).to_have_attribute("href", re.compile(f"/{game}/"))
    total = int(hits.first.get_attribute("aria-setsize"))
    assert total > 20
    # It draws more hits when the keyboard goes past the last.
    while (drawn := hits.count()) < total:
        for _ in range(drawn):
            reader.page.keyboard.press("ArrowDown")
        expect(hits.nth(drawn)).to_be_attached()
    links = hits.evaluate_all("hits => hits.map((hit) => hit.href)")
    assert len(links) == len(set(links)) == total
    assert links == sorted(links, key=lambda link: f"/{game}/" not in link)


def test_with_the_server_stopped_a_saved_book_rolls_and_searches(reader, site):
    reader.open().press("Save for offline").sees("Saved for offline use")
    site.down = True
    reader.open("pool-party").real("6 6 4 4 4 1 1 1").verdict("3 wounds")
    leading_to(reader, search(reader, "halberd"), "armoury/#halberd").tap()
    expect(reader.page.locator(".rb-target")).to_contain_text("Halberd")
    reader.open("pool-party/no-such-rule/", wait=False)
    expect(reader.page.locator("h1")).to_contain_text("Not found")


@pytest.mark.parametrize("screen", [PHONE, DESK], ids=["phone", "desk"])
def test_pages_pass_axe_and_wear_our_palette(visit, site, screen):
    reader = visit(site, **screen).open()
    expect(reader.page.locator("body")).to_have_css("background-color", "rgb(250, 246, 238)")
    expect(reader.page.locator(".md-header .rb-tray-toggle")).to_be_in_viewport()
    assert faults(reader) + faults(reader.follow("alpha/combat/")) == []


def test_the_starter_rolls_and_searches(visit, server, tmp_path):
    assert main(["new", str(tmp_path)]) == 0
    build(tmp_path, SITE_URL=server.url)
    reader = visit(server).open()
    assert 3 <= int(reader.roll_inline()) <= 10
    reader.scope.locator(".rb-random .rb-roll").click()
    expect(reader.scope.locator(".rb-random [aria-current]")).to_be_visible()
    reader.tool("take-a-risk").real("6 5").sees("Success")
    expect(search(reader, "pedlar").first).to_contain_text("A random table")


def test_old_links_work_through_redirects(visit, server, tmp_path):
    pages = {"index.md": "# Home\n## Stays", "new.md": "# New\n## Holds"}
    build(write_book(tmp_path, pages, redirects={"old/": "new/", "#grappling": "new/#holds"}))
    reader = visit(server)
    for address in ("old/#holds", "#grappling"):
        expect(reader.open(address, wait=False).page.locator(".rb-target")).to_have_text("Holds")
