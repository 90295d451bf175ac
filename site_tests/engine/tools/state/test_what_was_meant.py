"""An event records what its player meant, in any tracker, and a merge shows what will differ."""

import pytest

from rules_engine.language import speaking
from rules_engine.tools.screens.request import Press
from rules_engine.tools.state import saves
from site_tests.engine.reader import Reader
from site_tests.engine.tools.state.campaigns import SEA, SHEETS, form, on_sheet
from site_tests.engine.tools.state.routes import ROUTES, backup_of, by_link, restored
from site_tests.made_up import made_up

COUNTER = {"title": "Supplies", "segments": 0, "begins": 9}


def copy_of(reader, tool=None, device="player"):
    known = {"game": reader.game, "preset": reader.preset, "device": device}
    return Reader(f".{tool or reader.tool}", link=reader.link, **known)


def scene(game="homebrew-d20"):
    gm = Reader(f"{game}.gm", device="gm").press("StartScene")
    return gm, copy_of(gm, "sheet")


def idles(reader, count):
    """Take actions that change nothing. After enough, a link has only the result of the rest."""
    session = reader.session
    for number in range(count):
        session = session.changed_to(session.state, "Idle.", id=f"i{number}", by=reader.device)
    reader.save = saves.dump(session)
    return reader


@pytest.fixture(params=[(route, idle) for route in ROUTES for idle in (0, 12)], ids=str)
def swap(request):
    """There and back, by each route."""
    route, idle = ROUTES[request.param[0]], request.param[1]

    def both_ways(one, other):
        route(route(idles(one, idle), idles(other, idle)), one)
        assert one.state == other.state
        return one.state

    return both_ways


def sends(reader, action, **changed):
    """Change some fields of the form that the page has for an action, and send all of it."""
    who = f"@{reader.state['characters'][0]['id']}"
    page = reader.press("@set").send(press=Press("@set", "board", {"sheet": who})).page
    (sent,) = (each for each in page.submits.values() if each and each["action"] == action)
    values = sent["preset"] | changed | sent["values"]
    return reader.send(press=Press(**sent | {"values": values}))


def test_a_change_of_look_leaves_the_gms_hits_and_luck(swap):
    gm, player = scene()
    gm.press("Hit", part="head").press("Hit", part="head").press("AwardLuck")
    sends(player, "Correct", look="Scarred")
    assert player.session.events[-1].values.keys() == {"who", "look"}
    mara = swap(gm, player)["characters"][0]
    assert (mara["look"], mara["head"], mara["luck"]) == ("Scarred", 2, 3)


def test_one_changes_the_weapon_and_the_other_the_armour(swap):
    gm, player = scene("alpha")
    sends(sends(gm, "Equip", weapon="light-one-hand"), "Equip", armour="legs")
    sends(player, "Equip", armour="head")
    brand = swap(gm, player)["characters"][0]
    assert (brand["weapon"], sorted(brand["armour"])) == ("light, one hand", ["head", "legs"])


@pytest.mark.parametrize("game", ["homebrew-d20", "alpha"])
def test_next_fight_leaves_the_foes_whom_its_player_had_not_seen(swap, game):
    gm, player = scene(game)
    gm.press("AddFoe", name="Wolf").press("AddFoe", name="Bear")
    state = swap(gm, player.press("NextFight"))
    assert [each["name"] for each in state.get("foes") or state["characters"][3:]] == [
        "Wolf",
        "Bear",
    ]


def test_an_authors_action_on_all_reaches_those_whom_its_player_could_see(swap):
    one = Reader("sea.voyage", game=SEA, device="one").press("Hire", name="Ada")
    other = copy_of(one).press("PayAll")
    state = swap(one.press("Hire", name="Bo").press("Eat"), other)
    assert [each["pay"] for each in state["characters"]] == [51, 50]


def steps(reader, by):
    (sent,) = (each for each in reader.page.submits.values() if each and each["action"] == "Turn")
    values = {"to": "0", "@step.to": str(by), **sent["values"]}
    return reader.send(press=Press(**sent | {"values": values}))


def test_steps_add_up(swap):
    one = Reader("dice.clock", preset=COUNTER, device="one").press("AddClock", name="Doom")
    other = copy_of(one)
    for reader in (one, one, one, other, other):
        steps(reader, -1)
    assert swap(one, other)["filled"] == 4


def test_a_typed_number_keeps_what_another_has_earned_and_outlasts_a_rename(swap):
    one = Reader("dice.sheet", preset=SHEETS[0], device="one").press("Create", name="Ada")
    other, gold = (
        copy_of(one).press("do-earn"),
        ("characters", one.state["characters"][0]["id"], "gold"),
    )
    one.send(press=form("set-gold", {}, {"value": 100}, value="250")).press("set-motto", value="Oh")
    one.preset = other.preset = SHEETS[1]
    assert on_sheet(one.press("undo").state, gold) == 250
    assert on_sheet(swap(one, other), gold) == 253


def test_what_was_added_before_a_number_was_typed_does_not_count_again(swap):
    one = Reader("dice.clock", preset=COUNTER, device="one").press("AddClock", name="Doom")
    other = copy_of(one)
    for reader, by in ((one, 5), (other, 3)):
        steps(reader, by).press("Turn", to="50")
    assert swap(one, steps(other, 2))["filled"] == 52
    assert not [line for line in one.session.log if line.startswith("Set aside")]


def test_two_who_each_remove_one_of_three_like_things_leave_one(swap):
    one = Reader("sea.voyage", game=SEA, device="one").press("Hire", name="Ada")
    other = copy_of(
        one.press("Ink", design="eel").press("Ink", design="eel").press("Ink", design="eel")
    )
    assert swap(one.press("Scrub"), other.press("Scrub"))["characters"][0]["tattoos"] == ["eel"]


@pytest.mark.parametrize("removal", ["RemoveFoe", "Hide"])
def test_what_was_done_to_someone_whom_another_removed_is_shown_as_set_aside(removal):
    gm, player = scene()
    player.press("HitFoe", foe="Ogre").press("HitFoe", foe="Ogre")
    gm.press(removal, foe="Ogre")
    ROUTES["file"](player, gm), ROUTES["link"](gm, player)
    assert [line[:26] for line in player.session.log if "hits left" in line] == [
        f"Set aside: Ogre has {left} hits" for left in (3, 2)
    ]


def test_an_undo_reaches_one_who_had_only_the_action_by_way_of_one_who_had_neither():
    gm, near = scene()
    far = copy_of(gm, "sheet", "far")
    by_link(gm.press("Retire", who="Mara"), far)
    by_link(gm.press("undo"), idles(near, 9))
    by_link(near, idles(far, 12))
    assert [each["name"] for each in far.state["characters"]] == ["Mara", "Odo", "Pip"]


def test_a_backup_is_taken_back_only_while_it_is_the_last_thing_done():
    gm, player = scene()
    before, backup = gm.state, backup_of(player.press("Hit", part="legs"))
    assert restored(gm, backup).send().press("unrestore").state == before
    after = gm.press("redo").press("AwardLuck").state
    assert gm.press("unrestore").state == after


def test_a_backup_is_taken_back_in_another_language():
    gm, player = scene()
    before = gm.state
    assert restored(gm, backup_of(player.press("Hit", part="legs"))).state != before
    with speaking(made_up()):
        assert gm.press("unrestore").state == before


def test_two_last_hits_fell_a_foe(swap):
    gm, player = scene()
    state = swap(gm.press("HitFoe", foe="Guard"), player.press("HitFoe", foe="Guard"))
    assert state["felled"] == ["Guard"]


def test_the_preview_says_what_will_differ_and_first_what_will_go():
    gm, player = scene()
    gm.press("Hit", part="legs").press("RemoveFoe", foe="Ogre").press("AddFoe", name="Wolf")
    assert "Gone: OgreNew: WolfMara, Legs: 0 → 1" in player.send(link=gm.link).page.words


@pytest.mark.parametrize(("side", "name"), [("mine", "Ann"), ("theirs", "Zed")])
def test_the_reader_picks_where_both_have_set_one_thing(side, name):
    gm, player = scene()
    gm.press("Rename", name="Zed").press("Hit", part="legs")
    player.press("Rename", name="Ann").send(link=gm.link)
    assert "Yours: AnnTheirs: Zed" in player.page.words
    (field,) = player.page.forms["link-picks"]
    player.type("link-picks", **{field: side}).tap("Merge")
    mara = by_link(player, gm).state["characters"][0]
    assert (mara["name"], mara["legs"], gm.state) == (name, 1, player.state)


def test_the_reader_picks_between_two_duels_that_went_their_own_ways():
    one = Reader("new-combat.duel", device="one").press(
        "Begin", opponent="a second player", faces="1"
    )
    other = copy_of(one).press("Leave")
    mine = one.press("Prepare", defence="Evade").press("UseItem", name="a rock").state
    (field,) = one.send(link=other.link).page.forms["link-picks"]
    assert one.type("link-picks", **{field: "mine"}).tap("Merge").state == mine


def test_a_restored_copy_never_reuses_a_mark():
    gm, player = scene()
    backup = backup_of(player.press("Hit", part="legs"))
    by_link(player.press("Hit", part="arms"), gm)
    player = restored(Reader("homebrew-d20.sheet", device="player"), backup)
    by_link(by_link(sends(player, "Correct", look="Noted"), gm), player)
    mara = player.state["characters"][0]
    assert (mara["look"], mara["legs"], mara["arms"], gm.state) == ("Noted", 1, 1, player.state)


def test_a_restore_merges_and_can_be_taken_back():
    gm, player = scene()
    backup, before = (
        backup_of(player.press("Hit", part="legs")),
        gm.press("Create", name="Zed").state,
    )
    assert "Mara, Legs: 0 → 1" in restored(gm, backup).page.words
    assert len(gm.state["characters"]) == 4
    assert gm.tap("Take it back").state == before


def test_a_backup_of_another_game_replaces_nothing_unasked():
    gm, _ = scene()
    before, (text, pages) = (
        gm.state,
        backup_of(Reader("homebrew-d20.gm").press("Create", name="Zed")),
    )
    assert "Add Zed to my game" in gm.takes_in(text, "backup", pages).page.words
    assert (gm.tap("Leave it").state, len(gm.kept)) == (before, 1)
