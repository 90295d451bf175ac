"""A tap on a board does what is lit and labelled, and a tile shows what a player needs of it."""

import html
import random
import re

import pytest

from rules_engine.tools.screens.request import Press
from rules_engine.views.part import Page
from site_tests.engine.reader import Controls, Reader


def tiles(reader):
    cast = reader.reply.html.partition('class="rb-stage"')[0]
    found = (Controls("<div " + each) for each in cast.split('<div class="rb-piece" ')[1:])
    return {each.buttons[0][0][0]: each for each in found}


def main(reader):
    """The words on the main button."""
    label = re.search(r'class="rb-button rb-main".*?>(.*?)</button>', reader.reply.html)[1]
    return Controls(label).words


def table(heroes, *foes):
    reader = Reader("pool-party.table")
    for hero in heroes:
        reader.press("AddHero", hero=hero)
    for foe in foes:
        reader.press("AddFoe", creature=foe, count="14" if foe == "froggo" else "1")
    return reader


def aim(reader):
    session = reader.session
    return session.state.name_of(session.state.pools[0].target)


BOARDS = {
    "pool-party.table": lambda _: table(["Ace", "Bex", "Carp", "Tan"], "ghoul", "froggo"),
    "homebrew-d20.sheet": lambda name: Reader(name).press("StartScene"),
    "alpha.gm": lambda name: Reader(name).press("StartScene"),
}


@pytest.mark.parametrize("name", BOARDS)
def test_a_tap_on_a_piece_takes_only_the_action_that_is_lit(name):
    reader, chance, checked = BOARDS[name](name), random.Random(3), 0
    for seed in range(40):
        presses = [tile.presses[0] for tile in tiles(reader).values()]
        lit = [*filter(None, reader.page.submits.values())][-1:]
        for press in (press for press in presses if press["action"] != "@set"):
            assert [press["form"]] == [each["form"] for each in lit]
            checked += 1
        chips = [press for press in reader.page.presses if press["values"].get("offer")]
        pick = chance.choice(chance.choice([presses, presses, chips or presses, lit or presses]))
        reader.send(press=Press(**pick), seed=seed)
    assert checked > 10


def test_a_tap_on_the_foe_takes_a_sneak_attack_that_is_lit():
    reader = table(["Ace", "Bex"], "ghoul").submit().submit(faces="5 3 1 3")
    assert main(reader) == "Sneak Attack → Ghoul"
    # Either of two d6 shows 2 or more: 35 in 36.
    assert "97.2% Sneak Attack" in tiles(reader)["Ghoul"].words
    assert reader.tap("Ghoul").state["pools"][0]["follow_up"]


def test_a_sneak_attack_that_cannot_wound_is_offered_but_not_lit():
    reader = table(["Carp", "Bex"], "cockatrice").submit().submit(faces="6 6 1 1 1")
    assert main(reader) == "Melee Attack → Cockatrice"
    assert main(reader.tap("Sneak Attack")) == "Sneak Attack → Cockatrice"


def test_the_attack_that_is_lit_can_hurt_the_most_foes():
    reader = table(["Carp"], "froggo", "cockatrice").tap("Cockatrice")
    assert reader.session.log[-1].startswith("Carp uses Direct Spell.")


def test_a_piece_that_the_lit_action_cannot_reach_lights_one_that_can():
    reader = table(["Carp", "Tan"], "kobold", "cockatrice").tap("Cockatrice").tap("Tan")
    before = reader.state
    assert main(reader.tap("Carp's pool")) == "Defeat the Hordes → Carp's pool → Cockatrice"
    assert reader.state == before


@pytest.mark.parametrize("action", ["Defeat the Hordes", "Fight the Horde"])
def test_a_pool_that_is_joined_keeps_its_aim(action):
    reader = table(["Carp", "Tan"], "cockatrice", "froggo")
    reader.press("DirectSpell", who="carp", target="cockatrice").tap("Tan").tap(action)
    assert len(reader.tap("Carp's pool").state["pools"][0]["dice"]) == 9
    assert aim(reader) == "Cockatrice"


def test_the_log_says_when_a_pool_is_aimed_elsewhere():
    reader = table(["Carp", "Tan"], "cockatrice", "froggo")
    reader.press("DirectSpell", who="carp", target="cockatrice")
    reader.tap("Tan").tap("Defeat the Hordes").tap("Froggo")
    assert (aim(reader), reader.session.log[-1][-26:]) == ("Froggo", "It is now aimed at Froggo.")


def test_a_pools_tile_names_the_foe_that_it_would_be_rolled_at():
    reader = table(["Ace"], "kobold", "ghoul").press("MeleeAttack", target="kobold")
    assert "at Ghoul" in tiles(reader.press("Leave", who="kobold"))["Ace's pool"].words


@pytest.mark.parametrize(("joined", "left"), [(False, []), (True, [3])])
def test_a_hero_who_falls_takes_their_dice_along(joined, left):
    reader = table(["Carp", "Bren"], "ghoul").press("DirectSpell", who="carp")
    if joined:
        reader.press("Channel", who="bren")
    reader.press("FoeAttack", who="ghoul", target="carp", each="Physical: 5d6")
    reader.press("RollPool", pool="Ghoul's pool", target="carp", faces="6 6 6 6 6")
    assert ("Carp's pool" in tiles(reader)) == joined
    assert [len(pool["dice"]) for pool in reader.press("ApplyWounds").state["pools"]] == left


@pytest.mark.parametrize(
    ("faces", "stakes"), [("6 2 1", "Wounds now0Wounds after1"), ("6 6 6", "now1Wounds after1")]
)
def test_alchemy_opens_on_the_turn_that_helps_most(faces, stakes):
    reader = table(["Tan", "Bren"], "kobold", "ghoul").press("MeleeAttack", who="bren")
    reader.press("RollPool", faces=faces).tap("Tan").tap("Pool Alchemy")
    assert stakes in reader.page.words
    assert "rb-error" not in reader.reply.html
    form = next(key for key in reader.page.forms if key.startswith("PoolAlchemy"))
    assert reader.type(form, die="1-physical-6").page.forms[form]["change"] == ["down-1"]
    assert "rb-error" not in reader.reply.html


def test_alchemy_on_a_foes_roll_opens_on_a_turn_that_saves_a_wound():
    reader = table(["Tan"], "kobold").press("FoeAttack", who="kobold")
    reader.press("RollPool", faces="6 6 3").tap("Tan").tap("Pool Alchemy")
    assert "Wounds now1Wounds after0" in reader.page.words


def test_the_dice_are_in_the_sheet_that_moves_them():
    reader = table(["Ace"], "kobold").press("MeleeAttack").press("RollPool", faces="6 5 1")
    assert reader.tap("Move a die").reply.html.partition("rb-sheet")[2].count("rb-die") == 3


def test_a_thrown_teammate_is_marked():
    reader = table(["Tan", "Ace", "Bex"], "kobold").tap("Throw a Teammate").tap("Bex")
    assert [name for name, tile in tiles(reader).items() if "data-picked" in tile.tags] == ["Bex"]
    assert "In mid-air" in tiles(reader.tap("Kobold"))["Bex"].words


def designed():
    designer = Reader("pool-party.designer", page=Page(rules="/pool-party/"))
    return html.unescape(re.search(r'href="/pool-party/play/(.*?)#table"', designer.reply.html)[1])


@pytest.mark.parametrize("by_link", [True, False])
def test_a_foe_who_comes_to_a_won_fight_begins_a_new_one(by_link):
    reader = table(["Ace"], "kobold").press("EndRound").press("MeleeAttack")
    reader.press("RollPool", faces="6 6 6")
    if by_link:
        reader.send(link=designed())
    else:
        reader.press("AddFoe", creature="your-own", name="Bog Hound")
    state = reader.state
    assert [each["name"] for each in state["fighters"]] == ["Ace", "Bog Hound"]
    assert (state["round"], state["acted"], state["on_table"]) == (1, [], None)
    assert "The heroes win" in reader.press("undo").page.words


def test_heroes_who_lost_get_up_for_a_new_foe():
    reader = table(["Ace"], "kobold").press("FoeAttack", who="kobold", each="Physical: 5d6")
    reader.press("RollPool", faces="6 6 6 6 6").send(link=designed())
    assert [each["lost"] for each in reader.state["fighters"]] == [[[]], [[]]]


def test_alphas_turns_start_again_with_a_foe_after_a_win():
    reader = Reader("alpha.gm").press("Create", name="Ann").press("AddFoe", hit_points="1")
    assert reader.press("Strike", who="ann", faces="6 1 5 2").state["acted"]
    assert reader.press("AddFoe").state["acted"] == []


@pytest.mark.parametrize(
    ("one", "two", "warning"),
    [
        ("60", "10", "never do worse"),
        ("90", "90", ""),
        ("50", "50", "comes near"),
        ("10", "60", ""),
    ],
)
def test_the_finder_warns_of_odds_that_it_cannot_give(one, two, warning):
    reader = Reader("pool-party.finder").type(pool="Physical: 3d6", one=one, two=two).press("go")
    assert warning in reader.page.words
    assert ("No pattern" in reader.page.words) == bool(warning)


def won_duel(**terms):
    reader = Reader("new-combat.duel").press("Begin", surprised="champion-is", **terms)
    return reader.press("CastSpell", name="Zap", effect="plain damage", amount="99")


def test_a_duels_ground_and_gear_are_in_view():
    reader = Reader("new-combat.duel").press("Begin", tight="on")
    assert "A tight space." in reader.page.words
    assert "Arming Sword, Buckler, Gambeson" in tiles(reader)["Challenger"].words


def test_a_rematch_has_the_same_terms_and_says_so():
    reader = won_duel(tight="on")
    assert "Rematch A tight space. Champion starts surprised." in reader.page.words
    duel = reader.tap("Rematch").state["duel"]
    assert (duel["tight"], duel["active"], duel["start"]["surprised"]) == (True, 0, 1)


def test_a_rematch_can_have_the_same_wounds():
    reader = won_duel(hurt="5")
    assert "Both start unhurt." in reader.page.words
    fighters = reader.tap("Rematch with the same wounds").state["duel"]["fighters"]
    assert [each["health"] for each in fighters] == [25, 30]


def party(*, after):
    reader = Reader("homebrew-d20.gm").press("StartScene")
    for foe in ["guard"] * 2 + ["ogre"] * 4 if after != "start" else []:
        reader.press("HitFoe", foe=foe)
    return reader.press("NextFight") if after == "next fight" else reader


@pytest.mark.parametrize("after", ["start", "win", "next fight"])
def test_luck_is_offered_straight_after_a_failure(after):
    reader = party(after=after).tap("Pip").tap("Other").submit(faces="1")
    assert main(reader) == "Spend luck"
    assert "Can reroll" in tiles(reader)["Pip"].words
    assert ("Next fight" in reader.page.words) == (after == "win")
    assert "Pip spends luck" in reader.submit(faces="20").reply.announce


def test_a_tap_on_a_foe_does_not_throw_away_a_reroll():
    reader = party(after="start").tap("Mara").tap("Attack").submit(faces="1")
    assert main(reader.tap("Ogre")) == "Attack → Ogre"
    assert reader.state["failures"]


def test_the_last_roll_stays_while_its_roller_picks_another_action():
    reader = party(after="start").tap("Mara").tap("Attack").submit(faces="1")
    kept = re.compile('class="rb-outcome"[^>]*data-keep')
    assert kept.search(reader.tap("Defend").reply.html)
    assert not kept.search(reader.tap("Odo").reply.html)


def test_what_is_set_in_a_closed_fold_is_named_on_it():
    reader = Reader("alpha.gm").press("StartScene")
    assert "<summary>More</summary>" in reader.reply.html
    reader.type([*reader.page.forms][-1], aim="head", advantage="on")
    summary = re.search("<summary>(.*?)</summary>", reader.reply.html)[1]
    assert Controls(summary).words == "More Aim: Head, Advantage"


def test_a_drained_characters_tile_shows_the_drain():
    reader = Reader("alpha.gm").press("StartScene").press("Cast", who="sage", ties="wil")
    assert "Drained: wil\u00a0−1, int\u00a0−1" in tiles(reader)["Sage"].words
    assert "Drained" not in tiles(reader.press("Rest", who="sage"))["Sage"].words


def test_a_finders_row_leaves_the_name_and_the_rulings_alone():
    found = Reader("pool-party.finder").press("go").reply.html
    link = html.unescape(re.search(r'data-fills="(.*?)#', found)[1])
    designer = Reader("pool-party.designer", rulings={"ordered_wounds": "on"})
    inputs = designer.type(name="Mire Wolf", wounds="Any: 6").send(link=link).drafts["inputs"]
    assert inputs["name"] == "Mire Wolf"
    assert f"Wounds {inputs['wounds']}." in found
    assert "Your rulings: Wounds fall" in designer.page.words


def test_a_designed_creature_leaves_the_tables_rulings_alone():
    reader = Reader("pool-party.table", rulings={"ordered_wounds": "on"}).press("AddHero")
    assert "Your rulings: Wounds fall" in reader.send(link=designed()).page.words
