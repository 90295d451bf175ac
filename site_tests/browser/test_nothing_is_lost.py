"""Saved play survives full storage, rival tabs, new deployments and cut-off downloads."""

import json

from playwright.sync_api import expect

from site_tests.books import build, write_book
from site_tests.engine.support import DATA
from site_tests.serving import Server

PLAY = "homebrew-d20/play/"
FULL = """() => {
  const works = IDBObjectStore.prototype.put;
  window.makeRoom = () => { IDBObjectStore.prototype.put = works; };
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
TICK_ON_CUE = """(tool) => {
  window.cue = new BroadcastChannel("cue");
  cue.onmessage = async () => {
    for (let n = 0; n < 12; n += 1) {
      tool.querySelector("[data-key=Tick]").click();
      await new Promise((drawn) => tool.addEventListener("rb-drawn", drawn, { once: true }));
    }
  };
}"""
CLOCKS = """\
from dataclasses import dataclass

from rules_engine.tools import Action, Button, Done, Tracker
from rules_engine.views import Meter


@dataclass(frozen=True)
class Filled:
    segments: int = 0


class Tick(Action):
    verb = "Tick"

    def apply(self, dice):
        return Done(Filled(self.state.segments + 1), f"{self.tracker.title} ticks.")


@dataclass
class Clock(Tracker):
    id: str = "clock"
    title: str = "Clock"
    size: int = 4
    actions = (Tick,)

    def start(self):
        return Filled()

    def view(self, state, rulings):
        return [Meter("Filled", state.segments, self.size), Button("Tick", Tick())]


WINTER = Clock("winter", "Winter", 30)
"""
PAGE = """# Clocks
{{ tool("clocks.clock", title="Alarm", anchor="alarm") }}

{{ tool("clocks.clock", title="Flood", size=6, anchor="flood") }}

{{ tool("clocks.winter") }}
"""


def clocks(folder):
    build(write_book(folder, {"index.md": PAGE, "clocks.py": CLOCKS}, modules=["clocks"]))


def answer(reader, label):
    reader.page.locator(".rb-status").get_by_role("button", name=label, exact=True).click()
    return reader


def test_each_clock_has_its_own_save(visit, server, tmp_path):
    clocks(tmp_path)
    reader = visit(server).open().tool("alarm").press("Tick").press("Tick").sees("Alarm ticks")
    reader.tool("winter").press("Tick").reload().sees("1/30")
    reader.tool("flood").sees("0/6").tool("alarm").sees("2/4")


def test_no_press_in_two_racing_tabs_vanishes(visit, server, tmp_path):
    clocks(tmp_path)
    one = visit(server).open().tool("winter").press("Tick")
    other = one.another_tab().open().tool("winter").sees("1/30")
    for tab in (one, other):
        tab.scope.evaluate(TICK_ON_CUE)
    one.page.evaluate("new BroadcastChannel('cue').postMessage('')")
    one.sees("25/30")
    other.sees("25/30").reload().sees("25/30")


def test_a_tab_that_could_not_save_merges_with_what_another_did(reader):
    reader.open(PLAY).create("Mara").page.evaluate(FULL)
    reader.hit("Head: unhurt").told("storage is full").page.evaluate("makeRoom()")
    other = reader.another_tab().open(PLAY).hit("Legs: unhurt")
    for tab in (reader, other):
        tab.sees("Head: minor").sees("Legs: minor")


def test_a_new_deployment_asks_before_it_drops_an_unsaved_game(reader):
    reader.open(PLAY).page.evaluate(FULL)
    reader.create("Mara").told("storage is full")
    reader.page.evaluate("""() => {
      const newer = document.querySelector("rb-page").cloneNode();
      newer.dataset.version = "newer";
      document.querySelector("rb-page").replaceWith(newer);
    }""")
    with reader.told("would be lost").page.expect_download() as download:
        answer(reader, "Back up")
    assert "Mara" in download.value.path().read_text(encoding="utf-8")
    with reader.page.expect_navigation():
        answer(reader, "Reload anyway")


def test_a_cut_off_game_download_says_that_the_save_is_safe(reader, site):
    reader.open(PLAY).create("Mara")
    site.faults["game-homebrew"] = "cut"
    reader.page.reload()
    reader.sees("Your game is safe")
    site.faults.clear()
    reader.press("Retry").sees("Mara")


def test_refused_persistence_is_told_once_and_one_file_holds_everything(visit, site):
    reader = visit(site, persists=False).open("alpha/play/").create("Brand").sees("may clear")
    reader.open(PLAY).create("Mara").page.get_by_label("Dice tray").click()
    with reader.page.expect_download() as download:
        reader.page.locator("rb-backup").get_by_text("Back up").click()
    expect(reader.scope).not_to_contain_text("may clear")
    assert json.loads(download.value.path().read_bytes())["format"] == 2

    cleared = visit(site).open(PLAY)
    cleared.page.get_by_label("Dice tray").click()
    cleared.page.get_by_label("Restore").set_input_files(download.value.path())
    cleared.told("restored").sees("Mara").open("alpha/play/").sees("Brand")


def backup_of(reader):
    reader.page.get_by_label("Dice tray").click()
    with reader.page.expect_download() as download:
        reader.page.locator("rb-backup").get_by_text("Back up").click()
    reader.page.get_by_label("Dice tray").click()
    return download.value.path()


def restore(reader, file):
    reader.page.get_by_label("Dice tray").click()
    reader.page.get_by_label("Restore").set_input_files(file)
    reader.told("restored").page.get_by_label("Dice tray").click()
    return reader


def test_a_restore_merges_with_newer_play_and_is_taken_back_in_one_tap(visit, site):
    one = visit(site).open(PLAY).create("Mara")
    other = restore(visit(site).open(PLAY), backup_of(one)).sees("Mara")
    answer(other, "OK").create("Odo").open("homebrew-d20/acting/").roll_inline()
    restore(other.open(PLAY), backup_of(one.hit("Head: unhurt")))
    other.sees("Mara, Head: 0 → 1").sees("Odo")
    expect(answer(other, "Take it back").scope).not_to_contain_text("Head: minor")
    other.reload().sees("Odo").page.get_by_label("Dice tray").click()
    expect(other.page.locator("rb-log li")).to_have_count(1)


def test_a_backup_in_format_1_restores(visit, site, tmp_path):
    save = (DATA / "formats" / "homebrew-d20.party.v1.save.json").read_text(encoding="utf-8")
    entries = {"save:homebrew-d20.party": save, "rulings:homebrew-d20": RULINGS}
    file = tmp_path / "backup.json"
    file.write_text(json.dumps({"format": 1, "backup": "rollbook", "entries": entries}))
    restore(visit(site).open(PLAY), file).sees("Shield: broken")


RULINGS = '{"format":1,"values":{"one_hit_shield":"on"}}'
NAMES = "## Names\n\n| d20 | Name |\n|-|-|\n" + "".join(f"| {n} | N{n}x |\n" for n in range(1, 21))
THINGS = f"""# Things

{{{{ counter("Supplies", 9) }}}}

{{{{ sheet("SHEET") }}}}

{{{{ generator("Stranger", "[](#names) with {{10d100}} coins") }}}}

{NAMES}"""


def test_what_readers_have_outlasts_an_authors_renames_and_a_new_address(visit, server, tmp_path):
    pages = {"index.md": "# Home", "old.md": THINGS.replace("SHEET", "hero.yml")}
    build(write_book(tmp_path, pages | {"hero.yml": "fields:\n  gold: number"}))
    reader = visit(server).open("old/").tool("supplies-clock")
    reader.scope.get_by_label("Less").first.evaluate("less => [1, 2, 3].map(() => less.click())")
    reader.sees("Supplies: 6.").tool("hero-sheet").set("Name", "Ada").press("Start a blank sheet")
    reader.set("Gold", 250).field("Gold").blur()
    reader.sees("Gold: 250").tool("stranger-generator").press("Generate")
    reader.scope.locator(".rb-part").first.click()
    made = reader.settled().scope.locator(".rb-made").inner_text()

    for name in ("old.md", "hero.yml"):
        (tmp_path / "docs" / name).unlink()
    pages = {"new.md": THINGS.replace("SHEET", "pc.yml")}
    pages["pc.yml"] = "was: hero.yml\nfields:\n  coins: {was: gold}"
    build(write_book(tmp_path, pages, {"site_name": "Renamed"}, redirects={"old/": "new/"}))
    later = reader.another_tab().open("new/")
    with Server(tmp_path / "site", "/elsewhere/") as moved:
        for each in (later, restore(visit(moved).open("new/"), backup_of(later.settled()))):
            expect(each.reload().scope.locator("[data-key=coins] b")).to_have_text("250")
            expect(each.field("Now at")).to_have_value("6")
            assert each.sees("coins").scope.locator(".rb-made").inner_text() == made
            expect(each.scope.locator(".rb-part input").first).to_be_checked()


def test_a_links_rulings_hold_for_the_whole_page(reader):
    link = "new-combat/workbench/?rb=1&tool=workbench&ruling.health=12&end=1"
    reader.open(link).tool("workbench").sees("Health 12")
    reader.scope = reader.page.locator("[data-tool=rulings]").last
    reader.unfold("Health and stamina")
    expect(reader.field("Health")).to_have_value("12")
    reader.set("Health", 14).tool("workbench").sees("Health 14")
