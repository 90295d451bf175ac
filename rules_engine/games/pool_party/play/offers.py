"""What each hero, foe and pool can do now, and which action suits which target."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from rules_engine import RulesError
from rules_engine.games.pool_party.play import actions, explain, spells
from rules_engine.games.pool_party.play.chains import NEW_POOL, PoolAction, aimed_at
from rules_engine.games.pool_party.play.resolving import (
    DropPool,
    PoolAlchemy,
    RollPool,
    attack_of,
)
from rules_engine.games.pool_party.rules.fight import Fight, OpenPool
from rules_engine.games.pool_party.rules.fighters import Fighter
from rules_engine.games.pool_party.rulings import PoolRulings
from rules_engine.rosters import key_of, named
from rules_engine.tools import Offer
from rules_engine.views import Note

# Each with the inputs that a tap fills.
HERO_ACTIONS: dict[type[PoolAction], tuple[str, ...]] = {
    actions.SneakAttack: (),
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
    best = {foe.key: _best(allowed, foe) for foe in fight.standing(heroes=False)}
    suited = {key: choice.kind for key, choice in best.items()}
    for pool in fight.open_to_heroes:
        joins = (
            spells.Channel
            if spells.Channel in allowed and pool.has_magic
            else actions.DefeatTheHordes
        )
        suited[key_of(pool)] = joins
    target = _likely_target(best, fight)
    likely = [actions.SneakAttack, spells.Channel, suited.get(target)]
    return [
        Offer(
            kind.verb,
            kind(who=hero),
            allowed[kind].texts | {"target": target},
            at=HERO_ACTIONS[kind],
            picks=["teammate"] if kind is actions.ThrowTeammate else [],
            suits=[key for key in suited if suited[key] is kind],
            folded=["spell"],
        )
        for kind in dict.fromkeys([*likely, *allowed])
        if kind and kind in allowed
    ]


class _Best(NamedTuple):
    wounds: Fraction
    dice: int
    kind: type[PoolAction]


def _preset(kind: type[PoolAction], fight: Fight) -> dict[str, str]:
    preset = {"pool": NEW_POOL} if kind is actions.FightTheHorde else {}
    if kind is spells.MagicalLens and sum(pool.has_magic for pool in fight.open_to_heroes) < 2:
        preset["effect"] = "split"
    return preset | ({"pool": key_of(fight.thrown.pool)} if fight.thrown else {})


def _best(allowed: Mapping[type[PoolAction], PoolAction], foe: Fighter) -> _Best:
    """The attack that does most to a foe on average, or else has the most dice."""
    best = _Best(Fraction(0), 0, actions.MeleeAttack)
    for kind in (*_ATTACKS, *(_SWEEPS if len(foe.standing) > 1 else ())):
        action = allowed.get(kind)
        if action is None or (kind is actions.DefeatTheHordes and not action.state.thrown):
            continue
        with suppress(RulesError):
            pool = action.filled({"target": foe.key}).changed_pool()
            odds = explain.remembered_odds(pool.pool, attack_of(pool, [foe], action.rulings))
            found = _Best(odds.map(lambda wounds: max(wounds, 0)).mean, len(pool.dice), kind)
            best = max(best, found, key=lambda each: each[:2])
    return best


def _likely_target(best: Mapping[str, _Best], fight: Fight) -> str:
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


def alchemy(hero: Fighter) -> Offer:
    """What a hero can do to the dice on the table."""
    return Offer("Pool Alchemy", PoolAlchemy(hero=hero))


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
    if not (targets := [each.key for each in fight.standing(heroes=pool.hostile)]):
        return [drop]
    preset = dict.fromkeys(("target", "targets"), aimed_at(pool, fight).key)
    at = ["targets" if pool.several else "target"]
    return [Offer(f"Roll {pool.name}", RollPool(pool=pool), preset, at=at, suits=targets), drop]
