"""What a page does before Python is there, and how the engine takes over."""

import json
import threading
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from site_tests.books import build, eventually, write_book
from site_tests.build.written import pipes
from site_tests.serving import Server

PAGE = f"""# Marsh

Roll 4d6kh3+1, or {{{{ roll("2d6!") }}}}.

{pipes("d4, Beast / 1-2, 2d4 rats / 3, Wolf / 4, Boar")}
Then roll for the day.

{pipes("d2, Day / 1, Roll twice on this table and ignore this result / 2, Fog")}"""
# Every die shows its first face.
ONES = "crypto.getRandomValues = (words) => words.fill(0);"


@pytest.fixture(scope="module")
def built_marsh(tmp_path_factory):
    book = write_book(tmp_path_factory.mktemp("marsh"), {"index.md": PAGE, "other.md": "# Other"})
    with Server(build(book)) as server:
        yield server


@pytest.fixture
def marsh(built_marsh):
    built_marsh.reset()
    return built_marsh


@pytest.fixture
def hold():
    """Keeps a server from sending a file, until the event that it gives is set."""
    gate = threading.Event()
    yield lambda server, part="rollbook/engine.": server.faults.setdefault(part, gate)
    gate.set()


def logged(reader):
    log = next((text for key, text in reader.stored().items() if key.endswith(":log")), "{}")
    return [entry["text"] for entry in json.loads(log).get("entries", [])]


def has_python(server):
    return any("pyodide" in path for path in server.requests)


def test_a_reader_gets_python_only_for_a_tool_a_roll_or_the_tray(visit, marsh, site):
    reader = visit(marsh).open()
    assert not reader.has_asked_for_python()
    assert not has_python(marsh)
    assert not [path for path in marsh.requests if path.endswith("/tools.js")]
    reader.page.get_by_label("Dice tray").click()
    eventually(lambda: has_python(marsh))
    reader = visit(site).open("alpha/glossary/")
    assert not has_python(site)
    reader.follow("alpha/checks/").page.wait_for_selector("html[data-engine]")


def test_plain_rolls_show_at_once_and_are_logged_as_they_were_shown(visit, marsh, hold):
    gate, reader = hold(marsh), visit(marsh).open()
    said, results = [], reader.scope.locator(".rb-result")
    for _ in range(2):
        said.append(f"{reader.roll_inline()} (4d6kh3+1)")
    expect(reader.page.locator("#rb-announcer")).to_have_text(said[-1])
    for _ in range(2):
        reader.press("Roll d4")
        said.append(f"Beast: {results.last.locator('strong').inner_text()}")
    expect(reader.scope.locator("tr[aria-current]")).to_contain_text(said[-1][-4:])
    expect(reader.page.locator(".rb-status")).to_be_empty()
    shown, link = results.all_inner_texts(), reader.copied("Copy link to this roll")
    assert logged(reader) == []
    gate.set()
    eventually(lambda: len(logged(reader)) == 4)
    assert [text[: len(each)] for text, each in zip(logged(reader), said, strict=True)] == said
    assert results.all_inner_texts() == shown
    reader.open(link).sees("Replay of a shared roll").verdict(said[-1].removeprefix("Beast: "))
    assert reader.press("Roll d4").scope.get_by_text("Replay of").count() == 0


def test_what_has_no_plan_waits_and_a_row_keeps_its_face(visit, marsh, hold):
    gate, reader = hold(marsh), visit(marsh, ONES).open()
    reader.button("2d6!").click()
    reader.told("Loading the dice engine").button("4d6kh3+1").click()
    reader.verdict("4").button("Roll d2").click()
    reader.scope.locator("summary").first.click()
    reader.field("How many").fill("2")
    reader.button("Roll d4").click()
    expect(reader.scope.locator(".rb-result")).to_have_count(1)
    gate.set()
    eventually(lambda: len(logged(reader)) == 4)
    reader.settled().verdict("4").sees("Roll d4, 2 times")
    link = reader.tool("day-table").copied("Copy link to this roll")
    faces = parse_qs(urlsplit(link).query)["faces"]
    assert faces == ["1,2,2"]


def test_a_roll_with_no_plan_asks_for_python_before_the_rest_of_the_page(visit, marsh, hold):
    theme, engine, reader = threading.Event(), hold(marsh), visit(marsh)
    marsh.faults["/bundle."] = theme
    reader.page.goto(marsh.url, wait_until="commit")
    reader.page.wait_for_selector(".rb-live rb-page", state="attached")
    reader.button("2d6!").click()
    eventually(lambda: has_python(marsh))
    theme.set()
    reader.told("Loading the dice engine")
    engine.set()
    eventually(lambda: len(logged(reader)) == 1)


@pytest.mark.parametrize("how", ["leaves", "fails", "saves data"])
def test_a_roll_is_logged_once_even_if_the_engine_never_comes(visit, marsh, hold, how):
    saver = "Object.defineProperty(navigator.connection, 'saveData', {value: true});"
    if how == "fails":
        marsh.faults["rollbook/engine."] = 503
    hold(marsh)
    reader = visit(marsh, ONES + saver * (how == "saves data")).open()
    assert reader.roll_inline() == "4"
    if how == "leaves":
        reader.page.wait_for_selector("html[data-engine]")
        reader.open("other/")
    assert eventually(lambda: logged(reader)) == ["4 (4d6kh3+1)\n[1, 1, 1, ~1~]"]
    if how == "saves data":
        assert not has_python(marsh)
    elif how == "fails":
        marsh.faults.clear()
        reader.told("could not load").dock.press("Retry")
        reader.ready().press("2d6!")
        eventually(lambda: "2d6!" in logged(reader)[-1])
        assert len(logged(reader)) == 2


@pytest.mark.parametrize(("late", "so_far"), [("/tools.js", ".rb-live"), ("/chunk-", "html")])
def test_a_tap_on_a_tool_whose_script_has_not_come_is_kept(reader, site, hold, late, so_far):
    gate = hold(site, late)
    reader.page.goto(f"{site.url}pool-party/", wait_until="commit")
    reader.page.wait_for_selector(f"{so_far} rb-page", state="attached")
    reader.tool("resolver").field("Pool").fill("Physical: 3d6")
    reader.button("Roll").click()
    gate.set()
    expect(reader.scope.locator(".rb-result .rb-die")).to_have_count(3)


def test_a_saved_game_shows_as_it_was_left_unless_it_has_changed(reader, site, hold):
    reader.open("pool-party/play/").press("An ambush").press("Carp").press("Cockatrice")
    board = reader.press("Roll Carp's pool").scope.locator(".rb-board")
    left = board.inner_text()
    eventually(lambda: "rb-result" in "".join(reader.screens().values()))
    gate = hold(site)
    reader.open("pool-party/play/", wait=False).told("Loading the dice engine")
    assert board.inner_text() == left
    gate.set()
    assert reader.ready().scope.locator(".rb-board").inner_text() == left
    # The screen is put back after the game has moved on.
    screens = reader.screens()
    reader.press("Undo").follow("alpha/glossary/")
    reader.page.evaluate("screens => Object.assign(localStorage, screens)", screens)
    gate.clear()
    reader.open("pool-party/play/", wait=False).sees("Opening your saved game")


def test_a_kept_screen_gives_way_to_a_save(visit, marsh):
    reader = visit(marsh, "Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    reader.open().page.evaluate("""() => {
      let text = "";
      for (let size = 2 ** 22; size >= 1; size /= 2) {
        try {
          localStorage.setItem("rollbook-screens:/", text + "x".repeat(size));
          text += "x".repeat(size);
        } catch {}
      }
    }""")
    reader.roll_inline()
    eventually(lambda: logged(reader))
    assert not reader.screens()


def test_taps_before_the_foot_of_the_page_has_come_are_kept(visit, marsh, hold):
    gate = hold(marsh, "/bundle.")
    reader = visit(marsh)
    reader.page.goto(marsh.url, wait_until="commit")
    reader.page.wait_for_selector(".rb-live rb-page", state="attached")
    reader.scope.locator("button.rb-dice").first.click()
    shown = reader.scope.locator(".rb-inline .rb-verdict > *").first.inner_text()
    eventually(lambda: any(path.endswith("/tools.js") for path in marsh.requests))
    assert reader.page.evaluate("document.readyState") == "loading"
    assert reader.page.evaluate("!customElements.get('rb-tool')")
    reader.page.get_by_label("Dice tray").dblclick()
    gate.set()
    expect(reader.page.locator("rb-log li")).to_be_visible()
    expect(reader.page.locator("rb-log li")).to_contain_text(shown)
