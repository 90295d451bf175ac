"""A sheet as large as that of a d20 game, and a character well into a campaign."""

from site_tests.build.sheet_players import player

STATS = ("might", "grace", "grit", "lore", "sense", "charm")
CRAFTS = (
    *("tumbling", "beast_handling", "old_magic", "climbing", "lying", "old_tales", "reading_folk"),
    *("threats", "searching", "leechcraft", "wild_lore", "watching", "minstrelsy", "haggling"),
    *("rites", "light_fingers", "creeping", "foraging"),
)
_FIELDS = [
    *(f"{each}: {{default: 10, modifier: (this - 10) / 2, rule: Test}}" for each in STATS),
    *(f"{e}_save: {{type: check, modifier: {e}_mod + this * knack, rule: Test}}" for e in STATS),
    *(
        f"{each}: {{type: dots, max: 2, modifier: {STATS[at % 6]}_mod + this * knack, rule: Test}}"
        for at, each in enumerate(CRAFTS)
    ),
]
_INDENT = "\n  "
SHEET = f"""\
title: Wayfarer
subtitle: [folk, calling, level]
vitals: [hp, guard, speed]
sections:
  Main:
    Stats: [{", ".join(STATS)}]
    Saves: [{", ".join(f"{each}_save" for each in STATS)}]
    Fighting: [attacks, states, weariness, Take a blow]
  Crafts: [{", ".join(CRAFTS)}]
  Training: [knack, tongues]
  Magic: [spell_goal, wells, spells]
  Gear: [armour, purse, gear]
  Rest: [rest_die, rests, rallies, slips]
  Story: [homeland, xp, oath, gifts, notes]
rules:
  Test:
    ask: {{stat: number, goal: {{default: 15}}}}
    dice: {{die: 1d20, total: die + stat}}
    outcomes: {{total >= goal: Made it., otherwise: Failed.}}
buttons:
  Take a blow: {{ask: harm, set: {{hp: hp - harm}}}}
while:
  states_slowed: {{speed: speed / 2}}
when:
  hp = 0: You fall.
fields:
  {_INDENT.join(_FIELDS)}
  folk: text
  calling: text
  level: {{default: 1}}
  knack: {{formula: 2 + (level - 1) / 4, signed: true}}
  hp: {{type: track, label: HP, default: 10}}
  armour: {{options: {{None: 10, Leather: 11, Mail: 16}}}}
  guard: {{formula: armour + grace_mod}}
  speed: {{default: 30}}
  states:
    type: choices
    options: [Slowed, Blind, Afraid, Held, Hidden, Sickened, Floored, Dazed, Bewitched, Asleep]
  weariness: {{type: boxes, max: 6}}
  attacks:
    rows:
      trained: check
      magic: number
      damage: dice
      aim: {{formula: might_mod + trained * knack + magic, signed: true}}
    rule: Test
    with: {{stat: aim}}
  wells: {{rows: {{left: {{type: track, default: 2}}}}}}
  spells: {{rows: {{ready: check, dice: dice}}}}
  spell_goal: {{formula: 8 + knack + lore_mod}}
  tongues: long text
  rest_die: {{type: dice, default: 1d8}}
  rests: {{type: track, max: level}}
  rallies: {{type: boxes, max: 3}}
  slips: {{like: rallies}}
  homeland: text
  xp: {{in_play: true}}
  purse: coins
  gear: list
  oath: {{type: progress}}
  gifts: long text
  notes: long text
"""
PAGE_OF_NOTES = "We left the ford at dawn, and the keeper of the bridge still owes us a boat. " * 20


def veteran(folder, spells=20, items=25, notes=PAGE_OF_NOTES):
    """A reader with Ada, whose last spell, item and note each say that they are."""
    reader = player(folder, SHEET)
    lists = {"attacks": 5, "wells": 5, "spells": spells, "gear": items}
    for key, count in lists.items():
        for number in range(1, count + 1):
            name = f"Last of the {key}" if number == count else f"One of the {key}, no. {number}"
            assert reader.press(f"add-{key}", name=name).reply.acted
    written = {"gifts": "Sees in the dark.\n" * 6, "notes": f"{notes}The end.", "might": "17"}
    for key, value in written.items():
        assert reader.press(f"set-{key}", value=value).reply.acted
    return reader


def leaves(reader):
    """The markup that only a printer shows."""
    return reader.send().reply.html.partition('data-key="leaves">')[2].removesuffix("</div>")
