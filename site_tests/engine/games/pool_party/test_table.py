import html
import json
import re

import pytest

from rules_engine.tools.state import saves
from rules_engine.views.part import Page
from site_tests.engine.reader import Reader, query


def scene(name, **request):
    return Reader("pool-party.table", **request).tap(name)


def main(reader):
    return [*filter(None, reader.page.submits.values())][-1]["action"]


def chips(reader):
    return [
        press["values"]["offer"] for press in reader.page.presses if press["values"].get("offer")
    ]


def test_a_designed_creature_joins_the_fight_that_is_saved():
    designer = Reader("pool-party.designer", page=Page(rules="/pool-party/"))
    link = re.search(r'href="/pool-party/play/(.*?)#table"', designer.reply.html)[1]
    mine = Reader("pool-party.table").press("AddHero", hero="Your own", name="Bog Hound").save
    reader = Reader("pool-party.table", save=mine, link=html.unescape(link))
    hero, foe = reader.state["fighters"]
    assert (hero["name"], foe["name"], reader.reply.address) == ("Bog Hound", "Bog Hound 2", "")
    assert foe["creature"]["thresholds"] == ["Physical: 5, 3", "Magical: 5"]
    assert "href" not in Reader("pool-party.designer").page.tags


def test_the_turn_moves_on_to_whoever_is_yet_to_act():
    reader = scene("The ghoul").tap("Bex").submit().submit(faces="1 1 1")
    assert main(reader) == "MagicalMeleeAttack"
    assert main(reader.submit().submit(faces="1 1 1 1")) == "FoeAttack"
    assert main(reader.submit().submit(faces="1 1 1")) == "EndRound"
    assert "Round 2" in reader.submit().page.words


def test_each_hero_starts_on_the_action_that_suits_the_table():
    reader = scene("An ambush").tap("Carp")
    assert (main(reader), "Direct Spell → Cockatrice" in reader.page.words) == ("DirectSpell", True)
    assert main(reader.tap("Cockatrice")) == "RollPool"
    assert main(reader.tap("Bren")) == "Channel"
    assert main(scene("The ghoul").submit().submit(faces="5 3 1 3")) == "SneakAttack"
    assert scene("The horde").tap("Tan").tap("Froggo").state["pools"][0]["several"]


def test_only_what_a_hero_can_do_now_is_offered():
    reader = scene("The ghoul")
    assert chips(reader.tap("Bex")) == [
        "Melee Attack",
        "Throw a Teammate",
        "Another action",
    ]
    assert "Pool Alchemy" in chips(reader.submit().submit(faces="1 1 1"))


def test_a_roll_can_be_changed_until_the_next_action_and_then_stands():
    reader = scene("The ghoul").submit().submit(faces="5 2 1 3")
    assert "1 wound" in reader.page.words
    assert "The heroes win" in reader.press("PoolAlchemy", die="3. Physical 1").page.words
    assert [each["name"] for each in reader.submit().state["fighters"]] == ["Ace", "Bex"]


def test_a_new_pool_does_not_take_a_dropped_pools_target():
    reader = scene("An ambush").press("FightTheHorde", who="ace", target="ghoul")
    reader.tap("Ace's pool").tap("Cockatrice")
    assert "→ Ghoul and Cockatrice" in reader.page.words
    reader.press("DropPool").press("FightTheHorde", who="ace", target="cockatrice")
    assert "Roll Ace's pool → Cockatrice" in reader.page.words
    assert "→ Ghoul" not in reader.page.words


def test_a_foe_remembers_its_dice():
    reader = scene("The ghoul").tap("Ghoul acts").submit(each="Diabolic: 5d6").submit(faces="11111")
    assert len(reader.tap("Ghoul acts").submit().state["pools"][0]["dice"]) == 5


def test_the_finders_rows_go_into_the_designer():
    found = Reader("pool-party.finder").press("go").reply.html
    link = query(html.unescape(re.search(r'data-fills="(.*?)"', found)[1]))
    best = re.search(r"<strong>(.*?)</strong>", found)[1]
    assert Reader("pool-party.designer", link=link).drafts["inputs"]["thresholds"] == best


def test_a_colour_that_is_nearly_a_usual_one_gets_a_hint():
    reader = Reader("pool-party.resolver")
    assert "Did you mean Physical?" in reader.type(pool="Phyiscal: 3d6").page.words
    assert "Did you mean" not in reader.type(pool="Red 3d6 mental 1d6").page.words
    assert "Red: 3d6; Mental: 1d6" in reader.page.words


def test_one_wound_is_restored_to_a_foe_who_is_up_before_one_who_is_down():
    reader = Reader("pool-party.table").press("AddHero", hero="Tan")
    reader.press(
        "AddFoe", creature="your-own", name="Imp", thresholds="", wounds="Any: 2, 5", count="3"
    )
    reader.press("FightTheHorde").press("RollPool", targets="imp", faces="6 2 2 1").press(
        "ApplyWounds"
    )
    assert reader.state["fighters"][1]["lost"] == [[0, 1], [0], []]
    for wound, lost in (("Any 2+", [[0, 1], [], []]), ("Any 5+", [[0], [], []])):
        assert (
            reader.press("RestoreWound", who="imp", wound=wound).state["fighters"][1]["lost"]
            == lost
        )


@pytest.mark.parametrize(
    "damage",
    [{"faces": [6]}, {"targets": []}, *({"pins": [{"die": n, "place": ""}]} for n in (-1, 3))],
)
def test_a_saved_roll_that_does_not_fit_its_pool_is_reported(damage):
    reader = Reader("pool-party.table").press("AddHero").press("AddFoe").press("MeleeAttack")
    session = reader.press("RollPool", faces="6 5 4").session
    save = json.loads(saves.dump(session))
    save["state"]["on_table"] |= damage
    assert "The roll is damaged" in Reader("pool-party.table", save=json.dumps(save)).page.words


def test_forty_foes_and_a_full_roster():
    reader = Reader("pool-party.table").press("AddHero")
    for _ in range(40):
        reader.press("AddFoe", creature="kobold")
    assert "Kobold 40" in reader.press("MeleeAttack", target="kobold-40").page.words
    assert reader.press("RollPool", target="kobold-40", faces="6 6 1").state["on_table"]
    for _ in range(20):
        reader.press("AddFoe")
    assert "at most 60" in reader.page.words
