"""Copies in save format 2 open whole, and merge with each other and with new play."""

import json

from site_tests.engine.reader import Reader
from site_tests.engine.support import DATA
from site_tests.engine.tools.state.campaigns import SHEETS, on_sheet
from site_tests.engine.tools.state.routes import by_file, by_link

OLD = json.loads((DATA / "formats" / "copies_in_format_2.json").read_text(encoding="utf-8"))
COUNTER = {"title": "Supplies", "segments": 0, "begins": 9}


def upgraded(name, tool="homebrew-d20.gm", **request):
    return Reader(tool, device=name, **request).takes_in(OLD[name])


def names(members):
    return [each["name"] for each in members]


def test_a_save_keeps_its_secrets_its_redo_and_the_game_before_it():
    gm = upgraded("gm")
    assert (names(gm.state["hidden"]), "Lurker" in gm.exported()) == (["Lurker"], False)
    assert gm.press("redo").state["characters"][1]["shield"] == 1
    assert gm.press("undo").press("undo").press("undo").press("undo").state["hidden"] == []
    assert names(gm.press("undo").press("undo").state["characters"]) == ["Old"]


def test_an_old_form_changes_only_what_its_player_changed():
    for gm in (by_file(upgraded("player"), upgraded("gm")), upgraded("gm")):
        gm.send(link=OLD["player's link"]).press("merge")
        mara = gm.state["characters"][0]
        assert (mara["look"], mara["legs"], mara["luck"]) == ("Scarred", 1, 3)
        assert names(gm.state["hidden"]) == ["Lurker"]


def test_an_old_link_with_secrets_and_an_old_character_alone_still_merge():
    player = upgraded("player").send(link=OLD["link with secrets"]).tap("Merge")
    assert names(player.state["hidden"]) == ["Lurker"]
    mara, *others = upgraded("gm").send(link=OLD["Mara alone"]).tap("Merge").state["characters"]
    assert (mara["arms"], mara["legs"], names(others)) == (1, 1, ["Odo", "Pip"])


def test_what_an_old_tab_goes_on_to_do_is_taken_in_once():
    reader = upgraded("player").press("Hit", who="Pip", part="head")
    for _ in range(2):
        mara, _, pip = reader.takes_in(OLD["gm"]).state["characters"]
        assert (mara["look"], mara["legs"], pip["head"]) == ("Scarred", 1, 1)


def test_a_players_old_copy_from_a_table_loses_its_secrets():
    origin = json.loads(OLD["gm"])["lineage"]["origin"]
    player = Reader("homebrew-d20.sheet").takes_in(OLD["gm"], table=origin)
    assert "Lurker" not in f"{player.save} {player.pages}"
    assert names(player.state["foes"]) == ["Guard", "Ogre"]


def test_a_field_that_was_renamed_since_keeps_its_value():
    one, other = (upgraded(n, "dice.sheet", preset=SHEETS[1]) for n in ("sheet", "sheet's copy"))
    gold = "characters", one.state["characters"][0]["id"], "gold"
    assert on_sheet(by_link(other, one.press("do-work")).state, gold) == 256


def test_where_old_copies_have_forgotten_too_much_the_reader_picks():
    one, other = (upgraded(n, "dice.clock", preset=COUNTER) for n in ("counter", "counter's copy"))
    one.press("import", text=other.exported())
    assert "Yours: 62Theirs: −42" in one.page.words
    (field,) = one.page.forms["link-picks"]
    assert one.type("link-picks", **{field: "theirs"}).tap("Merge").state["filled"] == -42


def test_old_copies_that_used_one_mark_twice_lose_neither_action():
    one, other = (upgraded(n, "dice.clock", preset=COUNTER) for n in ("twin", "other twin"))
    by_file(by_file(other, one), other)
    assert one.state == other.state
    assert sorted(names(one.state["added"])) == ["Dawn", "Doom"]
