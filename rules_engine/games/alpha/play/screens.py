"""The Play screen and the GM screen, which share one saved party."""

from dataclasses import replace
from functools import partial

from rules_engine.games.alpha.play import actions, foes, paper, rolls, sheets
from rules_engine.games.alpha.rules.attributes import Attribute
from rules_engine.games.alpha.rules.characters import Character, Party
from rules_engine.games.alpha.rulings import AlphaRulings
from rules_engine.rosters import labelled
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
)
from rules_engine.views import Fold, Grid, Meter, Note, Row, Step, Steps, Verdict, View
from rules_engine.words import sentence, signed

_CREATE, _ADD_FOE = "New character", "Add a foe"
_FOUR_LEGS = "1-6 legs: trip\n7-14 body: stun\n15-16 tail\n17 neck: bleed\n18-20 head: daze"
_SPREAD = Note("Give out +2, +1, 0, 0, −1 and −2. Traits can wait until you need them.")
_HELP = Steps(
    [
        Step("Tap a character, then what they do, then a foe.", "combat#attack"),
        Step("Spells, skills, traits and gear are on a character's Sheet.", "characters#traits"),
    ]
)
_WELCOME = (Verdict("Alpha 2.0", detail="The party is saved in this browser."), _HELP)
_SHARING = Note(
    "The Play and GM screens of this browser share one party. Share takes it to other phones."
)


def _offers(who: Character, party: Party) -> list[Offer | None]:
    rivals = [each.key for each in party.standing(foes=not who.is_foe)]
    rare = ["target", "speed", "aim", "advantage"] if rivals else ["target", "advantage"]
    attack = Offer("Attack", rolls.Strike(who=who), at=["target"], suits=rivals, folded=rare)
    extras = ["bonus", "trait", "skill", "advantage"]
    check, contest = (
        Offer(label, rolls.MakeCheck(who=who, against=against), folded=extras)
        for label, against in (("Check", "a difficulty"), ("Contest", "an opponent"))
    )
    traits = [
        Button(f"Use {t.name}", rolls.UseTrait(who=who, trait=t), t.daily, "Used today" * t.used)
        for t in who.traits
    ]
    return [
        *((attack, check) if rivals else (check, attack)),
        contest,
        Offer("Cast", actions.Cast(who=who), folded=["ties"]) if who.spells else None,
        Offer("Traits", parts=[Grid(traits, columns=1)]) if traits else None,
        Offer("Lose hp", actions.Harm(who=who, kind=actions.LOSE)) if who.hit_points else None,
        Offer("Regain hp", actions.Harm(who=who, kind=actions.REGAIN)) if who.damage else None,
        Offer("Effects", parts=[sheets.effects(who)]) if who.effects else None,
    ]


def _health(who: Character) -> View:
    drains = [
        f"{a.value}\u00a0{signed(-n)}" for a, n in zip(Attribute, who.drained, strict=True) if n
    ]
    return [
        Meter("Hp", who.hit_points, who.most_hit_points, "bad" if who.is_foe else "good"),
        Note(f"Drained: {', '.join(drains)}", "warning") if drains else None,
        Note(sentence(", ".join(who.effects)), "warning") if who.effects else None,
    ]


def _piece(name: str, who: Character, party: Party, runs_foe: bool, is_gm: bool) -> Piece:
    hide = Row([Button(Hide.verb, Hide(foe=who))]) if is_gm and who.is_foe else None
    return Piece(
        who.key,
        name,
        _health(who),
        kind="foe" if who.is_foe else "",
        tone="bad" if who.is_foe else "good",
        state="down" if not who.hit_points else "acted" if who.key in party.acted else "ready",
        offers=partial(_offers, who, party) if runs_foe or not who.is_foe else None,
        facts=sheets.facts(who),
        upkeep=[hide, *sheets.upkeep(who)],
        paper=partial(paper.sheet, name, who),
    )


def _shapes(party: Party) -> View:
    new = Ask(foes.SaveShape(was="", replaces=False), {"name": "Four legs", "table": _FOUR_LEGS})
    return [
        *(
            Fold(
                shape.name,
                [
                    Ask(foes.SaveShape(was=shape.name, replaces=False), vars(shape)),
                    Row(
                        [Button(f"Delete {shape.name}", foes.DeleteShape(shape=shape), tone="bad")]
                    ),
                ],
            )
            for shape in party.shapes
        ),
        Fold("A new shape", [new], open=not party.shapes),
    ]


def _board(title: str, party: Party, *, is_gm: bool) -> Board:
    able = [*party.standing(foes=False), *party.standing(foes=True)]
    turn = party.next_of(able or party.characters)
    cast, won = labelled(party.characters).items(), party.heroes_won
    sides = {
        side: [
            _piece(name, who, party, is_gm or who.key == turn, is_gm)
            for name, who in cast
            if who.is_foe == is_foe
        ]
        for side, is_foe in (("Characters", False), ("Foes", True))
    }
    hidden = labelled(party.hidden if is_gm else ()).items()
    sides["Hidden foes"] = [
        replace(hidden_piece(name, who, _health(who)), paper=partial(paper.sheet, name, who))
        for name, who in hidden
    ]
    scene = Button(foes.StartScene.verb, foes.StartScene(), "A bandit and an orc (ours)")
    main = None if won is None else Offer(foes.NextFight.verb, foes.NextFight())
    if not (sides["Characters"] or (is_gm and sides["Foes"])):
        first = _ADD_FOE if is_gm else _CREATE
        main = Offer("Set-up", parts=[scene, Opens(first, first, tone="great")])
    ending = Verdict("The party wins", "great") if won else Verdict("The foes win", "bad")
    wants_foe = sides["Characters"] and not sides["Foes"]
    return Board(
        title,
        sides,
        turn=turn,
        moment=(party.acted, len(party.characters), len(able)),
        main=main,
        stage=[
            *(() if party.characters else _WELCOME),
            None if won is None else ending,
            Grid([scene, Opens(_ADD_FOE, _ADD_FOE)], columns=2) if wants_foe else None,
        ],
        panels=[
            Panel(_CREATE, [_SPREAD, Ask(actions.Create())], joins=True),
            Panel(
                _ADD_FOE, [Ask(foes.AddFoe() if is_gm else foes.AddFoe(hidden=False))], stays=True
            ),
            Panel("Body shapes", _shapes(party), stays=True) if is_gm else None,
        ],
        menu=[_HELP, _SHARING],
        blank=paper.blank,
    )


class _PartyTracker(HidingTracker[Party, AlphaRulings]):
    save = "party"
    actions = (
        *(rolls.MakeCheck, rolls.Strike, rolls.UseTrait, actions.Create, actions.AddTrait),
        *(actions.LearnSkill, actions.Forget, actions.Train, actions.Equip, actions.InventSpell),
        *(actions.Cast, actions.Practise, actions.Rest, actions.Harm, Rename, Retire),
        *(foes.AddFoe, foes.SaveShape, rolls.ApplyEffect, rolls.EndEffect),
        *(actions.RenameEntry, foes.DeleteShape, foes.StartScene, foes.NextFight),
        *HidingTracker.actions,
    )

    def start(self) -> Party:
        return Party()

    def without_secrets(self, state: Party) -> Party:
        """A body shape may give away the foe that it was written for."""
        return replace(state, hidden=(), shapes=())

    def with_secrets(self, state: Party, known: Party) -> Party:
        return replace(state, hidden=known.hidden, shapes=known.shapes)

    def merges(self, mine: Party, theirs: Party) -> dict[str, Party]:
        return mine.merges([each for each in theirs.characters if not each.is_foe])


class Sheet(_PartyTracker):
    """Create a character, and roll, fight and cast from their sheet."""

    id = "sheet"
    title = "Character sheet"

    def view(self, state: Party, rulings: AlphaRulings) -> View:
        return [_board("Play", state, is_gm=False)]


class GmScreen(_PartyTracker):
    """Run foes, harm anyone, and write hit-location tables for other bodies."""

    id = "gm"
    title = "GM screen"
    players_screen = "play#sheet"

    def view(self, state: Party, rulings: AlphaRulings) -> View:
        return [_board("GM", state, is_gm=True)]
