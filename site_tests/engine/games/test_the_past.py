"""A ruling or a house number holds from the next roll, and the log says when it changed."""

import json

import pytest

from rules_engine.tools.state import saves
from site_tests.engine.reader import Reader, new_game

CHANGE = "The rulings change from here on."


def ruled(reader, **rulings):
    reader.rulings = rulings
    return reader.send()


def spell_at_the_ghoul(**rulings):
    """Magical 2 and Physical 5 meet its threshold, and leave three Magical 6s."""
    reader = Reader("pool-party.table", rulings=rulings).press("AddHero", hero="Carp")
    reader.press("AddFoe", creature="ghoul").press("DirectSpell")
    return reader.press("RollPool", faces="2 6 6 6 5")


def test_a_roll_is_judged_by_the_rulings_that_it_was_made_under():
    reader = ruled(spell_at_the_ghoul(), ghoul_any="on")
    assert "No wound" in reader.page.words
    assert "The heroes win" not in reader.page.words
    assert reader.press("DirectSpell").state["fighters"][1]["lost"] == [[]]
    assert "The heroes win" in reader.press("RollPool", faces="2 6 6 6 5").page.words
    assert "The heroes win" in ruled(reader).page.words


def test_alchemy_changes_a_roll_under_the_rulings_that_it_had():
    reader = ruled(spell_at_the_ghoul(), ghoul_any="on")
    assert "No wound" in reader.press("PoolAlchemy").reply.announce


def test_a_linked_game_brings_its_fallen_as_they_fell():
    link = spell_at_the_ghoul(ghoul_any="on").link
    reader = Reader("pool-party.table").press("AddHero", hero="Tan").send(link=link)
    reader.press("merge", way="Add Carp and Ghoul to my game")
    assert reader.state["fighters"][-1]["lost"] == [[0, 1]]


def test_the_log_says_when_the_rulings_changed():
    on = f"{CHANGE} Any colour wounds the ghoul: off → on."
    reader = ruled(spell_at_the_ghoul(), ghoul_any="on")
    assert on in reader.opened("Log").words
    ruled(reader.press("EndRound")).press("EndRound")
    assert reader.session.log[-5:] == (
        "Carp rolls Carp's pool: No wound (Ghoul has 2 wounds left.)",
        on,
        "Round 2 begins.",
        f"{CHANGE} Any colour wounds the ghoul: on → off.",
        "Round 3 begins.",
    )
    assert reader.session.replayed().log == reader.session.log
    elsewhere = Reader("pool-party.table").press("import", text=reader.exported())
    assert on in elsewhere.session.log


def test_a_ruling_that_no_action_was_taken_under_leaves_no_line():
    reader = ruled(ruled(spell_at_the_ghoul(), ghoul_any="on")).press("EndRound")
    assert CHANGE not in reader.opened("Log").words


def test_the_log_notes_a_change_between_secret_moves_once():
    reader = Reader("new-combat.duel").press("Begin", opponent="a second player", faces="1")
    ruled(reader.press("Prepare", defence="evade"), base_hit="50")
    reader.press("Strike", faces="99").press("Prepare", defence="evade")
    assert [n for n, line in enumerate(reader.session.log) if CHANGE in line] == [2]
    assert reader.session.log[2].endswith("Base hit, %: 85 → 50.")


def test_redo_keeps_the_rulings_of_the_roll():
    reader = duel().press("Strike", faces="60 99 99 99")
    played = reader.state
    assert "Hit for" in reader.reply.announce
    ruled(reader, base_hit="50").press("Prepare", defence="stand ground", faces="99")
    assert reader.press("undo").press("undo").press("redo").state == played


def duel(**terms):
    return Reader("new-combat.duel").press("Begin", faces="1", **terms)


@pytest.mark.parametrize("health", ["10", "200"])
def test_a_duel_keeps_its_health_and_stamina(health):
    reader = ruled(duel(hurt="10"), health=health, stamina="5")
    words = reader.page.words
    assert all(each in words for each in ("20/30", "30/30", "20/20", "keeps Health 30"))
    reader.press("CastSpell", name="Mend", effect="healing", amount="99")
    assert reader.state["duel"]["fighters"][0]["health"] == 30
    reader.press("Prepare", defence="stand ground", faces="99")
    # She paid 4 and has 2 back. At 23 of 30, he is not low enough for adrenaline.
    reader.press("CastSpell", name="Zap", effect="plain damage", amount="7", cost="0")
    mine, theirs = reader.state["duel"]["fighters"]
    assert (mine["stamina"], theirs["health"], theirs["had_rush"]) == (180, 23, False)
    assert f"{health}/{health}" in reader.press("Leave").press("Begin").page.words


def test_other_house_numbers_hold_from_a_duels_next_roll():
    reader = ruled(duel(), base_hit="50")
    assert "Missed" in reader.press("Strike", faces="60").reply.announce


def test_a_prepared_defence_stands_though_its_cost_has_risen():
    reader = Reader("new-combat.duel", rulings={"stamina": "5"})
    reader.press("Begin", opponent="a second player", faces="2").press("Prepare", defence="counter")
    ruled(reader, stamina="5", counter_cost="10").press("Strike", faces="1 1 99")
    assert "Countered" in reader.reply.announce
    # All of it is paid, and 2 come back.
    assert reader.state["duel"]["fighters"][0]["stamina"] == 20


def bulky(**rulings):
    reader = Reader("homebrew-d20.sheet", rulings=rulings).press("Create", name="Odo", form="bulky")
    return reader.press("Hit", part="shield")


def test_a_ruling_does_not_break_a_shield():
    reader = ruled(bulky(), one_hit_shield="on")
    assert "Shield: minor" in reader.page.words
    assert "Shield: broken" not in reader.page.words
    assert "The shield is hit first" in reader.press("Hit", part="head").reply.announce
    assert reader.press("Hit", part="shield").reply.announce == "Odo's shield: broken."


def test_a_ruling_does_not_mend_a_shield():
    reader = ruled(bulky(one_hit_shield="on"))
    assert "Shield: broken" in reader.page.words
    assert reader.press("Hit", part="head").reply.announce == "Odo's head: minor."
    reader.press("ReceiveHealing")
    assert reader.press("Hit", part="shield").reply.announce == "Odo's shield: minor."


def without(data, field):
    if isinstance(data, dict):
        return {key: without(each, field) for key, each in data.items() if key != field}
    return [without(each, field) for each in data] if isinstance(data, list) else data


@pytest.mark.parametrize(
    ("name", "play", "field"),
    [
        ("pool-party.table", lambda: spell_at_the_ghoul().press("PoolAlchemy"), "switches"),
        ("new-combat.duel", lambda: duel().press("Strike", faces="99"), "start"),
        ("homebrew-d20.sheet", lambda: bulky().press("Hit", part="shield"), "_shield_hits"),
    ],
)
def test_a_save_from_before_a_record_gained_a_field_keeps_its_undo_and_redo(name, play, field):
    old = without(json.loads(saves.dump(play().session)), field)
    session = opened = saves.read(new_game(name), json.dumps(old))
    for _ in old["undo"]:
        session = session.undone()
    assert session.is_blank
    for _ in old["undo"]:
        session = session.redone()
    assert session.log == opened.log
    assert without(json.loads(saves.dump(session))["state"], field) == old["state"]
