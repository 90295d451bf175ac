"""A character's numbers, on their sheet and in the moves that borrow them."""

import threading

import pytest
from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.serving import Server

SHEET = """fields:
  grit: {min: -1, max: 5, default: 2}
  purse: {default: 2.5 gp, min: 0}
rolls:
  Overcome: {dice: 4dF, outcomes: {-1 or less: Fail, 0: Tie, 1+: Succeed}}
"""
MOVE = (
    '{{ move("Dare", "4dF + grit", {"-1 or less": "Fail", "0": "Tie", "1+": "Succeed"}) }}\n\n'
    '{{ sheet("hero.yml") }}'
)
PAGES = {"hero.yml": SHEET, "index.md": MOVE, "moves.md": MOVE.partition("\n")[0]}


@pytest.fixture(scope="module")
def site_with_a_sheet(tmp_path_factory):
    with Server(build(write_book(tmp_path_factory.mktemp("heroes"), PAGES))) as server:
        yield server


def with_ada(reader):
    return reader.open().tool("hero-sheet").set("Name", "Ada").press("Start a blank sheet")


def test_fractions_are_typed_and_stepped_and_outcomes_keep_their_order(visit, site_with_a_sheet):
    reader = with_ada(visit(site_with_a_sheet)).press("Done")
    reader.sees("Fail 38%, Tie 23%, Succeed 38%").press("Edit")
    purse = reader.field("Purse, gp")
    for _ in range(2):
        reader.scope.get_by_label("More").last.tap()
    reader.sees("Purse: 4.5 gp")
    for typed, held in (("1/2", "0.5"), ("0,25", "0.25"), ("1,200 sp", "120"), ("1/3", "1/3")):
        purse.fill("")
        purse.press_sequentially(f"{typed}\n")
        expect(reader.sees(f"Purse: {held} gp").field("Purse, gp")).to_have_value(held)
    purse.press("ArrowUp")
    reader.sees("Purse: 1 1/3 gp").press("Undo")
    expect(purse).to_have_value("1/3")

    reader.tool("dare").set("Grit", 4).sees("Ada's grit is 2, but this roll has 4")
    words = reader.scope.inner_text()
    assert words.index("Fail") < words.index("Tie") < words.index("Succeed")
    reader.tool("hero-sheet").press("Ada").press("New character").set("Name", "Bo").press(
        "Start a blank sheet"
    )
    expect(reader.tool("dare").sees("Bo's grit is 2.").field("Grit")).to_have_value("2")


def test_a_step_before_python_is_up_waits_for_the_characters_value(visit, site_with_a_sheet):
    reader, gate = with_ada(visit(site_with_a_sheet)).sees("Ada joins"), threading.Event()
    site_with_a_sheet.faults["/worker.js"] = gate
    try:
        reader.open("moves/", wait=False).page.wait_for_function("!!customElements.get('rb-tool')")
        expect(reader.scope.locator(".rb-odds")).to_be_hidden()
        for _ in range(2):
            reader.scope.get_by_label("More").tap()
        reader.button("Roll").tap()
    finally:
        gate.set()
        site_with_a_sheet.reset()
    expect(reader.scope.locator(".rb-result")).to_contain_text("+ 4 =")
    reader.sees("Ada's grit is 2, but this roll has 4")
