title: Courier
name: "[](characters.md#names)"
subtitle: [job, rank]
vitals: [wounds, strain] # These are always in view.

# Each section is a tab on a phone, and a column on a wide screen.
sections:
  Act:
    Attributes: [sinew, craft, cheek]
    Skills: [brawl, rig, fly, shoot, bluff, haggle]
  Fight:
    Weapons: [weapons]
    Defence: [guard, coat, conditions]
  Kit:
    Satchel: [satchel]
    Recovery: [tea, Brew up, Get patched up, Shore leave]
  Record:
    Service: [stamps, rank, job, notes]

steps:
  Who are you?: [name, job]
  Attributes: {say: Roll these to take the dots of your job., fields: [sinew, craft, cheek]}
  Skills:
    say: Roll each, or share out six dots with no more than two in any.
    fields: [brawl, rig, fly, shoot, bluff, haggle]
  Stores: {say: Draw one weapon and one piece of kit., fields: [weapons, satchel, coat]}

fields:
  # `from` offers the rows of a table. Its columns give job_sinew and so on.
  job: {from: "characters.md#jobs", roll: '[](characters.md#jobs "Job")'}
  stamps: {min: 0, in_play: true}
  rank: {look_up: stamps, from: "characters.md#promotion", column: Rank}
  limit: {look_up: stamps, from: "characters.md#promotion", column: Strain, hidden: true}

  # A tap rolls the book's rule. `with` says what fills its input.
  sinew: {type: dots, max: 4, default: 2, roll: job_sinew, rule: Test}
  craft: {like: sinew, roll: job_craft}
  cheek: {like: sinew, roll: job_cheek}
  brawl: {type: dots, max: 4, roll: 1d3 - 1, rule: Test, with: {rating: sinew + this}}
  rig: {like: brawl}
  fly: {like: brawl, with: {rating: craft + this}}
  shoot: {like: fly}
  bluff: {like: brawl, with: {rating: cheek + this}}
  haggle: {like: bluff}

  wounds: {type: boxes, max: 4 + job_sinew, link: "fighting.md#wounds"}
  strain: {type: boxes, max: limit, link: "rules.md#strain"}
  guard: {formula: 1}
  conditions: {type: choices, options: [Frozen, Dazzled, Rattled], link: "rules.md#conditions"}

  # Each row has these fields. Picking a weapon fills those that its table has a column for.
  weapons:
    from: "gear.md#weapons"
    roll: '[](gear.md#weapons "Weapon")'
    rows:
      skill: {options: [Brawl, Shoot]}
      harm: {min: 0, max: 4, default: 1}
    rule: Attack
    with: {rating: "if(skill = Brawl, sinew + brawl, craft + shoot)"}
  coat: {type: check, label: Storm coat}
  satchel:
    from: "gear.md#kit"
    roll: '[](gear.md#kit "Kit")'
    slots: 2 + job_sinew - 3 * coat
  tea: {type: track, max: 3}
  notes: long text

buttons:
  Brew up:
    set: {strain: "strain - if(tea > 0, 1d3, 0)", tea: tea - 1}
  Get patched up:
    set: {wounds: wounds - 1d3}
  Shore leave:
    set: {wounds: 0, strain: 0, tea: tea_max, conditions_frozen: 0, conditions_dazzled: 0, conditions_rattled: 0}

# These last for as long as their condition holds.
while:
  coat: {guard: guard + 1}
  satchel > satchel_max: {craft: craft - 1}
  conditions_frozen: {sinew: sinew - 1}
  conditions_dazzled: {craft: craft - 1}
  conditions_rattled: {cheek: cheek - 1}

# These happen once, as their condition comes to hold.
when:
  strain = strain_max:
    say: You crack.
    set: {strain: 0, conditions_rattled: 1, wounds: wounds + conditions_rattled}
  wounds = wounds_max: {say: You are out of the fight., tone: bad}
