from dataclasses import replace

import pytest

from rules_engine import RandomDice, RulesError, exact_odds
from rules_engine.games.pool_party.pages import figures
from rules_engine.games.pool_party.pages.designer import Designer, Finder
from rules_engine.games.pool_party.pages.resolver import Resolver
from rules_engine.games.pool_party.play.actions import (
    DefeatTheHordes,
    FightTheHorde,
    FoeAttack,
    MagicalMeleeAttack,
    MeleeAttack,
    SneakAttack,
    ThrowTeammate,
)
from rules_engine.games.pool_party.play.adjusting import PoolAlchemy, Reassign
from rules_engine.games.pool_party.play.joining import HEROES, AddFoe, AddHero
from rules_engine.games.pool_party.play.resolving import (
    ApplyWounds,
    EndRound,
    RollPool,
)
from rules_engine.games.pool_party.play.spells import Channel, ComboSpell, DirectSpell, MagicalLens
from rules_engine.games.pool_party.rules.fight import Fight
from rules_engine.games.pool_party.rules.matching import best_match
from rules_engine.games.pool_party.rules.pools import roll_pool, write_pool
from rules_engine.games.pool_party.rules.solver import wound_odds
from rules_engine.games.pool_party.rulings import PoolRulings
from rules_engine.rosters import named, updated
from rules_engine.views.part import as_text
from site_tests.engine.support import Play, pct


def fight(*foes, **switches):
    heroes = (AddHero(hero=name) for name in HEROES)
    added = (foe if isinstance(foe, AddFoe) else AddFoe(creature=foe) for foe in foes)
    return Play(Fight(), PoolRulings(**switches), *heroes, *added)


def pools(play):
    return [write_pool(pool.pool) for pool in play.state.pools]


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([MeleeAttack(who="Ace")], ["Physical: 3d6"]),
        ([MagicalMeleeAttack(who="Ace")], ["Physical: 3d6; Magical: 1d6"]),
        ([DirectSpell(who="Carp"), Channel(who="Bren")], ["Magical: 7d6; Physical: 1d6"]),
        ([DirectSpell(who="Carp"), ComboSpell(who="Bren")], ["Magical: 5d6; Physical: 1d6"]),
        (
            [DirectSpell(who="Carp"), ComboSpell(who="Bren", effect="recolour", count=2)],
            ["Physical: 3d6; Magical: 2d6"],
        ),
        (
            [DirectSpell(who="Carp"), ComboSpell(who="Bren", effect="resize")],
            ["Magical: 1d8, 3d6; Physical: 1d6"],
        ),
        (
            [DirectSpell(who="Carp"), MagicalMeleeAttack(who="Ace"), MagicalLens(who="Bren")],
            ["Magical: 5d6; Physical: 4d6"],
        ),
        (
            [DirectSpell(who="Carp"), MagicalLens(who="Bren", effect="split")],
            ["Magical: 3d6; Physical: 1d6", "Magical: 1d6"],
        ),
        (
            [ThrowTeammate(who="Tan", teammate="Brobarian"), DefeatTheHordes(who="Brobarian")],
            ["Physical: 9d6"],
        ),
        ([FightTheHorde(who="Brobarian")], ["Physical: 4d6"]),
    ],
)
def test_each_action_builds_its_pool(actions, expected):
    play = fight("cockatrice")
    for action in actions:
        play(action)
    assert pools(play) == expected


@pytest.mark.parametrize(
    ("before", "action", "reason"),
    [
        ([], Channel(who="Bren"), "needs an open pool"),
        ([], DefeatTheHordes(who="Tan"), "needs an open pool"),
        ([], DirectSpell(who="Tan"), "no Magic"),
        ([], MagicalMeleeAttack(who="Tan"), "no magical weapon"),
        ([], SneakAttack(who="Bex"), "straight after"),
        ([MeleeAttack(who="Ace")], ComboSpell(who="Bren"), "Magical dice"),
        ([DirectSpell(who="Carp")], MagicalLens(who="Bren"), "two open pools"),
        ([ThrowTeammate(who="Tan", teammate="Bex")], MeleeAttack(who="Ace"), "mid-air"),
        ([MeleeAttack(who="Ace"), EndRound()], MeleeAttack(who="Tan"), "round is ending"),
    ],
)
def test_prerequisites_give_a_reason(before, action, reason):
    play = fight("ghoul")
    for earlier in before:
        play(earlier)
    with pytest.raises(RulesError, match=reason):
        play(action)


def test_a_pool_remembers_who_added_what_and_shows_the_stakes():
    play = fight("cockatrice")
    play(DirectSpell(who="Carp"))
    stakes = as_text(Channel(who="Bren").on(play.state, play.rulings).odds())
    assert "3.1%" in stakes
    assert "31.3%" in stakes
    play(Channel(who="Bren"))
    by = [play.state.name_of(die.by) for die in play.state.pools[0].dice]
    assert by == ["Carp"] * 5 + ["Bren"] * 3


@pytest.mark.parametrize(("faces", "allowed"), [("5 1 1 3", True), ("4 4 4 3", False)])
def test_a_sneak_attack_needs_the_threshold_met_but_no_wound(faces, allowed):
    play = fight("ghoul")
    play(MagicalMeleeAttack(who="Ace"))
    play(RollPool(), faces)
    play(ApplyWounds())
    assert (play.state.opening is not None) == allowed
    if allowed:
        play(SneakAttack(who="Bex"))
        assert play(RollPool(), "2 1") == "1 wound"


def test_wounds_last_and_the_round_ends_once_its_pools_are_rolled():
    play = fight("ghoul")
    play(MagicalMeleeAttack(who="Ace"))
    play(EndRound())
    assert play.state.round == 1
    play(RollPool(), "5 3 1 3")
    play(ApplyWounds())
    assert (play.state.round, len(play.state.fighters[-1].left(0))) == (2, 1)
    play(MeleeAttack(who="Ace"))
    assert "wound" not in play(RollPool(), "6 6 6")


def test_each_foes_threshold_is_paid_with_its_own_dice():
    play = fight(AddFoe(creature="kobold", count=3))
    play(FightTheHorde(who="Brobarian"))
    assert play(RollPool(targets="kobold"), "6 5 3 3") == "2 wounds"


def test_wounds_are_reported_for_each_foe():
    play = fight("kobold", AddFoe(creature="froggo", count=9))
    play(FightTheHorde(who="Brobarian"))
    play(RollPool(targets="kobold,froggo"), "4 4 1 1")
    assert play(ApplyWounds()) == "Wounds: 0 to Kobold and 2 to Froggo. 2 down."


def test_a_horde_pays_for_each_wound():
    play = fight(AddFoe(creature="froggo", count=9))
    play(FoeAttack(who="Froggo", target="Brobarian", attackers=3, each="Physical: 2d6"))
    assert play(RollPool(target="Brobarian"), "6 6 6 6 6 1") == "1 wound"


def test_alchemy_turns_a_die_once_and_a_die_can_be_set_aside():
    play = fight("kobold")
    play(MeleeAttack(who="Ace"))
    play(RollPool(), "4 2 1")
    assert play(PoolAlchemy(hero="Bren", die="2. Physical 2")) == "1 wound"
    with pytest.raises(RulesError, match="already"):
        play(PoolAlchemy(hero="Bren"))
    assert play(Reassign(die="2. Physical 3", slot="Leave it unused")) != "1 wound"


def test_a_boss_changes_its_threshold_as_it_weakens():
    def wounded(lost):
        tool = Resolver(pool="Physical: 4d6", creature="bell warden", lost=lost).under(
            PoolRulings()
        )
        return wound_odds(tool.pool, tool.attack()).at_least(1)

    assert wounded(1) > 0
    assert wounded(2) == 0


def test_the_ghoul_switch():
    def kill(switch):
        tool = Resolver(pool="Physical: 3d6; Magical: 2d6", creature="ghoul")
        return pct(wound_odds(tool.pool, tool.under(PoolRulings(ghoul_any=switch)).attack())[2])

    assert (kill(False), kill(True)) == (44.11, 59.54)


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize(("foes", "horde"), [(1, False), (1, True), (3, False)])
def test_the_solver_agrees_with_the_walk(ordered, foes, horde):
    tool = Resolver(
        pool="Red: 3d6; Blue: 2d4",
        creature="your own",
        thresholds="Red: 3 or Blue: 2",
        wounds="Red: 6; Any: 2",
        foes=foes,
        horde=horde,
    ).under(PoolRulings(ordered_wounds=ordered))
    attack = tool.attack()
    walked = exact_odds(lambda dice: best_match(roll_pool(tool.pool, dice), attack).wounds)
    assert wound_odds(tool.pool, attack) == walked


def test_ordered_wounds_stop_at_the_first_that_is_not_met():
    tool = Resolver.for_preset({"pool": "Red: 1d{5}", "wounds": "Red: 6, 2"})
    dealt = [
        wound_odds(tool.pool, tool.under(PoolRulings(ordered_wounds=switch)).attack()).mean
        for switch in (False, True)
    ]
    assert dealt == [1, 0]


def test_the_odds_of_each_kind_of_chain():
    table = figures.sneak_odds().text()
    assert all(figure in table for figure in ("37.8%", "57.4%", "70.5%"))


def test_the_designer_warns_of_a_needless_threshold():
    def shown(thresholds):
        return as_text(Designer(thresholds=thresholds).under(PoolRulings()).odds())

    assert "“Physical: 5, 3” is never the best" in shown("Physical: 5, 3 or Any: 4")
    assert "never the best" not in shown("Physical: 5, 3 or Magical: 4")


def test_the_finder_comes_close_to_the_odds_asked_for():
    _, table, *_ = Finder(one=10, two=60).under(PoolRulings()).roll(RandomDice())
    *_, one, two = table.rows[0]
    assert (pct(one), pct(two)) == pytest.approx((10, 60), abs=3)


def test_a_thrown_teammate_adds_their_own_size():
    play = fight("Ghoul")
    tan, teammate = (named(play.state.fighters, name) for name in ("Tan", "Brobarian"))
    giant = replace(teammate, abilities=replace(teammate.abilities, size=5))
    play.state = replace(play.state, fighters=updated(play.state.fighters, giant))
    play(ThrowTeammate(who=tan.name, teammate=giant.name))
    assert pools(play) == ["Physical: 8d6"]


def test_the_fallen_of_a_group_are_not_standing():
    play = fight(AddFoe(creature="Froggo", count=2))
    play(MeleeAttack(who="Ace"))
    play(RollPool(), "4 1 1")
    play(ApplyWounds())
    assert len(play.state.fighters[-1].standing) == 1


def test_a_felled_foes_pool_goes_with_it():
    play = fight("kobold", "ghoul")
    for action in (
        FoeAttack(who="Kobold"),
        FoeAttack(who="Ghoul"),
        MeleeAttack(who="Ace", target="kobold"),
    ):
        play(action)
    play(RollPool(pool="Ace's pool", target="kobold"), "6 6 6")
    play(ApplyWounds())
    assert [pool.name for pool in play.state.pools] == ["Ghoul's pool"]


@pytest.mark.parametrize(("attackers", "left"), [(9, "Physical: 12d6"), (4, "Physical: 8d6")])
def test_a_hordes_pool_loses_the_dice_of_its_fallen(attackers, left):
    play = fight(AddFoe(creature="froggo", count=9))
    play(FoeAttack(who="Froggo", attackers=attackers, each="Physical: 2d6"))
    play(FightTheHorde(who="Brobarian"))
    play(RollPool(pool="Brobarian's pool", targets="froggo"), "6 6 6 1")
    play(ApplyWounds())
    assert pools(play) == [left]


def test_each_of_a_group_has_its_own_turn():
    play = fight(AddFoe(creature="ghoul", count=2))
    waiting = []
    for _ in range(2):
        play(FoeAttack(who="Ghoul"))
        waiting.append(len(play.state.waiting(play.state.fighters[-1])))
    assert waiting == [1, 0]
