title: Wanderer
fields:
  trade:
    type: text
    roll: "[](no-python.md#trades)"
  grit: {min: 0, max: 3, roll: 1d4-1}
  wits: {min: 0, max: 3, roll: 1d4-1}
  hp:
    type: track
    label: HP
    max: 6 + grit
  armour:
    options:
      None: 0
      Leather: 1
      Mail: 2
  weary: check
  defence:
    formula: 7 + wits + armour
  pack:
    slots: 4 + grit
    roll: [Knife (d4), 2d6 coins]
rolls:
  Hold on: 1d6 + grit - weary >= 5
  Sneak:
    dice: 2d6 + wits - armour
    outcomes:
      6-: Seen.
      7-9: Heard.
      10+: Unnoticed.
buttons:
  Rest:
    set: {hp: hp + 1d6, weary: 0}
  Take a blow:
    ask: damage
    set: {hp: hp - damage}
overview: [hp, defence, weary]
