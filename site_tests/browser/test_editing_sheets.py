"""Making and editing a character with a finger, on a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.serving import Server

SHEET = (Path(__file__).parent / "data" / "delver.yml").read_text()
SHEET = SHEET.replace("might: {default: 16,", "might: {default: 16, roll: 4d6kh3,")
SHEET = SHEET.replace("  spells:\n", "  spells:\n    from: spells.csv\n")
SPELLS = "Spell,Circle\nÉclair,3\n" + "".join(f"Charm {n},1\n" for n in range(300))
# Its dice start 4, 5, 5, 5 and 5, 6, 6, 6.
SEED = 479
HIDDEN = """(wanted) => wanted.filter((each) => {
  const { left, right, top, bottom } = each.getBoundingClientRect();
  const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  return !each.contains(hit) || bottom - top < 44 || right - left < 44;
}).map((each) => each.outerHTML)"""


@pytest.fixture(scope="module")
def delvers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("delvers")
    with Server(folder / "site", "/book/") as server:
        pages = {"index.md": '# Delvers\n\n{{ sheet("hero.yml") }}', "hero.yml": SHEET}
        build(write_book(folder, pages | {"spells.csv": SPELLS}, {"site_url": server.url}))
        yield server


def control(reader, name):
    found = reader.scope.get_by_role("button", name=name, exact=True)
    return found.and_(reader.scope.locator(":not([inert] *)")).first


def taps(reader, *names):
    for name in names:
        control(reader, name).tap()
        reader.settled().page.wait_for_function("!document.querySelector('.rb-shield')")
    return reader


def types(reader, label, text):
    """Type at the end of a field, and leave the focus in it."""
    reader.field(label).tap()
    reader.page.keyboard.press("Control+End")
    reader.page.keyboard.type(text)
    return reader


def out_of_reach(reader, selector):
    found = reader.still().scope.locator(selector).filter(visible=True)
    assert found.count()
    return found.evaluate_all(HIDDEN)


def test_a_character_is_made_step_by_step_through_a_reload(visit, delvers):
    reader = visit(delvers).open()
    reader.scope.locator("rb-tool").evaluate(f"tool => tool.dataset.seed = {SEED}")
    reader.button("Make a character").tap()
    taps(types(reader.sees("Step 1 of"), "Name", "Ada"), "Next", "Roll these")
    expect(reader.scope.locator(".rb-thrown .rb-die")).to_have_count(24)
    assert out_of_reach(reader, ".rb-mode-bar button, .rb-edit .rb-rolls") == []
    taps(reader.reload().sees("Step 2 of"), "Swap", "Might 15", "Grace 18", "Close")
    assert [reader.field(label).input_value() for label in ("Might", "Grace")] == ["18", "15"]
    taps(reader, "Next")
    assert out_of_reach(reader, ".rb-mode-bar button, .rb-edit button") == []
    taps(reader, "Finish now").sees("Ada joins.")
    assert out_of_reach(reader, ".rb-play-head button") == []


def test_nothing_half_typed_is_lost(visit, delvers):
    reader = visit(delvers).open().start_sheet("Ada")
    types(taps(reader, "Edit"), "Name", " Lee").tick("Story").sees("Ada is now Ada Lee.")
    types(reader, "Story", " One.").reload().sees("Ada Lee has Story")
    types(reader, "Story", " Two.").page.go_back()
    expect(reader.scope.locator(".rb-written").last).to_contain_text("a boat. One. Two.")
    types(taps(reader, "Edit"), "Story", " Three.")
    # Safari leaves the focus where it is, as this does.
    control(reader, "Done").evaluate("button => button.click()")
    expect(reader.scope.locator(".rb-written").last).to_contain_text("Two. Three.")


def test_a_spell_is_found_with_no_word_to_python_and_opens_as_it_is_added(visit, delvers):
    counts = """const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...sent) {
      window.sent = (window.sent ?? 0) + 1;
      return post.apply(this, sent);
    };"""
    reader = visit(delvers, counts).open().start_sheet("Ada")
    taps(reader.tick("Spells"), "Add to Spells")
    entries, sent = reader.scope.locator(".rb-pick:visible"), reader.page.evaluate("sent")
    expect(entries).to_have_count(301)
    types(reader, "Search", "ecl")
    assert (entries.count(), reader.page.evaluate("sent")) == (1, sent)
    entries.tap()
    expect(reader.field("Circle")).to_have_value("3")
    assert out_of_reach(reader, ".rb-panel-foot button") == []
    taps(types(reader, "Words", "A flash."), "Move Éclair up", "Done")
    expect(reader.scope.locator("[data-key=spells] .rb-listed").nth(1)).to_contain_text("A flash.")
