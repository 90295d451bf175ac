import json
import random
from dataclasses import dataclass

import pytest

from rules_engine import RandomDice, RulesError, require
from rules_engine.tools import Action, Done, Event, Game, Tracker
from rules_engine.tools.screens.request import Press, Request
from rules_engine.tools.state import saves
from site_tests.engine.reader import TRACKERS, Reader, mara, new_game
from site_tests.engine.support import FUZZ
from site_tests.engine.tools.state.campaigns import form
from site_tests.engine.wandering import started, wander


@pytest.mark.parametrize("name", TRACKERS)
def test_replaying_the_events_gives_the_same_state(name):
    replayed = 0
    for seed in range(3 * FUZZ):
        reader = started(name)
        wander(reader, random.Random(seed), 40)
        played = reader.session
        again = played.replayed()
        assert (again.state, again.log) == (played.state, played.log)
        replayed += len(played.events)
    assert replayed > 10


def test_an_event_says_who_did_what_with_which_values_and_faces():
    reader = mara()
    reader.send(press=Press("Act", "", {"faces": "17", "who": "mara"}), device="phone")
    created, acted = reader.session.events
    assert (acted.action, acted.by, acted.faces) == ("act", "phone", (17,))
    assert acted.values["who"] == reader.state["characters"][0]["id"] == created.id != acted.id


def test_applying_an_event_changes_nothing_and_rolls_nothing():
    before = mara().session
    text, made = saves.dump(before), RandomDice.made
    event = Event("act", {"who": "mara"}, (3,), "x")
    assert before.apply(event) == before.apply(event) != before
    assert (saves.dump(before), RandomDice.made) == (text, made)
    with pytest.raises(RulesError, match="no action called “dance”"):
        before.apply(Event("dance"))


@dataclass(frozen=True)
class Purse:
    coins: int = 0


def bank(wage):
    class Earn(Action):
        verb, rolls = "Earn", True

        def apply(self, dice):
            require(wage, "There is no work.")
            return Done(Purse(self.state.coins + wage * dice.roll(6)), "Paid.")

    class Bank(Tracker):
        id = title = "bank"
        actions = (Earn,)

        def start(self):
            return Purse()

        def view(self, state, rulings):
            return []

    return Game("town", "Town", [Bank]).session("bank")


@pytest.mark.parametrize("corrected", [2, 0], ids=["changed", "now refused"])
def test_a_save_opens_as_it_was_left_after_a_rule_is_corrected(corrected):
    played = bank(1).apply(Event("earn", faces=(4,))).apply(Event("earn", faces=(5,)))
    opened = saves.read(bank(corrected), saves.dump(played))
    assert (opened.state.coins, opened.undone().state.coins) == (9, 4)


def test_a_tap_needs_none_of_the_earlier_pages_and_the_whole_history_is_kept():
    reader = Reader("dice.clock", preset={"segments": 0})
    for _ in range(60):
        request = Request(preset=reader.preset, save=reader.save, press=Press("Tick"))
        assert not reader.game.answer("clock", request).needs_pages
        reader.press("Tick")
    assert len(json.loads(reader.save)["steps"]) < 20
    assert (reader.session.replayed().state.filled, len(reader.session.log)) == (60, 60)
    assert "Clock: 1." not in reader.page.words
    assert "Clock: 1." in reader.tap("Show the whole log").page.words


@pytest.mark.parametrize(
    ("name", "create", "roster"),
    [
        ("homebrew-d20.sheet", "create", "characters"),
        ("homebrew-d20.gm", "add-foe", "foes"),
        ("alpha.sheet", "create", "characters"),
        ("alpha.gm", "add-foe", "characters"),
        ("pool-party.table", "add-hero", "fighters"),
    ],
)
def test_two_can_share_a_name_and_one_can_be_renamed(name, create, roster):
    session = new_game(name)
    for id, called in (("one", "Mara"), ("two", "Odo")):
        session = session.apply(Event(create, {"name": called, "hero": "your-own"}, id=id))
    rename = "rename-foe" if roster == "foes" else "rename"

    def renamed(session, who, to):
        return session.apply(Event(rename, {"who": who, "foe": who, "name": to}))

    def names(session):
        return {each.id: each.name for each in getattr(session.state, roster)}

    twins = renamed(session, "two", "Mara")
    assert names(twins) == {"one": "Mara", "two": "Mara"}
    assert names(renamed(twins, "one", "Pip")) == {"one": "Pip", "two": "Mara"}
    with pytest.raises(RulesError, match="More than one is called"):
        renamed(twins, "Mara", "Pip")


def test_a_pool_follows_its_renamed_target():
    reader = Reader("pool-party.table").press("AddHero", hero="Tan").press("AddFoe")
    reader.press("MeleeAttack").press("Rename", who="kobold", name="Snik")
    assert "Snik falls" in reader.press("RollPool", faces="6 6 6 6").page.words


def test_a_press_is_taken_on_what_its_player_saw_and_then_on_what_another_tab_has_done():
    seen = mara()
    written = {key: str(value) for key, value in seen.state["characters"][0].items()}
    other = Reader("homebrew-d20.sheet", save=seen.save).press("Hit", part="arms")
    other.send(press=form("Correct", {}, written, look="Grim"), shown=seen.save)
    (sheet,) = other.state["characters"]
    assert (sheet["look"], sheet["arms"]) == ("Grim", 1)


def test_one_that_no_longer_fits_is_refused():
    both = mara().save
    other = Reader("homebrew-d20.sheet", save=both).press("Retire")
    other.send(press=Press("Hit", values={"part": "legs"}), shown=both)
    assert (other.reply.save, other.reply.acted) == (None, False)
