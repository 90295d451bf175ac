title: Wader
name: "[](characters.md#names)"
subtitle: [calling, level]
vitals: [hp, defence] # These are always in view.

# Each section is a tab on a phone, and a column on a wide screen.
sections:
  Act:
    Abilities: [might, grace, wits, nerve]
    Weapons: [weapons]
    State: [luck, conditions]
  Skills: [climb, haul, sneak, tinker, lore, notice, parley, rally]
  Gear:
    Charms: [charms]
    Worn and carried: [armour, purse, salvage]
  Rest:
    Recovery: [rations, Catch your breath, Sleep ashore]
    Going under: [sinking, Cling on]
    Story: [xp, level, training, calling, notes]

steps:
  Who are you?: [name, calling]
  Abilities: {say: Roll each one., fields: [might, grace, wits, nerve]}
  Skills:
    say: Roll these to mark a dot in both skills of your calling.
    fields: [climb, haul, sneak, tinker, lore, notice, parley, rally]
  Gear: {say: Take one weapon and one charm., fields: [weapons, charms, purse]}

fields:
  # `from` offers the rows of a table. Its columns give calling_hp and calling_recovery.
  calling: {from: "characters.md#callings", roll: '[](characters.md#callings "Calling")'}
  xp: {label: XP, min: 0, in_play: true}
  level: {look_up: xp, from: "characters.md#levels", column: Level}
  training: {look_up: xp, from: "characters.md#levels", column: Training}
  growth: {look_up: xp, from: "characters.md#levels", hidden: true}

  # A tap rolls the book's rule with the modifier, which formulas call might_mod.
  might: {min: 3, max: 18, default: 10, roll: 4d6kh3, modifier: (this - 10) / 2, rule: Check}
  grace: {like: might}
  wits: {like: might}
  nerve: {like: might}

  climb: {type: dots, max: 2, roll: calling = Wrecker, modifier: might_mod + this * training, rule: Check}
  haul: {like: climb}
  sneak: {like: climb, roll: calling = Mudlark, modifier: grace_mod + this * training}
  tinker: {like: sneak}
  lore: {like: climb, roll: calling = Chartmaker, modifier: wits_mod + this * training}
  notice: {like: lore}
  parley: {like: climb, roll: calling = Bellringer, modifier: nerve_mod + this * training}
  rally: {like: parley}

  hp: {type: track, label: HP, max: calling_hp + growth_extra_hp}
  defence: {formula: 10 + armour_defence + grace_mod}
  luck: {type: track, max: growth_luck}
  rations: {type: track, max: 3}
  sinking: {type: boxes, max: 3, link: "fighting.md#going-under"}
  conditions: {type: choices, options: [Chilled, Dazed, Mired], link: "rules.md#conditions"}

  # Each row has these fields. Picking a weapon fills those that its table has a column for.
  weapons:
    from: "gear.md#weapons"
    roll: '[](gear.md#weapons "Weapon")'
    rows:
      damage: dice
      ability: {options: [Might, Grace]}
      hit: {formula: "training + if(ability = Might, might_mod, grace_mod)", signed: true}
    rule: Attack
    with: {modifier: hit, weapon: damage}
  charms:
    from: "gear.md#charms"
    roll: '[](gear.md#charms "Charm")'
    rows: {power: dice, spent: check}
  armour: {from: "gear.md#armour", default: Oilskins}
  purse: {type: coins, min: 0 sp, roll: 3d6}
  salvage: {slots: 6 + might_mod}
  notes: long text

rolls:
  Cling on: {rule: Cling on}

buttons:
  Catch your breath:
    set:
      hp: hp + if(rations > 0, calling_recovery, 0)
      rations: rations - 1
      conditions_chilled: 0
      conditions_dazed: 0
      conditions_mired: 0
  Sleep ashore:
    set: {hp: hp_max, luck: luck_max, rations: rations_max}
    each: {charms: {spent: 0}} # This is done to every row.

# These last for as long as their condition holds.
while:
  conditions_chilled: {might: might - 4, grace: grace - 4}
  conditions_dazed: {wits: wits - 4, nerve: nerve - 4}
  conditions_mired: {defence: defence - 2}

# These happen once, as their condition comes to hold.
when:
  hp = 0: {say: You are down. Cling on each turn., tone: bad}
  hp > 0: {set: {sinking: 0}}
  sinking = 3: {say: The mud closes over you., tone: bad}
