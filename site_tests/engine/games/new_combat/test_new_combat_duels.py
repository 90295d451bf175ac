from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from rules_engine import RandomDice, RulesError
from rules_engine.games.new_combat.pages.simulation import Tally, simulate, weak_spots
from rules_engine.games.new_combat.play import opponent, turns
from rules_engine.games.new_combat.play.arena import Begin, OpenWith
from rules_engine.games.new_combat.rules.arena import Arena
from rules_engine.games.new_combat.rules.attacks import ATTACKS, attacks_of, why_no_attack
from rules_engine.games.new_combat.rules.defences import DEFENCES, why_no_defence
from rules_engine.games.new_combat.rules.duel import Duel, fight, flee_chance, ready
from rules_engine.games.new_combat.rules.exchange import Outcome, exchange
from rules_engine.games.new_combat.rules.gear import ARMOURS, SHIELDS, WEAPONS
from rules_engine.games.new_combat.rules.loadout import Loadout
from rules_engine.games.new_combat.rules.stance import Perk, Stance
from rules_engine.games.new_combat.rulings import USUAL, CombatRulings
from site_tests.engine.support import Play, fits, pct

HOUSE = CombatRulings().house


def stance(weapon="Arming Sword", armour="Gambeson", shield=None, *perks, **more):
    return Stance(WEAPONS[weapon], ARMOURS[armour], SHIELDS.get(shield), frozenset(perks), **more)


def clash(attacker=USUAL, attack="Elbow swing", defender=USUAL, defence="Block", **switches):
    return exchange(
        attacker, ATTACKS[attack], defender, DEFENCES[defence], CombatRulings(**switches).house
    )


def duel(first=None, second=None, **begin):
    """Two players, with the first to act."""
    loadouts = Loadout("A", **first or {}), Loadout("B", **second or {})
    return Play(
        Arena(loadouts),
        CombatRulings(),
        Begin(opponent="a second player", surprised="B is", **begin),
    )


def turn(play, defence, action, faces=""):
    play(turns.Prepare(defence=defence))
    return play(turns.Strike(attack=action) if isinstance(action, str) else action, faces)


def test_the_test_vector():
    found = clash(defence="Evade and parry")
    odds = found.odds
    assert pct(found.guards[0][1], 3) == 22.503
    assert pct(odds[Outcome.MISSED] + odds[Outcome.EVADED], 3) == 34.128
    assert (pct(odds[Outcome.PARRIED], 3), pct(odds[Outcome.HIT], 3)) == (16.468, 49.404)
    assert (found.hit_damage, found.attack_cost, found.defence_cost) == (6, 10, 21)


@pytest.mark.parametrize(
    ("weapon", "attack", "armour", "switches", "dealt"),
    [
        ("Greatsword", "Shoulder swing", "Rags", {}, 17),  # 8 × 1.4 × 1.5
        ("Arming Sword", "Shoulder swing", "Chainmail", {}, 5),  # a strike: 4 × 0.75 × 1.5
        ("Longsword", "Arm thrust", "Chainmail", {}, 5),  # 8 × 0.75 × 0.75
        ("Longsword", "Arm thrust", "Chainmail", {"prose_multipliers": True}, 6),
        ("Halberd", "Advancing thrust", "Half Plate", {}, 5),  # 11.2 × 0.35 × 1.25
        ("Spear", "Arm thrust", "Rags", {}, 6),
        ("Spear", "Arm thrust", "Rags", {"bonus_by_grip": True}, 8),
        ("Fist", "Jab", "Full Plate", {}, 1),
    ],
)
def test_damage_by_hand(weapon, attack, armour, switches, dealt):
    assert clash(stance(weapon), attack, stance(armour=armour), **switches).hit_damage == dealt


def test_blocks_and_counters_by_hand():
    mace = stance("Mace")
    assert clash(mace, "Shoulder swing", stance(shield="Round Shield")).blocked_damage == 5
    assert clash(mace, "Shoulder swing").blocked_damage == 2
    kite = stance(shield="Kite Shield")
    assert clash(defender=kite).guards[0][1] == Fraction(40, 100)
    assert clash(defender=kite, shield_bonus=True).guards[0][1] == Fraction(70, 100)
    counter = clash(defender=stance("Spear"), defence="Counter")
    assert (counter.guards[0][1], counter.defence_cost, counter.counter_damage) == (0.25, 20, 3)


def test_masteries_and_battle_hardened_by_hand():
    master = stance("Arming Sword", "Gambeson", None, Perk.SWORD, Perk.SWING, Perk.ONE_HAND)
    guard = stance("Arming Sword", "Gambeson", None, Perk.PARRY)
    found = clash(master, "Elbow swing", guard, "Parry")
    assert (pct(found.on_target), found.hit_damage, found.attack_cost) == (90, 7, 8)
    assert pct(found.guards[0][1]) == 28.75
    found = clash(stance(hardened=True), defender=stance(hardened=True), defence="Parry")
    assert (pct(found.on_target), found.hit_damage, pct(found.guards[0][1])) == (90, 7, 27.5)
    found = clash(defender=stance(disadvantage=2), defence="Parry")
    assert (pct(found.on_target), pct(found.guards[0][1])) == (95, 6.25)


@pytest.mark.parametrize(
    ("holder", "tight", "expected"),
    [
        (stance("Greatsword"), True, "Wrist Elbow Arm Advancing"),
        (stance("Dane Axe"), True, "Wrist Elbow Shoulder"),
        (stance("Halberd"), True, "Middle Arm Advancing"),
        (stance("Spear", shield="Buckler"), False, "Arm Advancing"),
        (stance("Fist"), False, "Jab Cross"),
    ],
)
def test_the_attacks_on_offer(holder, tight, expected):
    legal = [a for a in attacks_of(holder.weapon) if not why_no_attack(holder, a, tight)]
    assert [attack.name.split()[0] for attack in legal] == expected.split()


@pytest.mark.parametrize(
    ("holder", "defence", "reason"),
    [
        (stance("Fist"), "Block", "Fists"),
        (stance("Mace"), "Parry", "cannot parry"),
        (stance("Spear", shield="Buckler"), "Parry", "one hand"),
        (stance(disadvantage=1), "Evade and counter", "disadvantage"),
        (stance(shield="Planted Pavise"), "Evade and block", "planted"),
    ],
)
def test_an_unavailable_defence_says_why(holder, defence, reason):
    assert reason in why_no_defence(holder, DEFENCES[defence])


@pytest.mark.parametrize("defence", ["Evade and parry", "Evade, block and counter"])
def test_seeded_exchanges_fit_their_odds(defence):
    found, dice = clash(defender=stance(shield="Buckler"), defence=defence), RandomDice(5)
    assert fits(Counter(found.roll(dice) for _ in range(6000)), found.odds)


def test_hand_configurations_in_the_order_of_surprise():
    def names(**slots):
        return [hands.name for hands in Loadout("A", **slots).configurations()]

    assert names(first="Club", second="Mace", large="Spear", shield="Buckler") == [
        *("Club and shield", "Club", "Mace and shield", "Mace", "Spear and shield", "Spear")
    ]
    assert names(first="", large="Halberd", shield="Buckler") == ["Halberd"]
    assert names(first="", shield="Buckler") == ["Fist and shield", "Fists"]


def test_the_last_opening_is_the_default_unless_surprised():
    loadouts = tuple(Loadout(name, second="Mace") for name in "AB")
    choices = (OpenWith(side=side, hands="mace") for side in (0, 1))
    play = Play(Arena(loadouts), CombatRulings(), *choices, Begin(surprised="B is"))
    assert [each.hands.name for each in play.state.duel.fighters] == ["Mace", "Arming Sword"]


def test_a_parry_brings_disadvantage_a_riposte_and_a_free_swing():
    play = duel({"perks": (Perk.KEEP_SWINGING, Perk.INVIGORATED)})
    assert play.state.duel.attacker.stamina == 220
    assert turn(play, "stand ground", "elbow swing", "85") == "Hit for 6"
    assert turn(play, "parry", "shoulder swing", "1 30") == "Parried"
    a, b = play.state.duel.fighters
    assert (a.stamina, a.riposte, b.stamina, b.disadvantage, b.health) == (200, True, 180, 2, 24)
    assert turn(play, "evade", "riposte", "95") == "Hit for 6"
    a, b = play.state.duel.fighters
    assert (a.stamina, a.riposte, b.stamina, b.disadvantage) == (200, False, 200, 0)


def test_adrenaline_comes_once_below_a_quarter():
    assert [duel(hurt=hurt).state.duel.attacker.stamina for hurt in (22, 23)] == [200, 240]
    assert duel(hurt=23).state.duel.attacker.hurt(1, HOUSE).stamina == 240


def test_you_cannot_choose_what_you_cannot_pay_for():
    tired = replace(duel().state.duel.attacker, stamina=19)
    assert tired.why_no_attack(ATTACKS["Shoulder swing"], False, HOUSE) == "Needs 2 stamina."
    assert tired.why_no_defence(DEFENCES["Evade and parry"], HOUSE) == "Needs 2.1 stamina."


def test_spells_items_and_enchanted_armour():
    play = duel({"perks": (Perk.ADEPT,)}, {"armour": "Erdrick's Armor"})
    turn(play, "block", turns.CastSpell(name="Blaze", effect="fire damage", amount=9))
    turn(play, "block", turns.CastSpell(name="Zap", amount=9))
    assert [(f.health, f.stamina) for f in play.state.duel.fighters] == [(21, 200), (24, 160)]
    with pytest.raises(RulesError, match="Only magic"):
        turn(play, "block", turns.UseItem(name="Bandage", effect="healing"))


def test_a_planted_pavise_bars_fleeing():
    play = duel({"shield": "Pavise"}, {"armour": "Full Plate"})
    assert flee_chance(play.state.duel, HOUSE) == Fraction(75, 100)
    turn(play, "block", turns.Plant())
    assert play.state.duel.defender.stance.shield is SHIELDS["Planted Pavise"]
    assert turn(play, "block", turns.Flee(), "26") == "Caught"
    assert play.state.duel.defender.disadvantage == 1
    with pytest.raises(RulesError, match="Lift the pavise"):
        turn(play, "stand ground", turns.Flee(), "1")


def test_a_win_lengthens_the_run():
    play = duel({"wins": 4}, {"wins": 7}, foe_hurt=29)
    turn(play, "stand ground", "wrist swing", "1")
    assert [each.wins for each in play.state.loadouts] == [5, 0]
    assert play.state.loadouts[0].stance(play.state.loadouts[0].opening).hardened


@pytest.mark.parametrize("weapon", WEAPONS)
def test_every_duel_ends(weapon):
    for armour in ARMOURS:
        for shield in [None] if WEAPONS[weapon].two_handed else [None, "Buckler", "Planted Pavise"]:
            both = stance(weapon, armour, shield)
            assert simulate((both, both), 1, 3, HOUSE).unfinished == 0


@pytest.mark.parametrize(
    ("weapon", "rounds"),
    [("Halberd", 3.4), ("Spear", 5.0), ("Longsword", 5.2), ("Arming Sword", 5.7), ("Mace", 6.7)],
)
def test_mirror_duels_last_about_as_long_as_with_fixed_plans(weapon, rounds):
    tally = simulate((stance(weapon), stance(weapon)), 200, 1, HOUSE)
    assert tally.rounds / 200 == pytest.approx(rounds, rel=0.25)


@pytest.mark.parametrize("plan", [("Wrist swing", "Evade"), ("Elbow swing", "Stand ground")])
def test_the_computer_beats_a_plain_plan(plan):
    fighter, dice, wins = ready(Loadout("A"), Loadout("A").opening, HOUSE), RandomDice(2), 0
    for number in range(100):
        bout = Duel((fighter, fighter), number % 2)
        while bout.winner is None:
            attack = ATTACKS[plan[0]] if bout.active else opponent.choose_attack(bout, HOUSE)
            defence = opponent.choose_defence(bout, HOUSE) if bout.active else DEFENCES[plan[1]]
            bout, _ = fight(bout, attack, defence, dice, HOUSE)
        wins += bout.winner == 0
    assert wins > 70


def test_the_workbench_finds_that_plate_decides_and_drags():
    plate = stance(armour="Full Plate")
    assert "lopsided" in " ".join(
        weak_spots(simulate((plate, USUAL), 60, 1, HOUSE), (plate, USUAL))
    )
    assert "drag" in " ".join(weak_spots(simulate((plate, plate), 20, 1, HOUSE), (plate, plate)))


def test_wilsons_interval():
    assert Tally(100, 50).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_the_margin_of_a_duels_length():
    # Duels of 2, 4 and 6 rounds have a sample deviation of 2.
    tally = Tally(4, unfinished=1, rounds=12, squared_rounds=56)
    assert tally.rounds_margin == pytest.approx(1.96 * 2 / 3**0.5)


def test_the_last_of_a_fighters_stamina_can_be_spent():
    tired = replace(duel().state.duel.attacker, stamina=10)
    assert (bool(tired.cannot_pay(10)), bool(tired.cannot_pay(11))) == (False, True)
    assert tired.after_other_action(10).stamina == 0


@pytest.mark.parametrize("active", [0, 1])
def test_whoever_flees_loses(active):
    assert replace(duel().state.duel, active=active, fled=True).winner == (1, 0)[active]


def test_only_a_pavise_is_planted_and_hands_follow_the_gear():
    fighter = duel({"shield": "Buckler"}).state.duel.attacker
    assert fighter.hands.with_shield
    with pytest.raises(RulesError, match="pavise"):
        replace(fighter, planted=True).check()
    assert not replace(fighter.loadout, shield="", last_hands=fighter.hands).opening.with_shield
