"""What players can mean in each tracker, and where to read it back from the state's data."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules_engine import require
from rules_engine.rosters import BaseParty, Member, joined
from rules_engine.sheets.model import Deed, Sheet
from rules_engine.sheets.presets import sheet_data
from rules_engine.tools import Action, Done, Game, Name, Number, Personal, Tracker
from rules_engine.tools.screens.request import Press
from site_tests.engine.reader import Reader


class Meant(NamedTuple):
    """A press, and what it should do to a `part`: "add" to it, "set" it, or "put" a thing in it."""

    press: Press
    how: str
    part: tuple
    value: object


@dataclass
class Campaign:
    """`moves` gives what could be meant now. `read` gives a part's value from the data."""

    tools: list
    setup: Callable
    moves: Callable
    read: Callable
    editions: list = field(default_factory=lambda: [{}])
    game: Game | None = None
    has_party: bool = False

    def reader(self, number, **request):
        tool, preset = self.tools[min(number, len(self.tools) - 1)], self.editions[0]
        return Reader(tool, game=self.game, preset=preset, **request)


def form(action, fixed, preset, **changed):
    """A whole form as a page sends it. A number is stepped there, and a text is typed."""
    preset = {name: str(value) for name, value in preset.items()}
    steps = {name: by for name, by in changed.items() if isinstance(by, int)}
    values = changed | {name: str(int(preset[name]) + by) for name, by in steps.items()}
    values |= {f"@step.{name}": "" for name in steps}
    return Press(action, "form", preset | values | fixed, preset)


def tap(action, **values):
    return Press(action, "", {name: str(value) for name, value in values.items()})


def in_roster(data, part):
    """`(roster,)` gives its names, and `(roster, id, field)` a field, or the names in one."""
    roster, *rest = part
    if not rest:
        return [each["name"] for each in data[roster]]
    value = next(each for each in data[roster] if each["id"] == rest[0])[rest[1]]
    return (
        [e["name"] if isinstance(e, dict) else e for e in value] if type(value) is list else value
    )


def founders(members):
    return [each for each in members if not each["name"].startswith("N")]


def d20_moves(data, chance, word, edition):
    who = chance.choice(founders(data["characters"]))
    key, written = who["id"], {k: v for k, v in who.items() if k not in ("id", "name")}
    look = form("Correct", {"who": key}, written, look=word)
    yield Meant(look, "set", ("characters", key, "look"), word)
    renamed = form("Rename", {"who": key}, {"name": who["name"]}, name=f"R{word}")
    yield Meant(renamed, "set", ("characters", key, "name"), f"R{word}")
    for foe in (each for each in data["foes"] if each["most"] == 99):
        yield Meant(tap("HitFoe", foe=foe["id"]), "add", ("foes", foe["id"], "left"), -1)
    yield Meant(tap("AddFoe", name=f"N{word}"), "put", ("foes",), f"N{word}")


def alpha_moves(data, chance, word, edition):
    who = chance.choice(founders(data["characters"]))
    key, at = who["id"], ("characters", who["id"])
    gear = {"weapon": who["weapon"], "armour": ",".join(who["armour"])}
    weapon = chance.choice(
        [e for e in ("light, one hand", "heavy, two hands") if e != gear["weapon"]]
    )
    yield Meant(form("Equip", {"who": key}, gear, weapon=weapon), "set", (*at, "weapon"), weapon)
    yield Meant(tap("InventSpell", who=key, name=word), "put", (*at, "spells"), word)
    yield Meant(tap("ApplyEffect", who=key, effect=word), "put", (*at, "effects"), word)
    if who["own_hit_points"] == 999:
        points = chance.randint(1, 9)
        yield Meant(tap("Harm", who=key, points=points), "add", (*at, "damage"), points)
    yield Meant(tap("AddFoe", name=f"N{word}"), "put", ("characters",), f"N{word}")


def pool_moves(data, chance, word, edition):
    who = chance.choice(founders(data["fighters"]))
    renamed = form("Rename", {"who": who["id"]}, {"name": who["name"]}, name=f"R{word}")
    yield from [Meant(renamed, "set", ("fighters", who["id"], "name"), f"R{word}")] * 3
    joins = tap("AddHero", hero="your-own", name=f"N{word}")
    yield Meant(joins, "put", ("fighters",), f"N{word}")


def duel_moves(data, chance, word, edition):
    side = chance.randrange(2)
    worn = {k: v for k, v in data["loadouts"][side].items() if k not in ("last_hands", "perks")}
    yield Meant(form("Equip", {"side": str(side)}, worn, name=word), "set", (side, "name"), word)
    yield Meant(form("Equip", {"side": str(side)}, worn, wins=1), "add", (side, "wins"), 1)


def clock_moves(data, chance, word, edition):
    now, by = 9 if data["filled"] is None else data["filled"], chance.choice([-1, 1])
    step = form("Turn", {"clock": "own"}, {"to": now}, to=by)
    yield from [Meant(step, "add", ("filled",), by)] * 4
    yield Meant(tap("AddClock", name=word), "put", ("added",), word)


def sheet_edition(gold, pack, earn, was):
    fields = [
        {"key": gold, "kind": "number", "label": gold, "default": "100", "was": ["gold"] * was},
        {"key": "motto", "kind": "text", "label": "Motto"},
        {"key": pack, "kind": "list", "label": pack, "was": ["pack"] * was},
    ]
    deeds = [Deed(earn, {"set": {gold: f"{gold} + 3"}})]
    return sheet_data(Sheet("Hero", {}, deeds)) | {"fields": fields, "tables": {}}


SHEETS = [sheet_edition("gold", "pack", "earn", 0), sheet_edition("coins", "bag", "work", 1)]


def on_sheet(data, part):
    hero = next(each for each in data["characters"] if each["id"] == part[1])
    names = {"gold": ("gold", "coins"), "pack": ("pack", "bag")}.get(part[2], part[2:])
    entries = [each for each in hero["entries"] if each["key"] in names]
    assert len(entries) < 2
    entry = entries[0] if entries else {"text": "", "items": []}
    if part[2] == "pack":
        return [each["name"] for each in entry["items"]]
    return int(entry["text"] or 100) if part[2] == "gold" else entry["text"]


def sheet_moves(data, chance, word, edition):
    key = chance.choice(data["characters"])["id"]
    gold, _, pack = (each["key"] for each in edition["fields"])
    at, who, by = ("characters", key), {"who": key}, chance.choice([-1, 1])
    step = form(f"set-{gold}", who, {"value": on_sheet(data, (*at, "gold"))}, value=by)
    yield Meant(step, "add", (*at, "gold"), by)
    yield Meant(tap(f"do-{edition['deeds'][0]['name']}", **who), "add", (*at, "gold"), 3)
    motto = form("set-motto", who, {"value": on_sheet(data, (*at, "motto"))}, value=word)
    yield Meant(motto, "set", (*at, "motto"), word)
    yield Meant(tap(f"add-{pack}", name=word, **who), "put", (*at, "pack"), word)


@dataclass(frozen=True)
class Sailor(Member):
    rank: str = ""
    pay: int = 50
    tattoos: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ship(BaseParty[Sailor]):
    characters: tuple[Sailor, ...] = ()
    eels: int = 500


class Hire(Action):
    verb, name = "Hire", Name("Name")

    def apply(self, dice):
        crew = joined(self.state.characters, Sailor(self.name, id=self.new_id))
        return Done(replace(self.state, characters=crew), f"{self.name} signs on.")


class Enter(Personal):
    verb, rank, pay = "Enter", Name("Rank", optional=True), Number("Pay", 0, -999, 999)

    def apply(self, dice):
        return self.becomes(replace(self.who, rank=self.rank, pay=self.pay), "is entered.")


class Ink(Personal):
    verb, design = "Ink", Name("Design")

    def apply(self, dice):
        return self.becomes(
            replace(self.who, tattoos=(*self.who.tattoos, self.design)), "is inked."
        )


class Scrub(Personal):
    verb = "Scrub"

    def apply(self, dice):
        return self.becomes(replace(self.who, tattoos=self.who.tattoos[1:]), "loses a tattoo.")


class PayAll(Action):
    verb = "Pay everyone"

    def apply(self, dice):
        crew = tuple(replace(each, pay=each.pay + 1) for each in self.state.characters)
        return Done(replace(self.state, characters=crew), "All are paid.")


class Eat(Action):
    verb, eels = "Eat", Number("Eels", 1, 1, 999)

    def apply(self, dice):
        require(self.eels <= self.state.eels, "There are not that many eels.")
        return Done(replace(self.state, eels=self.state.eels - self.eels), "Supper.")


class Voyage(Tracker):
    """An author's own, which does nothing to help with merging."""

    id, title, actions = "voyage", "Voyage", (Hire, Enter, Ink, Scrub, PayAll, Eat)

    def start(self):
        return Ship()

    def view(self, state, rulings):
        return []

    def merges(self, mine, theirs):
        return mine.merges(theirs.characters)


SEA = Game("sea", "Sea", [Voyage])


def voyage_moves(data, chance, word, edition):
    who = chance.choice(data["characters"])
    at, fixed = ("characters", who["id"]), {"who": who["id"]}
    written = {"rank": who["rank"], "pay": who["pay"]}
    yield Meant(form("Enter", fixed, written, rank=word), "set", (*at, "rank"), word)
    yield Meant(form("Enter", fixed, written, pay=2), "add", (*at, "pay"), 2)
    design = chance.choice([word, f"{word}x"])
    yield Meant(tap("Ink", design=design, **fixed), "put", (*at, "tattoos"), design)
    yield Meant(form("Eat", {}, {"eels": 1}, eels=1), "add", ("eels",), -2)


def with_numbers(data, part):
    return data[part[0]] if part[0] in ("eels", "filled") else in_roster(data, part)


CAMPAIGNS = {
    "homebrew-d20": Campaign(
        ["homebrew-d20.gm", "homebrew-d20.sheet"],
        lambda gm: gm.press("StartScene").press("AddFoe", name="Wall", hits="99"),
        d20_moves,
        in_roster,
        has_party=True,
    ),
    "alpha": Campaign(
        ["alpha.gm", "alpha.sheet"],
        lambda gm: gm.press("StartScene").press("AddFoe", name="Wall", hit_points="999"),
        alpha_moves,
        in_roster,
        has_party=True,
    ),
    "pool-party": Campaign(
        ["pool-party.table"], lambda gm: gm.press("StartScene"), pool_moves, in_roster
    ),
    "new-combat": Campaign(
        ["new-combat.duel", "new-combat.loadout"],
        lambda gm: gm.press("Equip", name="Ada"),
        duel_moves,
        lambda data, part: data["loadouts"][part[0]][part[1]],
    ),
    "clock": Campaign(
        ["dice.clock"],
        lambda gm: gm.press("Tick"),
        clock_moves,
        with_numbers,
        [{"title": "Supplies", "segments": 0, "begins": 9}],
    ),
    "sheet": Campaign(
        ["dice.sheet"],
        lambda gm: gm.press("Create", name="Ada").press("Create", name="Bo"),
        sheet_moves,
        on_sheet,
        SHEETS,
        has_party=True,
    ),
    "an author's": Campaign(
        ["sea.voyage"],
        lambda gm: gm.press("Hire", name="Ada").press("Hire", name="Bo"),
        voyage_moves,
        with_numbers,
        game=SEA,
        has_party=True,
    ),
}
