import pytest

from site_tests.engine.reader import Reader, mara, query
from site_tests.engine.support import DATA


def test_a_link_carries_the_set_up_the_rulings_and_the_dice():
    sender = Reader("alpha.attack", rulings={"strength_damage": "on"})
    sender.type(strength="2", faces="6 1 20 2").press("real")
    receiver = Reader("alpha.attack", link=query(sender.page.links[-1]))
    assert "4 to the head" in receiver.page.words
    assert "Replay" in receiver.page.words
    assert (receiver.reply.rulings, receiver.reply.log) == (None, "")


def test_a_linked_game_is_a_copy_until_it_is_adopted():
    mine = Reader("homebrew-d20.sheet").press("Create", name="Odo").save
    reader = Reader("homebrew-d20.sheet", save=mine, link=mara().link)
    assert reader.press("Hit", who="mara", part="head").save == mine
    assert reader.press("adopt").state["characters"][0]["head"] == 1
    assert reader.press("undo").state["characters"][0]["name"] == "Odo"


def ways(reader):
    return [
        press["values"]["way"]
        for press in reader.opened("This copy").presses
        if press["action"] == "merge"
    ]


def test_a_gm_collects_a_sheet_by_its_link_and_replaces_one_only_by_asking():
    mine = mara().press("Hit", part="legs").press("AddFoe", name="Guard").save
    link = mara().press("Create", name="Odo").link
    add, replace = ways(Reader("homebrew-d20.sheet", save=mine, link=link))
    assert (add, replace) == ("Add Odo to my game", "Add Odo, and replace my copy of Mara")
    for way, legs in ((add, 1), (replace, 0)):
        state = Reader("homebrew-d20.sheet", save=mine, link=link).press("merge", way=way).state
        assert {each["name"]: each["legs"] for each in state["characters"]} == {
            "Mara": legs,
            "Odo": 0,
        }
        assert len(state["foes"]) == 1
    assert not ways(Reader("homebrew-d20.sheet", save=mara().save, link=mara().link))


@pytest.mark.parametrize(
    "line", (DATA / "formats" / "links.tsv").read_text("utf-8").splitlines(), ids=lambda t: t[:24]
)
def test_a_released_link_opens(line):
    tool, expected, link = line.split("\t")
    words = Reader(tool, link=link).page.words
    assert expected in words
    assert expected not in Reader(tool).page.words


def test_a_reader_with_no_game_gets_the_linked_one_and_any_other_is_warned():
    link = mara().link
    new = Reader("homebrew-d20.sheet", link=link)
    assert (new.state["characters"][0]["name"], new.reply.address) == ("Mara", "")
    assert "another copy" not in new.page.words
    old = Reader("homebrew-d20.sheet", save=mara().save, link=link).press("Hit", part="legs")
    assert "another copy" in old.page.words
    assert old.reply.announce.endswith("Not saved.")
