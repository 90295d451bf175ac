"""The loadout builder and the duel, which share one save."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from functools import partial

from rules_engine.games.new_combat.play import arena, paper, turns
from rules_engine.games.new_combat.play.outfitting import builders, hands_menu
from rules_engine.games.new_combat.rules.arena import Arena
from rules_engine.games.new_combat.rules.defences import DEFENCES, STAND_GROUND, Guard, defence_cost
from rules_engine.games.new_combat.rules.duel import UNSEEN, Duel
from rules_engine.games.new_combat.rules.exchange import Outcome
from rules_engine.games.new_combat.rules.gear import PAVISE, Family
from rules_engine.games.new_combat.rules.house import HouseNumbers
from rules_engine.games.new_combat.rules.loadout import Hands, Loadout
from rules_engine.games.new_combat.rules.stance import Stance, stamina_text
from rules_engine.games.new_combat.rulings import CombatRulings
from rules_engine.rosters import labelled
from rules_engine.tools import Board, Button, Offer, Opens, Panel, Piece, Prompt, Tracker
from rules_engine.views import Facts, Fold, Grid, Meter, Note, Row, Step, Steps, Verdict, View
from rules_engine.words import decimal, listed, percent

_LOADOUTS = "Loadouts"
_HELP = Steps([Step("Prepare a defence, and then your foe takes an action.", "turns#actions")])


def _gear(stance: Stance) -> str:
    return ", ".join(each.name for each in (stance.weapon, stance.shield, stance.armour) if each)


def _carried(loadout: Loadout) -> str:
    return ", ".join(each.name for each in loadout.carried) or "Nothing"


def _fighter(duel: Duel, side: int, house: HouseNumbers) -> Piece:
    fighter = duel.fighters[side]
    states = [
        f"Disadvantage {fighter.disadvantage}" if fighter.disadvantage else "",
        "Riposte ready" if fighter.riposte else "",
        "Free swing" if fighter.free_swing else "",
        "Pavise planted" if fighter.planted else "",
        "Battle hardened" if fighter.stance.hardened else "",
    ]
    parts = [
        # A duel in an older save does not say what full health was.
        Meter("Health", fighter.health, max(house.health, fighter.health)),
        Meter("Stamina", Fraction(fighter.stamina, 10), house.stamina, "warning"),
        Note(_gear(fighter.stance)),
        Note(". ".join(filter(None, states)), "warning") if any(states) else None,
    ]
    offers = _answers if duel.declared else _defences if turns.awaits_defence(duel) else _actions
    return Piece(
        str(side),
        fighter.name,
        parts,
        tone="bad" if fighter.computer else "good",
        state="ready" if fighter.health else "down",
        offers=partial(offers, duel, house) if side == _chooser(duel) else None,
        facts=[Facts({"Carries": _carried(fighter.loadout)}, listed=True)],
        paper=partial(paper.during, fighter.name, fighter, [*filter(None, states)], house),
    )


def _chooser(duel: Duel) -> int | None:
    """The side that has a choice to make."""
    if duel.winner is not None:
        return None
    return 1 - duel.active if duel.declared or turns.awaits_defence(duel) else duel.active


def _defences(duel: Duel, house: HouseNumbers) -> list[Offer]:
    me, weapon, buttons = duel.defender, duel.attacker.stance.weapon, []
    threats = [
        each
        for each in duel.attacker.attacks()
        if not duel.attacker.why_no_attack(each, duel.tight, house)
    ]
    for defence in DEFENCES.values():
        barred, detail = me.why_no_defence(defence, house), ""
        if Guard.PARRY in defence.guards and weapon.family is Family.BLUDGEON:
            barred = barred or f"A {weapon.name.lower()} cannot be parried."
        if not barred:
            hits = [
                duel.planned(each, defence, house).odds.get(Outcome.HIT, Fraction(0))
                for each in threats
            ]
            risk = "–".join(dict.fromkeys(percent(chance, 0) for chance in (min(hits), max(hits))))
            # Word joiners keep the range on one line.
            risk = risk.replace("%–", "\u2060–\u2060")
            detail = (
                f"costs {stamina_text(defence_cost(me.stance, defence, house))}, hit\u00a0{risk}"
            )
        buttons.append(Button(defence.name, turns.Prepare(defence=defence), detail, barred))
    secret = "" if duel.attacker.computer else f"{duel.attacker.name}, look away."
    key = Prompt(f"{me.name}, prepare a defence.", on_one_device=secret)
    open_to_me = [button for button in buttons if not button.barred]
    reasons = Note(" ".join(dict.fromkeys(each.barred for each in buttons if each.barred)))
    return [Offer("Defend", parts=[key, Grid(open_to_me, columns=3), reasons])]


def _answers(duel: Duel, house: HouseNumbers) -> list[Offer]:
    me = duel.defender
    if duel.guard != UNSEEN:
        says = Note(f"{duel.attacker.name} attacks: {duel.declared}.")
        return [Offer(f"Show {duel.guard}", turns.ShowDefence(defence=duel.guard), parts=[says])]
    allowed = (each for each in DEFENCES.values() if not me.why_no_defence(each, house))
    buttons = [Button(each.name, turns.ShowDefence(defence=each)) for each in allowed]
    elsewhere = Note(f"{me.name} shows their defence on the device where they prepared it.")
    return [
        Offer("Defend", parts=[elsewhere, Fold("That device is gone", [Grid(buttons, columns=3)])])
    ]


def _actions(duel: Duel, house: HouseNumbers) -> list[Offer]:
    me, attacks = duel.attacker, []
    for attack in me.attacks():
        clash = duel.planned(attack, STAND_GROUND, house)
        cost = stamina_text(me.cost_of(attack, house))
        detail = (
            f"{percent(clash.on_target, 0)} for {clash.hit_damage}, costs {cost}, {attack.speed}"
        )
        detail += f", risks {attack.penalty} disadvantage" if attack.penalty else ""
        attacks.append(
            Button(
                attack.name,
                turns.Strike(attack=attack),
                detail,
                me.why_no_attack(attack, duel.tight, house),
            )
        )

    def change(hands: Hands) -> Button:
        barred = (
            "In hand" if hands == me.hands else ("Lift the pavise first." if me.planted else "")
        )
        return Button(hands.name, turns.ChangeHands(hands=hands), barred=barred)

    has_pavise = me.hands.with_shield and me.loadout.shield == PAVISE.name
    plant = Button(f"{'Lift' if me.planted else 'Plant'} the pavise", turns.Plant())
    return [
        Offer("Attack", parts=[Note(f"{me.name}, act."), Grid(attacks, columns=2)]),
        Offer("Hands", parts=[hands_menu(me.loadout, change), plant if has_pavise else None]),
        Offer("Cast", turns.CastSpell(), {"name": "a spell", "cost": decimal(house.spell_cost)}),
        Offer("Use an item", turns.UseItem(), {"name": "an item"}),
        Offer("Flee", turns.Flee()),
    ]


def _before(state: Arena, house: HouseNumbers) -> Board:
    pieces = [
        Piece(
            str(side),
            name,
            [Note(_gear(each.stance(each.opening)))],
            tone="good",
            paper=partial(paper.before, name, each, house),
        )
        for side, (name, each) in enumerate(labelled(state.loadouts).items())
    ]
    versus = {pieces[1].key: {"opponent": arena.Opponent.PLAYER}}
    return Board(
        "Duel",
        {"Fighters": pieces},
        main=Offer(arena.Begin.verb, arena.Begin(), folded=["surprised"], if_played=versus),
        stage=[Row([Opens("Change the loadouts", _LOADOUTS)])],
        panels=[Panel(_LOADOUTS, [builders(state, house)], stays=True)],
        menu=[_HELP],
        blank=partial(paper.blank, house),
    )


def _terms(duel: Duel) -> list[str]:
    """What sets a duel apart, and a rematch keeps."""
    terms = ["A tight space."] if duel.tight else []
    if duel.start and duel.start.surprised is not None:
        terms.append(f"{duel.fighters[duel.start.surprised].name} starts surprised.")
    return terms


def _kept_numbers(house: HouseNumbers, ruled: HouseNumbers) -> list[str]:
    numbers = {"Health": (house.health, ruled.health), "Stamina": (house.stamina, ruled.stamina)}
    kept = [f"{name} {old}" for name, (old, new) in numbers.items() if old != new]
    return [f"This duel keeps {listed(kept)}."] if kept else []


def _what_next(state: Arena, duel: Duel) -> View:
    wounds = zip(duel.fighters, duel.start.wounds if duel.start else (0, 0), strict=True)
    hurt = [f"{fighter.name} starts {lost} down." for fighter, lost in wounds if lost]
    terms = " ".join([*_terms(duel), *(["Both start unhurt."] if hurt else [])])
    wounded = arena.rematch(state, duel, wounded=True)
    return [
        Button(arena.Leave.verb, arena.Leave()),
        Button("Rematch with the same wounds", wounded, " ".join(hurt)) if hurt else None,
        Button("Rematch", arena.rematch(state, duel), terms, tone="great"),
    ]


def _during(state: Arena, duel: Duel, rulings: CombatRulings) -> Board:
    house = rulings.during(duel)
    terms = " ".join([*_terms(duel), *_kept_numbers(house, rulings.house)])
    board = Board(
        f"Round {duel.round}",
        {"Fighters": [_fighter(duel, side, house) for side in (0, 1)]},
        turn=str(_chooser(duel)),
        moment=(duel.turn, bool(duel.guard), duel.declared),
        stage=[Note(terms) if terms else None],
        menu=[Row([Button("Abandon the duel", arena.Leave(), tone="bad")]), _HELP],
        blank=partial(paper.blank, rulings.house),
    )
    if duel.winner is not None:
        winner, loser = duel.fighters[duel.winner], duel.fighters[1 - duel.winner]
        how = f"{loser.name} {'fled' if duel.fled else 'falls'} in round {duel.round}."
        board.stage = [Verdict(f"{winner.name} wins", "bad" if winner.computer else "great", how)]
        board.main = Offer("Next", parts=_what_next(state, duel))
        board.menu = [_HELP]
    return board


class _ArenaTracker(Tracker[Arena, CombatRulings]):
    save = "arena"
    has_fixed_cast = True
    actions = (
        *(arena.Equip, arena.OpenWith, arena.Begin, arena.Leave, turns.Prepare, turns.Strike),
        *(turns.ChangeHands, turns.Plant, turns.Flee, turns.CastSpell, turns.UseItem),
        turns.ShowDefence,
    )

    def start(self) -> Arena:
        return Arena()

    def without_secrets(self, state: Arena) -> Arena:
        if not (state.duel and state.duel.guard):
            return state
        return replace(state, duel=replace(state.duel, guard=UNSEEN))

    def with_secrets(self, state: Arena, known: Arena) -> Arena:
        """A defence is only for the turn that it was chosen in."""
        now, then = state.duel, known.duel
        if now and then and now.guard and then.guard:
            guarded = replace(now, guard=then.guard)
            if replace(guarded, declared=then.declared) == then:
                return replace(state, duel=guarded)
        return state


class Builder(_ArenaTracker):
    """Equip two fighters, and choose how each opens a fight."""

    id = "loadout"
    title = "Loadout builder"

    def view(self, state: Arena, rulings: CombatRulings) -> View:
        return [builders(state, rulings.house)]


class DuelScreen(_ArenaTracker):
    """Fight a duel, turn by turn, against the computer or a second player."""

    id = "duel"
    title = "Duel"

    def view(self, state: Arena, rulings: CombatRulings) -> View:
        duel = state.duel
        return [_during(state, duel, rulings) if duel else _before(state, rulings.house)]
