import json

import pytest
from playwright.sync_api import expect

from site_tests.browser.test_nothing_is_lost import FULL
from site_tests.engine.support import DATA

PREFIX = "rollbook:/games/rollbook/:rollbook:"
PARTY = "homebrew-d20.party"
SAVE = f"{PREFIX}save:{PARTY}"
PLAY = "homebrew-d20/play/"


def storing(entries):
    """A script that puts these in storage before the first page."""
    return f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(entries)})"


def test_what_a_release_stored_is_opened(visit, site):
    stored = {
        SAVE: (DATA / "formats" / "homebrew-d20.party.v1.save.json").read_text(encoding="utf-8"),
        f"{PREFIX}rulings:homebrew-d20": '{"format":1,"values":{"one_hit_shield":"on"}}',
        f"{PREFIX}log": '{"format":1,"entries":[{"at":1700000000000,"text":"17 (1d20)\\n[17]"}]}',
        "rollbook:/another/:rollbook:save:homebrew-d20.party": "Another book's",
    }
    reader = visit(site, storing(stored)).open(PLAY).sees("Shield: broken")
    reader.page.get_by_label("Dice tray").click()
    expect(reader.page.locator("rb-log")).to_contain_text("17 (1d20)")
    assert stored.items() <= reader.stored().items()


def test_export_and_import_keep_markup_as_text(reader):
    name = "<img src=x onerror=alert(1)>"
    reader.open(PLAY).create(name).menu("Save file")
    with reader.page.expect_download() as download:
        reader.press("Export")
    reader.press("Start afresh").menu("Save file")
    reader.scope.get_by_label("Import").set_input_files(download.value.path())
    reader.sees("Imported").sees(name).tool("sheet .rb-form").press("Attack").page.get_by_label(
        "Dice tray"
    ).click()
    expect(reader.page.locator("rb-log")).to_contain_text(name)
    expect(reader.page.locator("img[src=x]")).to_have_count(0)


def test_a_second_tab_follows_the_first(reader):
    other = reader.open(PLAY).create("Mara").another_tab().open(PLAY)
    reader.hit("Head: unhurt")
    other.sees("Head: minor").hit("Legs: unhurt")
    reader.sees("Legs: minor").sees("Head: minor")


# As when a phone has frozen a tab, so that it heard nothing of the other's change.
DEAF = "BroadcastChannel.prototype.postMessage = () => {};"


def test_a_stale_tab_adds_to_newer_work_and_undoes_none_of_it_unseen(visit, site):
    reader = visit(site, DEAF)
    stale = reader.open(PLAY).create("Mara").another_tab().open(PLAY)
    stale.press("Take a hit")
    reader.hit("Head: unhurt")
    stale.press("Legs: unhurt").sees("Head: minor").sees("Legs: minor")
    newer = stale.game(PARTY)
    reader.press("Undo").told("another tab").sees("Legs: minor")
    assert reader.game(PARTY) == newer


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format":1,"sa', "damaged"), ('{"format":9,"save":"homebrew-d20.party"}', "newer")],
)
def test_an_unreadable_save_is_reported_and_kept(visit, site, text, cause):
    reader = visit(site, storing({SAVE: text})).open(PLAY).sees(cause)
    reader.create("Mara").reload().sees("Mara").menu("Save file")
    with reader.page.expect_download() as download:
        reader.press("Download it")
    assert download.value.path().read_text(encoding="utf-8") == reader.stored()[SAVE] == text


def test_an_older_save_outlasts_a_migration_that_is_cut_off_and_a_tab_that_goes_on(visit, site):
    old = json.loads((DATA / "formats" / "copies_in_format_2.json").read_text(encoding="utf-8"))
    cut = """const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...given) {
        const request = put.apply(this, given);
        if (this.name === "games" && !sessionStorage.whole) this.transaction.abort();
        return request;
      };"""
    reader = visit(site, f"{cut} {storing({SAVE: old['player']})}").open(PLAY).sees("Ogre")
    assert reader.told("full or blocked").database() == {"games": {}, "pages": {}, "restored": {}}
    reader.page.evaluate("sessionStorage.whole = 1")
    reader.page.on("dialog", lambda dialog: dialog.accept())
    reader.reload().hit("Head: unhurt")
    # The older release knows nothing of the database, and writes where it always did.
    older = reader.another_tab().open("homebrew-d20/luck/")
    older.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [SAVE, old["gm"]])
    reader.sees("Legs: minor").reload().sees("Legs: minor").sees("Head: minor")
    assert "Scarred" in reader.game(PARTY)


def test_full_storage_warns_and_play_goes_on_until_there_is_room(reader):
    reader.open(PLAY).create("Mara")
    stored = reader.game(PARTY)
    reader.page.evaluate(FULL)
    reader.hit("Head: unhurt").told("storage is full").hit("Head: minor").sees("Head: moderate")
    assert reader.game(PARTY) == stored
    reader.page.evaluate("makeRoom()")
    reader.hit("Legs: unhurt").reload().sees("Head: moderate").sees("Legs: minor")


def test_blocked_storage_warns_and_play_goes_on(visit, site):
    blocked = """
      IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };
      for (const name of ["getItem", "setItem"]) {
        const works = Storage.prototype[name];
        Storage.prototype[name] = function (key, text) {
          if (key.startsWith("rollbook")) throw new DOMException("", "SecurityError");
          return works.call(this, key, text);
        };
      }"""
    reader = visit(site, blocked).open(PLAY).create("Mara").told("full or blocked")
    reader.hit("Head: unhurt").sees("Head: minor")


def test_one_log_holds_every_roll_and_survives_reload(visit, site):
    old = [{"at": n, "text": f"Old roll {n}"} for n in range(5000)]
    reader = visit(site, storing({f"{PREFIX}log": json.dumps({"format": 1, "entries": old})}))
    reader.open("alpha/checks/").tool("check").real("5").page.get_by_label("Dice tray").click()
    reader.tool("rb-tray").press("d6").press("d6").press("+1")
    expect(reader.field("Tap dice, or type them")).to_have_value("2d6+1")
    reader.sees("Average\n8").press("Roll").press("Roll")
    reader.reload().page.get_by_label("Dice tray").click()
    expect(reader.press("Show all 5,000 rolls").scope.locator("li time").last).to_contain_text("19")
    expect(reader.scope.locator("rb-log li")).to_have_count(5000)
    text = reader.copied("Copy all")
    assert text.startswith("Old roll 3\n")
    assert "Make a check (real dice): Success (5 against 4)" in text
    assert text.count("(2d6+1)") == 2
