"""The Play screen and the GM screen, which share one saved party."""

from dataclasses import replace
from functools import partial
from typing import Any

from rules_engine.games.homebrew_d20.play import actions, explain, paper, rolls
from rules_engine.games.homebrew_d20.play.explain import BENEFITS
from rules_engine.games.homebrew_d20.rules import luck
from rules_engine.games.homebrew_d20.rules.acting import Deed
from rules_engine.games.homebrew_d20.rules.characters import MAJOR, MOST_LUCK, Character
from rules_engine.games.homebrew_d20.rules.damage import why_safe
from rules_engine.games.homebrew_d20.rules.party import Foe, Party
from rules_engine.games.homebrew_d20.rulings import D20Rulings
from rules_engine.rosters import key_of, labelled
from rules_engine.tools import (
    Ask,
    Board,
    Button,
    Hide,
    HidingTracker,
    Offer,
    Opens,
    Panel,
    Piece,
    Rename,
    Retire,
    hidden_piece,
    removal,
)
from rules_engine.views import (
    Body,
    Facts,
    Fold,
    Grid,
    Meter,
    Note,
    Region,
    Row,
    Slot,
    Slots,
    Step,
    Steps,
    Verdict,
    View,
)
from rules_engine.words import listed

_CREATE, _ADD_FOE = "New character", "Add a foe"
_CORRECTED = actions.Correct.inputs
_INKS = ("", "amber", "amber", "red")
_HELP = Steps(
    [
        Step("Tap a character, then what they do, then a foe or a patient.", "acting#the-roll"),
        Step("Foes and their hits are counted by a rule of ours.", "acting#fights", house=True),
    ]
)
_WELCOME = (Verdict("Homebrew d20", detail="The party is saved in this browser."), _HELP)
_PICKS = Facts({each.value: says for each, says in BENEFITS.items()}, listed=True)
_SHARING = Note(
    "The Play and GM screens of this browser share one party. Share takes it to other phones."
)


def body(character: Character, rulings: D20Rulings, *, tappable: bool) -> Body:
    """A character's body. A part that cannot be hit says why."""
    regions = []
    for part in character.parts:
        state = explain.condition(character, part, rulings)
        safe = why_safe(character, part, rulings.shield_hits)
        harm = MAJOR if character.is_broken(part, rulings.shield_hits) else character.level(part)
        name, hit = part.value.capitalize(), actions.Hit(who=character, part=part)
        control = Button(f"{name}: {state}", hit, barred=safe) if tappable else None
        regions.append(Region(name, harm, f"{state}. {safe or 'Can be hit.'}", control))
    return Body(regions)


def _damage(character: Character, rulings: D20Rulings) -> Slots:
    """The level of each part that is hurt, small enough for a tile."""
    marks = []
    for part in filter(character.level, character.parts):
        state, level = explain.condition(character, part, rulings), character.level(part)
        ink = _INKS[MAJOR if character.is_broken(part, rulings.shield_hits) else level]
        says = f"{part.value.capitalize()}: {state}"
        marks.append(Slot(says.partition(",")[0], says, ink))
    return Slots([marks or [Slot("Unhurt", "Unhurt")]])


def _upkeep(character: Character) -> View:
    written = {name: value for name, value in vars(character).items() if name in _CORRECTED}
    return [
        Row([_award(character)]),
        Fold(actions.Correct.verb, [Ask(actions.Correct(who=character), written)]),
        *removal(character.name, Rename(who=character), Retire(who=character)),
    ]


def _award(character: Character) -> Button:
    full = f"At most {MOST_LUCK}" if character.luck == MOST_LUCK else ""
    return Button(actions.AwardLuck.verb, actions.AwardLuck(who=character), barred=full)


def _offers(who: Character, party: Party, rulings: D20Rulings, is_gm: bool) -> list[Offer | None]:
    healed = Offer("Be healed", rolls.ReceiveHealing(who=who)) if who.is_hurt else None
    if who.knocked_out:
        return [healed]
    foes, hurt = [foe.key for foe in party.foes], [c.key for c in party.characters if c.is_hurt]
    # Only a foe is attacked by a bare tap, since a tap on an ally is how one turns to them.
    attack = Offer("Attack", rolls.Act(who=who, deed=Deed.ATTACK), at=["foe"], suits=foes)
    defend = Offer("Defend", rolls.Act(who=who, deed=Deed.DEFEND))
    other = Offer("Other", rolls.Act(who=who, deed=Deed.OTHER))
    heal = Offer("Heal", rolls.Heal(who=who), at=["patient"], folded=["patient"] if hurt else [])
    hit = Offer("Take a hit", parts=[body(who, rulings, tappable=True)])
    may_award = is_gm and who.luck < MOST_LUCK
    award = Offer(actions.AwardLuck.verb, actions.AwardLuck(who=who)) if may_award else None
    failure = party.failure_of(who)
    is_struck = failure and failure.deed is Deed.DEFEND
    first = hit if is_struck else defend if party.striking else hit if is_gm else attack
    return [
        Offer("Spend luck", rolls.SpendLuck(who=who)) if luck.can_reroll(party, who) else None,
        first,
        *(each for each in (attack, defend, other, heal, hit, healed, award) if each is not first),
    ]


def _character(name: str, who: Character, party: Party, rulings: D20Rulings, is_gm: bool) -> Piece:
    has_acted = party.foes and who.key in party.acted
    return Piece(
        who.key,
        name,
        [
            _damage(who, rulings),
            Meter("Luck", who.luck, MOST_LUCK),
            Note("Can reroll", "warning") if luck.can_reroll(party, who) else None,
        ],
        tone="good",
        state="down" if who.knocked_out else "acted" if has_acted else "ready",
        offers=partial(_offers, who, party, rulings, is_gm),
        facts=[
            Note(who.look) if who.look else None,
            Note("Knocked out. An ally can wake them by healing the core.", "bad")
            if who.knocked_out
            else None,
            Facts({each.value: BENEFITS[each] for each in (who.ideal, who.form)}, listed=True),
            body(who, rulings, tappable=False),
        ],
        upkeep=_upkeep(who),
        paper=partial(paper.sheet, name, who, rulings),
    )


def _hits(foe: Foe) -> View:
    return [Meter("Hits left", foe.left, foe.most, "bad")]


def _foe(name: str, foe: Foe, is_gm: bool) -> Piece:
    return Piece(
        foe.key,
        name,
        _hits(foe),
        tone="bad",
        offers=(lambda: [Offer(f"Hit {name}", actions.HitFoe(foe=foe))]) if is_gm else None,
        upkeep=[
            Row([Button(Hide.verb, Hide(foe=foe))]) if is_gm else None,
            *removal(foe.name, actions.RenameFoe(foe=foe), actions.RemoveFoe(foe=foe)),
        ],
        paper=partial(paper.foe_sheet, name, foe),
    )


def _hidden(name: str, foe: Foe) -> Piece:
    return replace(hidden_piece(name, foe, _hits(foe)), paper=partial(paper.foe_sheet, name, foe))


def _just_failed(party: Party, able: list[Character]) -> str:
    """The key of whoever has just failed, while luck or a hit has yet to settle it."""
    for failure in party.failures[-1:]:
        who = [each for each in able if each.key == failure.who]
        is_latest = failure.who in party.acted[-1:] and any(luck.can_reroll(party, e) for e in who)
        if who and (is_latest or (failure.deed is Deed.DEFEND and not party.heroes_won)):
            return failure.who
    return ""


def _next(party: Party, able: list[Character]) -> str:
    """Whose turn it is. Out of a fight, it stays with whoever rolled last."""
    if not party.foes and (last := [each for each in able if each.key in party.acted[-1:]]):
        return last[0].key
    if able and party.striking:
        return able[party.foes.index(party.striking) % len(able)].key
    return party.next_of(able or party.characters)


def _board(title: str, party: Party, rulings: D20Rulings, *, is_gm: bool) -> Board:
    won, able = party.heroes_won, [each for each in party.characters if not each.knocked_out]
    foe = party.striking if able else None
    scene = Button(actions.StartScene.verb, actions.StartScene(), "A guard and an ogre (ours)")
    failed = _just_failed(party, able)
    main = None if won is None or failed else Offer(actions.NextFight.verb, actions.NextFight())
    if not party.characters:
        main = Offer("Set-up", parts=[scene, Opens(_CREATE, _CREATE, tone="great")])
    ending = Verdict("The party wins", "great", f"Down: {listed(party.felled)}.")
    characters = labelled(party.characters).items()
    hidden = labelled(party.hidden if is_gm else ()).items()
    add_foe = actions.AddFoe() if is_gm else actions.AddFoe(hidden=False)
    return Board(
        title,
        {
            "Characters": [_character(n, each, party, rulings, is_gm) for n, each in characters],
            "Foes": [_foe(name, foe, is_gm) for name, foe in labelled(party.foes).items()],
            "Hidden foes": [_hidden(name, foe) for name, foe in hidden],
        },
        turn=failed or _next(party, able),
        moment=(party.foes and party.acted, party.failures, len(party.characters), len(able)),
        main=main,
        stage=[
            *(() if party.characters else _WELCOME),
            None if won is None else ending if won else Verdict("The foes win", "bad"),
            Row([Button(actions.NextFight.verb, actions.NextFight())]) if won and failed else None,
            Note(f"{foe.name} attacks. Whoever it picks must defend.", "bad") if foe else None,
            Grid([scene, Opens(_ADD_FOE, _ADD_FOE)], columns=2)
            if able and not party.foes and not won
            else None,
        ],
        panels=[
            Panel(_CREATE, [Ask(actions.Create()), _PICKS], joins=True),
            Panel(_ADD_FOE, [Ask(add_foe)], stays=True),
        ],
        menu=[_HELP, _SHARING],
        blank=partial(paper.sheet, "", None, rulings),
    )


class _PartyTracker(HidingTracker[Party, D20Rulings]):
    save = "party"
    version = 2
    actions = (
        *(actions.Create, rolls.Act, rolls.Heal, rolls.ReceiveHealing, rolls.SpendLuck),
        *(actions.Hit, actions.AwardLuck, Retire, actions.AddFoe, actions.HitFoe),
        *(actions.RemoveFoe, actions.Correct, Rename, actions.RenameFoe),
        *(actions.StartScene, actions.NextFight),
        *HidingTracker.actions,
    )

    def start(self) -> Party:
        return Party()

    def migrate(self, data: Any, version: int) -> Any:
        """Version 1 referred to characters and foes by name."""
        for failure in data.get("failures", []):
            failure |= {k: key_of(failure[k]) for k in failure.keys() & {"who", "patient", "foe"}}
        return data

    def merges(self, mine: Party, theirs: Party) -> dict[str, Party]:
        return mine.merges(theirs.characters)


class Sheet(_PartyTracker):
    """Create a character, and act, heal and take damage from their sheet."""

    id = "sheet"
    title = "Character sheet"

    def view(self, state: Party, rulings: D20Rulings) -> View:
        return [_board("Play", state, rulings, is_gm=False)]


class GmScreen(_PartyTracker):
    """See the party at a glance, deal damage, award luck and track foes."""

    id = "gm"
    title = "GM screen"
    players_screen = "play#sheet"

    def view(self, state: Party, rulings: D20Rulings) -> View:
        return [_board("GM", state, rulings, is_gm=True)]
