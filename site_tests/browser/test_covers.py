"""Back closes whatever covers the page, and nothing covers it unasked."""

import json

import pytest
from playwright.sync_api import expect

from site_tests.books import build, write_book

HOME, PLAY = "homebrew-d20/", "homebrew-d20/play/"


def back(reader):
    reader.page.evaluate("history.back()")
    return reader


def sheets(reader):
    return reader.page.locator(".rb-sheet")


def test_back_closes_one_sheet_at_a_time_and_then_leaves(reader, site):
    reader.open(HOME).follow(PLAY).create("Mara").menu("Share").press("QR code")
    expect(sheets(reader)).to_have_count(2)
    reader.page.evaluate("window.tool = document.querySelector('article rb-tool')")
    for left in (1, 0):
        expect(sheets(back(reader))).to_have_count(left)
    assert reader.settled().page.evaluate("tool.isConnected")
    assert reader.page.url == site.url + PLAY
    back(reader).page.wait_for_url(site.url + HOME)


def test_a_sheet_that_is_found_as_it_was_left_is_closed_too(reader, site):
    reader.open(PLAY).press("Menu").follow(HOME).follow(PLAY).still()
    expect(sheets(reader)).to_have_count(1)
    expect(sheets(back(reader))).to_have_count(0)
    assert reader.page.url == site.url + PLAY


def test_a_sheet_that_was_closed_costs_no_press_of_back(reader, site):
    reader.open(HOME).follow(PLAY)
    entries = reader.page.evaluate("history.length")
    for _ in range(3):
        reader.press("Menu").press("Done")
    assert reader.page.evaluate("history.length") == entries + 1
    back(reader.reload()).page.wait_for_url(site.url + HOME)
    expect(reader.scope.locator(".rb-board")).to_have_count(0)


def test_back_closes_the_tray_the_search_and_the_menu_where_the_reader_is(reader, site):
    page = reader.open(HOME).follow("homebrew-d20/acting/").page
    for y, opener, cover in [
        (300, ".rb-tray-toggle", ".rb-tray:not([hidden])"),
        (500, ".md-header__button[for=__search]", "#__search:checked"),
        (700, ".md-header__button[for=__drawer]", "#__drawer:checked"),
    ]:
        page.locator(opener).evaluate("opener => opener.click()")
        expect(page.locator(cover)).to_have_count(1)
        page.evaluate(f"scrollTo(0, {y})")
        expect(back(reader).page.locator(cover)).to_have_count(0)
        assert reader.still().page.evaluate("scrollY") == y
        assert page.url == f"{site.url}homebrew-d20/acting/"
    back(reader).page.wait_for_url(site.url + HOME)


def test_a_link_is_not_left_under_the_tray(reader):
    reader.open("").page.get_by_label("Dice tray").tap()
    reader.scope.get_by_role("link", name="Pool Party").evaluate("link => link.click()")
    expect(reader.page.locator(".rb-tray")).to_be_hidden()


def test_a_long_log_comes_after_the_backup_and_the_offline_copy(visit, site):
    log = {"format": 1, "entries": [{"at": n, "text": f"{n} (1d100)"} for n in range(50)]}
    stored = {f"rollbook:{site.prefix}:rollbook:log": json.dumps(log)}
    reader = visit(site, f"Object.assign(localStorage, {json.dumps(stored)})").open()
    reader.page.get_by_label("Dice tray").tap()
    tray = reader.dock.sees("49 (1d100)")
    for label in ("Back up", "Save for offline"):
        expect(tray.button(label)).to_be_in_viewport(ratio=1)


def is_apart(one, other):
    one, other = sorted((each.bounding_box() for each in (one, other)), key=lambda box: box["y"])
    return one["y"] + one["height"] <= other["y"] + 1


def test_the_first_saves_warning_covers_no_board_and_moves_no_button(visit, site):
    reader = visit(site, persists=False).open("pool-party/play/").press("The ghoul")
    warning, board = (reader.scope.locator(each) for each in (".rb-at-risk", ".rb-board"))
    for each in (warning, board):
        expect(each).to_be_in_viewport(ratio=0.99)
    assert is_apart(warning, board)
    buttons = reader.scope.locator(".rb-moves").bounding_box()
    reader.press("OK").still()
    expect(warning).to_have_count(0)
    assert reader.scope.locator(".rb-moves").bounding_box() == pytest.approx(buttons, abs=1)


def test_a_clock_takes_every_quick_tap_and_its_warning_is_beside_it(visit, server, tmp_path):
    build(write_book(tmp_path, {"index.md": '# Doom\n\n{{ clock("Doom", 8) }}\n\nThe end.'}))
    reader = visit(server, persists=False).open()
    for sign, taps, count in (("+", 5, "5/8"), ("−", 2, "3/8")):
        for _ in range(taps):
            reader.touch(reader.button(sign))
        reader.settled().sees(count)
    reader.sees("may clear")
    assert is_apart(*(reader.scope.locator(each) for each in (".rb-at-risk", "rb-tool")))
    for segment in (4, 5, 6):
        reader.touch(reader.scope.locator(".rb-dial path").nth(segment))
    reader.settled().sees("7/8")


def test_the_home_page_says_where_the_tray_is(reader):
    words = reader.open().scope.inner_text()
    assert "round button" not in words
    assert "at the top of" in words
    box = reader.page.get_by_label("Dice tray").first.bounding_box()
    assert box["y"] + box["height"] <= reader.page.locator(".md-header").bounding_box()["height"]
