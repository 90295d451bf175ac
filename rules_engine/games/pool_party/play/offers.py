"""Lists what each hero, foe and pool can do now, and which action suits which target."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from rules_engine import RulesError
from rules_engine.games.pool_party.play import actions, explain, spells
from rules_engine.games.pool_party.play.adjusting import PoolAlchemy, best_turn
from rules_engine.games.pool_party.play.chains import NEW_POOL, PoolAction, aimed_at
from rules_engine.games.pool_party.play.resolving import DropPool, RollPool, attack_of, reachable
from rules_engine.games.pool_party.rules.fight import Fight, OpenPool
from rules_engine.games.pool_party.rules.fighters import Fighter
from rules_engine.games.pool_party.rulings import PoolRulings
from rules_engine.rosters import key_of, named
from rules_engine.tools import Offer
from rules_engine.views import Note

# Each with the inputs that a tap fills.
HERO_ACTIONS: dict[type[PoolAction], tuple[str, ...]] = {
    actions.SneakAttack: ("target",),
    spells.Channel: ("pool",),
    actions.MeleeAttack: ("target",),
    actions.MagicalMeleeAttack: ("target",),
    spells.DirectSpell: ("target",),
    actions.DefeatTheHordes: ("pool", "target"),
    actions.FightTheHorde: ("target", "pool"),
    actions.ThrowTeammate: ("target",),
    spells.ComboSpell: ("pool",),
    spells.MagicalLens: (),
    actions.Improvise: ("target", "pool"),
}
_ATTACKS = (actions.MeleeAttack, actions.MagicalMeleeAttack, spells.DirectSpell)
_SWEEPS = (actions.DefeatTheHordes, actions.FightTheHorde)
_FIND_THEIR_TARGET = (actions.SneakAttack, *_SWEEPS)
OUR_ATTACK = "Physical: 3d6"


def of_hero(hero: Fighter, fight: Fight, rulings: PoolRulings) -> list[Offer]:
    """The actions that a hero is allowed now, the likeliest first."""
    forms = {
        kind: kind(who=hero).filled(_preset(kind, fight)).on(fight, rulings)
        for kind in HERO_ACTIONS
    }
    allowed = {kind: action for kind, action in forms.items() if action.is_allowed()}
    if sum(len(foe.standing) for foe in fight.standing(heroes=False)) < 2:
        allowed.pop(actions.FightTheHorde, None)
    tried = {foe.key: _tried(allowed, foe) for foe in fight.standing(heroes=False)}
    best = {key: max(each, key=lambda one: one[:2]) for key, each in tried.items()}
    suited = {key: choice.kind for key, choice in best.items()}
    for pool in fight.open_to_heroes:
        joins = (
            spells.Channel
            if spells.Channel in allowed and pool.has_magic
            else actions.DefeatTheHordes
        )
        suited[key_of(pool)] = joins
    target = _likely_target(best, fight)
    sneak = allowed.get(actions.SneakAttack)
    can_wound = sneak and _average_wounds(sneak.changed_pool(), fight, rulings)
    likely = [
        actions.SneakAttack if can_wound else None,
        spells.Channel,
        _likely_attack(tried, target),
    ]
    return [
        Offer(
            kind.verb,
            kind(who=hero),
            allowed[kind].texts | ({} if kind in _FIND_THEIR_TARGET else {"target": target}),
            at=HERO_ACTIONS[kind],
            picks=["teammate"] if kind is actions.ThrowTeammate else [],
            suits=[key for key in suited if suited[key] is kind],
            folded=["spell"],
        )
        for kind in dict.fromkeys([*likely, *allowed])
        if kind and kind in allowed
    ]


class _Tried(NamedTuple):
    wounds: Fraction
    dice: int
    kind: type[PoolAction]


def _preset(kind: type[PoolAction], fight: Fight) -> dict[str, str]:
    preset = {"pool": NEW_POOL} if kind is actions.FightTheHorde else {}
    if kind is spells.MagicalLens and sum(pool.has_magic for pool in fight.open_to_heroes) < 2:
        preset["effect"] = "split"
    return preset | ({"pool": key_of(fight.thrown.pool)} if fight.thrown else {})


def _average_wounds(pool: OpenPool, fight: Fight, rulings: PoolRulings) -> Fraction:
    odds = explain.remembered_odds(pool.pool, attack_of(pool, [aimed_at(pool, fight)], rulings))
    return odds.map(lambda wounds: max(wounds, 0)).mean


def _tried(allowed: Mapping[type[PoolAction], PoolAction], foe: Fighter) -> list[_Tried]:
    """What each of a hero's attacks would do to a foe."""
    tried = []
    for kind in (*_ATTACKS, *(_SWEEPS if len(foe.standing) > 1 else ())):
        action = allowed.get(kind)
        if action is None or (kind is actions.DefeatTheHordes and not action.state.thrown):
            continue
        with suppress(RulesError):
            pool = action.filled({"target": foe.key}).changed_pool()
            wounds = _average_wounds(pool, action.state, action.rulings)
            tried.append(_Tried(wounds, len(pool.dice), kind))
    return tried or [_Tried(Fraction(0), 0, actions.MeleeAttack)]


def _likely_attack(tried: Mapping[str, list[_Tried]], target: str) -> type[PoolAction] | None:
    """The attack to light. A tap on any foe takes it, so it should be able to hurt most of them."""

    def foes_hurt(kind: type[PoolAction]) -> int:
        # Against a lone foe, a sweep is a Melee Attack.
        kinds = {kind, actions.MeleeAttack} if kind in _SWEEPS else {kind}
        return sum(any(e.wounds and e.kind in kinds for e in each) for each in tried.values())

    best = max(
        tried.get(target, ()),
        key=lambda each: (each.wounds > 0, foes_hurt(each.kind), each.wounds, each.dice),
        default=None,
    )
    return best.kind if best else None


def _likely_target(best: Mapping[str, _Tried], fight: Fight) -> str:
    """The foe that the party is already fighting, if this hero can hurt it."""
    aimed = [pool.target for pool in fight.open_to_heroes]
    if fight.thrown:
        return named(fight.pools, fight.thrown.pool).target
    return max(
        best,
        key=lambda key: (
            best[key].wounds > 0,
            key in aimed,
            any(named(fight.fighters, key).lost),
            best[key].wounds,
        ),
        default="",
    )


def alchemy(hero: Fighter, state: Fight, rulings: PoolRulings) -> list[Offer]:
    """What a hero can do to the dice on the table, starting on what would help most."""
    may_adjust = state.on_table and hero.key not in state.on_table.adjusted
    if not (turn := may_adjust and best_turn(state, rulings)):
        return []
    return [Offer("Pool Alchemy", PoolAlchemy(hero=hero), {"die": turn[0], "change": turn[1]})]


def of_foe(foe: Fighter, fight: Fight, rulings: PoolRulings) -> list[Offer]:
    """A foe's attack, with the dice that it last used."""
    attack, dice = actions.FoeAttack(who=foe), foe.attack or foe.creature.attack
    preset = {"attackers": len(fight.waiting(foe) or foe.standing), "each": dice or OUR_ATTACK}
    ours = Note("The draft gives this foe no attack, so these dice are ours.", "house")
    heroes = [hero.key for hero in fight.standing(heroes=True)]
    offer = Offer(
        "Attack",
        attack,
        preset,
        at=["target"],
        suits=heroes,
        folded=["each"] if dice else [],
        parts=[None if dice else ours],
    )
    return [offer] if attack.on(fight, rulings).is_allowed() else []


def of_pool(pool: OpenPool, fight: Fight) -> list[Offer]:
    """Rolling a pool, or dropping it."""
    drop = Offer("Drop the pool", DropPool(pool=pool))
    if not (targets := [each.key for each in reachable(pool, fight)]):
        return [drop]
    preset = dict.fromkeys(("target", "targets"), aimed_at(pool, fight).key)
    at = ["targets" if pool.several else "target"]
    return [Offer(f"Roll {pool.name}", RollPool(pool=pool), preset, at=at, suits=targets), drop]
