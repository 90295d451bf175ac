import dataclasses
import json

import pytest

from rules_engine import RulesError
from rules_engine.tools import Game, Session, Tracker
from rules_engine.tools.state import saves
from rules_engine.tools.state.records import to_data
from rules_engine.tools.state.undoing import next_undone
from rules_engine.words import slug
from site_tests.engine.bags import Purse, blank, take
from site_tests.engine.reader import TRACKERS, Reader, mara, new_game
from site_tests.engine.support import DATA
from site_tests.engine.tools.state.campaigns import SEA, Voyage, form
from site_tests.engine.tools.state.routes import by_file


def test_export_import_and_undo():
    first = mara()
    unhurt = first.state
    first.press("Hit", who="mara", part="arms")
    exported = first.exported()
    second = Reader("homebrew-d20.gm").press("import", text=exported)
    assert second.state == first.state
    assert first.press("undo").state == unhurt
    assert "not imported" in Reader("alpha.sheet").press("import", text=exported).page.words


def test_redo_takes_back_each_undo_until_something_else_is_done():
    reader = mara().press("Act", faces="2").press("restart").press("Create", name="Odo")
    before = reader.state, reader.session.log, reader.session.events
    for action in ["undo"] * 4 + ["redo"] * 4:
        assert action in [press["action"] for press in reader.page.presses]
        reader = Reader("homebrew-d20.sheet", save=reader.press(action).save)
    assert (reader.state, reader.session.log, reader.session.events) == before
    reader.press("undo").press("Create", name="Pip")
    assert "nothing to redo" in reader.press("redo").page.words


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format": 4}, "newer"), ({"version": 9}, "newer"), ({"ledger": 3}, "damaged")],
)
def test_an_unreadable_save_is_reported_and_offered_back(change, cause):
    text = json.dumps(json.loads(mara().save) | change)
    reader = Reader("homebrew-d20.sheet", save=text)
    assert cause in reader.page.words
    assert (reader.reply.save, [*reader.page.downloads.values()]) == (None, [text])
    (kept,) = reader.press("Create", name="Odo").kept
    assert reader.press("download", page=kept["page"]).reply.download[1] == text


def test_an_older_save_is_migrated_with_its_undo_steps():
    @dataclasses.dataclass(frozen=True)
    class Coins:
        coins: int = 0

    class Bank(Tracker):
        version, actions, start, view = 2, (), Coins, None

        def migrate(self, data, version):
            return {"coins": 10 * data["gold"]}

    step = json.dumps({"version": 1, "state": {"gold": 1}})
    old = {"format": 1, "save": "bank", "version": 1, "state": {"gold": 3}, "undo": [step]}
    save = saves.read(Session(Bank(), "bank", Coins()), json.dumps(old))
    assert (save.state.coins, save.undone().state.coins) == (30, 10)


def within(old, new):
    """Whether all of some saved data is still there. A record may have gained entries."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    # Whoever was referred to by name may now be referred to by key.
    return old == new or (isinstance(old, str) and slug(old) == new)


def opened(path):
    text = path.read_text(encoding="utf-8")
    stored = json.loads(text)
    blank = next(each for each in map(new_game, TRACKERS) if each.name == stored["save"])
    # Written and read again, as at the reader's first action.
    return stored, saves.read(blank, saves.dump(saves.read(blank, text)))


@pytest.mark.parametrize("path", sorted(DATA.glob("formats/*.v1*.json")), ids=lambda p: p.name)
def test_a_format_1_save_opens_whole_with_every_step_of_undo_and_redo(path):
    stored, now = opened(path)
    assert within(stored["state"], to_data(now.state))
    assert list(now.log) == stored["log"]
    assert stored["undo"]
    for steps, move in (("undo", Session.undone), ("redo", Session.redone)):
        session = now
        for step in reversed(stored.get(steps, [])):
            session = move(session)
            assert within(json.loads(step)["state"], to_data(session.state))
        with pytest.raises(RulesError, match="nothing to"):
            move(session)


@pytest.mark.parametrize("path", sorted(DATA.glob("formats/*.v2*.json")), ids=lambda p: p.name)
def test_a_format_2_save_opens_whole(path):
    stored, session = opened(path)
    assert len(stored["events"]) > 2
    assert [event.id for event in session.events] == [each["id"] for each in stored["events"]]
    assert session.redone().log[-1] == stored["undone"][0]["says"]
    while next_undone(session):
        session = session.undone()
    assert within(stored["checkpoint"]["state"], to_data(session.state))


@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_tracker_has_a_save_on_record(version):
    recorded = DATA.glob(f"formats/*.v{version}*.json")
    names = {json.loads(path.read_bytes())["save"] for path in recorded}
    assert names == {new_game(name).name for name in TRACKERS}


def test_a_long_log_in_another_script_is_stored_at_its_own_length():
    old = {"format": 1, "save": "homebrew-d20.party", "version": 1, "state": {}}
    text = json.dumps(old | {"log": ["Ж" * 900] * 1000}, ensure_ascii=False)
    reader = Reader("homebrew-d20.sheet").takes_in(text)
    assert len(saves.dump(saves.read(new_game("homebrew-d20.sheet"), text))) < 1.1 * len(text)
    assert reader.session.log == ("Ж" * 900,) * 1000


@pytest.mark.parametrize("path", sorted(DATA.glob("formats/*.v3*.json")), ids=lambda p: p.name)
def test_a_format_3_save_opens_whole(path):
    stored, session = opened(path)
    assert within(stored["state"], to_data(session.state))
    assert session.redone().log[-1] == stored["redo"][-1]["says"]
    assert len(session.events) > len(stored["steps"])
    while next_undone(session):
        session = session.undone()
    assert session.is_blank


def test_edits_from_before_a_new_version_merge_where_it_has_left_them_alone():
    class Newer(Voyage):
        version = 2

    one = Reader("sea.voyage", game=SEA, device="one").press("Hire", name="Ada")
    other = Reader("sea.voyage", game=SEA, device="other", link=one.link)
    one.send(press=form("Enter", {}, {"rank": "", "pay": 50}, rank="Mate"))
    other.send(press=form("Enter", {}, {"rank": "", "pay": 50}, pay="60"))
    one.game = other.game = Game("sea", "Sea", [Newer])
    (ada,) = by_file(one, other).state["characters"]
    assert (ada["rank"], ada["pay"]) == ("Mate", 60)


def test_undo_outlasts_a_new_version_of_a_tracker():
    @dataclasses.dataclass(frozen=True)
    class Bales:
        eels: int = 0

    class Newer(Purse):
        version, start = 2, Bales

        def migrate(self, data, version):
            return {"eels": 10 * data["coins"]}

    played = take(take(take(blank(), "a", 6, ""), "b", 5, ""), "c", 6, "").undone()
    session = saves.read(Session(Newer(), played.name, Bales()), saves.dump(played))
    states = session, session.undone(), session.undone().undone(), session.redone()
    assert [each.state.eels for each in states] == [90, 80, 60, 110]
