# A sheet of the size that a d20 game has: six abilities, six saves, eighteen skills and some rows.
title: Delver
subtitle: [kin, calling, level]
vitals: [hp, guard, speed, initiative]
sections:
  Main:
    Abilities: [might, grace, vigour, lore, sense, charm]
    Attacks: [attacks]
    Saves: [might_save, grace_save, vigour_save, lore_save, sense_save, charm_save]
    Condition: [ward, inspired, states, Take damage, Long rest]
  Skills: [bargain, beasts, bluff, climb, dance, forage, herbs, history, hide, listen, locks, menace,
    omens, riding, runes, singing, swim, tracking]
  Spells: [slots, spells]
  Gear: [purse, pack]
  Story: [training, story]
rules:
  Check:
    ask: {stat: number, edge: {options: [Plain, Advantage, Hindered]}, bonus: number, dc: {label: DC, default: 15}}
    dice:
      die: if(edge = Advantage, 2d20kh1, if(edge = Hindered, 2d20kl1, 1d20))
      total: die + stat + bonus
    outcomes:
      total >= dc: {say: Success., tone: good}
      otherwise: {say: Failure., tone: bad}
    then:
      Spend inspiration: {when: inspired, reroll: {die: all}, set: {inspired: 0}}
fields:
  kin: {options: [Human, Elf, Dwarf]}
  calling: {options: [Ranger, Scholar]}
  level: {default: 5, min: 1, max: 20}
  training: {formula: 2 + (level - 1) / 4, signed: true}
  might: {default: 16, modifier: (this - 10) / 2, rule: Check, hint: Lifting and hitting.}
  grace: {like: might, default: 14, hint: Dodging and aiming.}
  vigour: {like: might, default: 13, hint: ""}
  lore: {like: vigour, default: 8}
  sense: {like: vigour, default: 12}
  charm: {like: vigour, default: 10}
  hp: {type: track, label: HP, max: level * (7 + vigour_mod)}
  ward: {min: 0, in_play: true, hint: Lost before HP.}
  guard: {formula: 12 + grace_mod}
  speed: {default: 30}
  initiative: {formula: grace_mod, signed: true, dice: 1d20 + initiative}
  inspired: check
  states: {type: choices, options: [Prone, Poisoned, Blinded, Afraid, Held, Stunned, Asleep]}
  might_save: {type: check, label: Might, in_play: false, default: 1, modifier: might_mod + this * training, rule: Check}
  grace_save: {like: might_save, label: Grace, modifier: grace_mod + this * training}
  vigour_save: {like: might_save, label: Vigour, default: 0, modifier: vigour_mod + this * training}
  lore_save: {like: vigour_save, label: Lore, modifier: lore_mod + this * training}
  sense_save: {like: vigour_save, label: Sense, modifier: sense_mod + this * training}
  charm_save: {like: vigour_save, label: Charm, modifier: charm_mod + this * training}
  bargain: {type: dots, max: 2, modifier: charm_mod + this * training, rule: Check}
  beasts: {like: bargain, label: Beast handling, modifier: sense_mod + this * training}
  bluff: {like: bargain}
  climb: {like: bargain, default: 1, modifier: might_mod + this * training}
  dance: {like: bargain, modifier: grace_mod + this * training}
  forage: {like: bargain, default: 2, modifier: sense_mod + this * training}
  herbs: {like: bargain, modifier: lore_mod + this * training}
  history: {like: herbs}
  hide: {like: dance, default: 1}
  listen: {like: forage, default: 1}
  locks: {like: dance, label: Investigation}
  menace: {like: bargain}
  omens: {like: herbs}
  riding: {like: dance}
  runes: {like: herbs}
  singing: {like: bargain}
  swim: {like: climb, default: 0}
  tracking: {like: listen}
  attacks:
    rows:
      hit: {formula: might_mod + training, signed: true}
      damage: {type: dice, default: 1d8 + might_mod}
    default: [Longsword, Throwing axe, Fists]
    rule: Check
    with: {stat: hit}
  slots:
    label: Spell slots
    rows: {left: {type: track, max: 3}}
    default: [First circle, Second circle]
  spells:
    rows: {circle: {default: 1}, ready: check, words: long text}
    default: [Find the path, Speak with crows]
  purse: {default: 15 gp, min: 0}
  pack: {slots: 10}
  story: {type: long text, default: "Raised by ferrymen.\nOwes the guild a boat."}
while:
  states_prone: {speed: speed / 2}
when:
  hp <= 0: {say: You are dying.}
buttons:
  Take damage:
    ask: damage
    set: {ward: ward - damage, hp: "hp - max(0, damage - ward)"}
  Long rest:
    set: {hp: hp_max}
