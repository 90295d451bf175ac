"""The tracker that runs a whole fight on one screen."""

from __future__ import annotations

from dataclasses import replace
from functools import partial, reduce
from typing import Any

from rules_engine import RulesError
from rules_engine.games.pool_party.play import actions, explain, offers, paper, slots
from rules_engine.games.pool_party.play.adjusting import PoolAlchemy, Reassign
from rules_engine.games.pool_party.play.chains import aimed_at
from rules_engine.games.pool_party.play.forms import OWN
from rules_engine.games.pool_party.play.joining import (
    HEROES,
    AddFoe,
    AddHero,
    Leave,
    Recover,
    Rename,
    RestoreWound,
    ability_facts,
)
from rules_engine.games.pool_party.play.offers import HERO_ACTIONS
from rules_engine.games.pool_party.play.resolving import (
    ApplyWounds,
    DropPool,
    EndRound,
    RollPool,
    applied,
    explained,
    reachable,
    resolution_of,
)
from rules_engine.games.pool_party.play.scenes import SCENES, NextFight, StartScene
from rules_engine.games.pool_party.rules.colours import ink_of
from rules_engine.games.pool_party.rules.creatures import BESTIARY
from rules_engine.games.pool_party.rules.fight import Fight, OpenPool
from rules_engine.games.pool_party.rules.fighters import Fighter
from rules_engine.games.pool_party.rulings import PoolRulings
from rules_engine.rosters import Way, key_of, labelled, names
from rules_engine.tools import (
    Ask,
    Board,
    Button,
    LastResult,
    Offer,
    Opens,
    Panel,
    Piece,
    Tracker,
    removal,
)
from rules_engine.views import (
    Face,
    Faces,
    Facts,
    Fold,
    Grid,
    Meter,
    Note,
    Row,
    Slots,
    Step,
    Steps,
    Verdict,
    View,
)
from rules_engine.words import counted, listed

_CAST, _SCENES, _MOVE = "Heroes and foes", "Scenes", "Move a die"
# The size of the horde in the draft's scene.
_HORDE = 14
_HELP = Steps(
    [
        Step("Tap a hero, then an action if the first is not the one.", "actions#melee-attack"),
        Step("Tap a foe to open a pool, or tap a pool to build on it.", "chains#joining"),
        Step("Roll. Until the next action, Pool Alchemy can change it.", "actions#pool-alchemy"),
    ]
)
_WELCOME = (Verdict("Pool Party", detail="Choose a scene. It is saved in this browser."), _HELP)
_NAMED_FIGHTERS = {"acted", "targets", "adjusted", "foe", "by", "hero", "target"}


class FightTable(Tracker[Fight, PoolRulings]):
    """Run a fight: heroes, foes, open pools and wounds."""

    id = "table"
    title = "The table"
    save = "fight"
    version = 2
    actions = (
        *(AddHero, AddFoe, Recover, RestoreWound, Rename, Leave, actions.FoeAttack),
        *HERO_ACTIONS,
        *(RollPool, Reassign, PoolAlchemy, ApplyWounds, DropPool, EndRound, StartScene, NextFight),
    )

    def start(self) -> Fight:
        return Fight()

    def migrate(self, data: Any, version: int) -> Any:
        """Version 1 referred to fighters by name."""
        roll = data.get("on_table") or {}
        pools = [*data.get("pools", []), *([roll["pool"]] if roll else [])]
        holders = [data, roll, data.get("opening"), data.get("thrown"), *pools]
        for holder in filter(None, [*holders, *(die for pool in pools for die in pool["dice"])]):
            for field in holder.keys() & _NAMED_FIGHTERS:
                names = holder[field]
                holder[field] = key_of(names) if isinstance(names, str) else [*map(key_of, names)]
        return data

    def merges(self, mine: Fight, theirs: Fight) -> dict[str, Fight]:
        known = {each.id for each in mine.fighters if each.id}
        newcomers = [e for e in applied(theirs, PoolRulings()).fighters if e.id not in known]
        settled, where = applied(mine, PoolRulings()), ""
        if settled.heroes_won is not None and any(e.standing and not e.is_hero for e in newcomers):
            where, mine = ", in a new fight", settled.ready_for_foes()
        label = Way(*(f"Add {names(newcomers)} to {to}{where}" for to in ("my game", "the table")))
        return {label: reduce(Fight.joined_by, newcomers, mine)} if newcomers else {}

    def joined(self, mine: Fight, theirs: Fight) -> Fight | None:
        return next(iter(self.merges(mine, theirs).values()), None)

    def view(self, state: Fight, rulings: PoolRulings) -> View:
        try:
            fight = applied(state, rulings)
        except RulesError as problem:
            return [Board("The table", {}, stage=[Note(f"{problem} Undo the last move.", "bad")])]
        pieces = [_fighter(n, each, state, rulings) for n, each in labelled(fight.fighters).items()]
        heroes = {each.key for each in fight.fighters if each.is_hero}
        board = Board(
            f"Round {fight.round}" if fight.fighters else self.title,
            {
                "Heroes": [piece for piece in pieces if piece.key in heroes],
                "Foes": [piece for piece in pieces if piece.key not in heroes],
                "Open pools": [_pool(pool, fight) for pool in fight.pools],
            },
            turn=_next(fight),
            moment=state,
            main=_main(fight),
            stage=_stage(state, fight, rulings),
            panels=[
                Panel(_CAST, _cast(fight), stays=True, joins=True),
                Panel(_SCENES, [Note("A scene replaces what is on the table."), _scenes()]),
                Panel(_MOVE, [explain.landed(resolution_of(state, rulings)), Ask(Reassign())])
                if state.on_table
                else None,
            ],
            menu=[Button("End the round", EndRound()) if fight.fighters else None, _HELP],
            blank=paper.blank,
        )
        return [board]


def _next(fight: Fight) -> str:
    """Whoever is in mid-air or can follow up, and else the first who is yet to act."""
    if fight.thrown:
        return fight.thrown.hero
    waiting = [each for each in fight.fighters if fight.waiting(each)]
    by = fight.opening.by if fight.opening else ()
    sneaks = [e for e in waiting if by and e.abilities and e.abilities.stealth and by != (e.key,)]
    return next((each.key for each in (*sneaks, *sorted(waiting, key=lambda e: not e.is_hero))), "")


def _main(fight: Fight) -> Offer | None:
    if fight.heroes_won is not None:
        return Offer(NextFight.verb, NextFight())
    if not fight.fighters:
        return Offer("Scenes", parts=[_scenes(), Opens("Set up your own", _CAST)])
    if len({each.is_hero for each in fight.fighters}) < 2:
        missing = "foes" if fight.fighters[0].is_hero else "heroes"
        return Offer("Set-up", parts=[Opens(f"Add {missing}", _CAST, tone="great")])
    if fight.pools and not fight.thrown:
        return offers.of_pool(fight.pools[-1], fight)[0]
    return None if _next(fight) else Offer("Next round", EndRound())


def _stage(state: Fight, fight: Fight, rulings: PoolRulings) -> View:
    won, rounds = fight.heroes_won, f"in round {fight.round}"
    ending = (
        Verdict("The heroes win", "great", rounds)
        if won
        else Verdict("The foes win", "bad", rounds)
    )
    return [
        None if won is None else ending,
        LastResult([*explained(state, rulings), Row([Opens(_MOVE, _MOVE)])])
        if state.on_table
        else None,
        Note(f"{fight.name_of(fight.thrown.hero)} is in mid-air, and acts next.")
        if fight.thrown
        else None,
        *(() if fight.fighters else _WELCOME),
    ]


def _scenes() -> Grid:
    buttons = []
    for scene in SCENES:
        foes = listed(name if n == 1 else counted(n, name) for name, n in scene.foes.items())
        cast = f"{listed(scene.heroes)} against {foes}{' (ours)' if scene.ours else ''}"
        buttons.append(Button(scene.name, StartScene(scene=scene), cast))
    return Grid(buttons, columns=2)


def _cast(fight: Fight) -> View:
    foes = [
        Button(f"{each.name} × {_HORDE}", AddFoe(creature=each, count=_HORDE))
        if each.horde
        else Button(each.name, AddFoe(creature=each))
        for each in BESTIARY
        if each.name not in HEROES
    ]
    return [
        Grid([Button(name, AddHero(hero=name), tone="good") for name in HEROES], columns=3),
        Note("Abilities and defences that the draft does not give a hero are ours.", "house"),
        Grid([replace(button, tone="bad") for button in foes], columns=3),
        Facts(
            {"In the fight": ", ".join(each.name for each in fight.fighters) or "Nobody yet"}, True
        ),
        Fold("A hero of your own", [Ask(AddHero(hero=OWN))]),
        Fold("A group, or a foe of your own", [Ask(AddFoe())]),
    ]


def _fighter(name: str, fighter: Fighter, state: Fight, rulings: PoolRulings) -> Piece:
    fight, creature, standing = applied(state, rulings), fighter.creature, fighter.standing
    member = standing[0] if standing else 0
    target = rulings.target(creature, fighter.left(member))
    track = enumerate(rulings.target(creature).wounds)
    wounds = [slots.drawn(slot, lost=number in fighter.lost[member]) for number, slot in track]
    labelled_rows = not fighter.is_hero and bool(target.thresholds)
    parts = [
        slots.empty(target.thresholds, "Threshold") if labelled_rows and standing else None,
        Slots([wounds], "Wounds" if labelled_rows else ""),
        Note("In mid-air", "warning")
        if fight.thrown and fight.thrown.hero == fighter.key
        else None,
        Meter("Standing", len(standing), len(fighter.lost), "bad")
        if len(fighter.lost) > 1
        else None,
    ]

    def offered() -> list[Offer]:
        if not fighter.is_hero:
            return offers.of_foe(fighter, fight, rulings)
        return [*offers.of_hero(fighter, fight, rulings), *offers.alchemy(fighter, state, rulings)]

    was_up = fighter.key in [each.key for each in state.standing(heroes=True)]
    is_free = not fight.thrown or fight.thrown.hero == fighter.key
    return Piece(
        fighter.key,
        name,
        parts,
        kind="" if fighter.is_hero else "horde" if creature.horde else "foe",
        tone="good" if fighter.is_hero else "bad",
        state="down" if not standing else "ready" if fight.waiting(fighter) else "acted",
        offers=offered if (standing or was_up) and is_free else None,
        facts=[
            slots.empty(target.thresholds, "Threshold")
            if fighter.is_hero and target.thresholds
            else None,
            ability_facts(fighter.abilities) if fighter.abilities else explain.target_facts(target),
        ],
        upkeep=_upkeep(fighter),
        paper=partial(paper.sheet, name, fighter, rulings),
    )


def _upkeep(fighter: Fighter) -> View:
    is_hurt = any(fighter.lost)
    return [
        Row([Button("Recover every wound", Recover(who=fighter))]) if is_hurt else None,
        Fold("Restore one wound", [Ask(RestoreWound(who=fighter))]) if is_hurt else None,
        *removal(fighter.name, Rename(who=fighter), Leave(who=fighter)),
    ]


def _pool(pool: OpenPool, fight: Fight) -> Piece:
    shares: dict[str, list[Face]] = {}
    for die in pool.dice:
        shares.setdefault(die.by, []).append(Face(None, die.die, ink=ink_of(die.colour)))
    aim = f"at {aimed_at(pool, fight).name}" if reachable(pool, fight) else "with no target"
    return Piece(
        key_of(pool),
        pool.name,
        [Row([slots.unrolled(pool.pool), Note(aim)])],
        tone="warning",
        is_shy=True,
        offers=None if fight.thrown else partial(offers.of_pool, pool, fight),
        facts=[Row([Faces(faces, fight.name_of(by)) for by, faces in shares.items()])],
    )
