title: Clerk
name: "[](characters.md#names)"
subtitle: [post, grade]
vitals: [hp, composure] # These are always in view.

# Each section is a tab on a phone, and a column on a wide screen.
sections:
  Tests:
    Characteristics: [body, hands, mind, will]
    Skills: [scuffle, dodge, aim, locks, records, enquiries, overtime]
  Danger:
    Weapons: [weapons]
    Incidents: [Keep calm, Take a blow, conditions]
    Recovery: [First aid, A strong tea, Take leave]
  Kit: [equipment, armour]
  File:
    Service: [cases, grade, black_marks, post, notes]

steps:
  Who are you?: [name, post]
  Characteristics: {say: Roll each one., fields: [body, hands, mind, will, hp, composure]}
  Skills: {say: Roll each one., fields: [scuffle, dodge, aim, locks, records, enquiries]}
  The shelves: {say: Sign for one of each., fields: [weapons, equipment]}

fields:
  # `from` offers the rows of a table, and `look_up` finds one of them.
  post: {from: "characters.md#posts", roll: '[](characters.md#posts "Post")'}
  cases: {label: Cases closed, min: 0, in_play: true}
  grade: {look_up: cases, from: "characters.md#grades", column: Grade}
  allowance: {look_up: cases, from: "characters.md#grades", column: Overtime, hidden: true}

  # A tap rolls the book's rule with this number.
  body: {min: 1, max: 99, default: 60, roll: 2d6 * 5 + 25, rule: Test}
  hands: {like: body}
  mind: {like: body}
  will: {like: body}
  scuffle: {like: body, default: 45, roll: body / 2 + 3d10 + 20 * (post = Porter)}
  dodge: {like: scuffle, roll: body / 2 + 3d10 + 20 * (post = Shunter)}
  aim: {like: scuffle, roll: hands / 2 + 3d10 + 20 * (post = Guard)}
  locks: {like: scuffle, roll: hands / 2 + 3d10 + 20 * (post = Fitter)}
  records: {like: scuffle, roll: mind / 2 + 3d10 + 20 * (post = Signaller)}
  enquiries: {like: scuffle, roll: will / 2 + 3d10 + 20 * (post = Inspector)}

  hp: {type: track, label: HP, default: 12, roll: body / 5, link: "fighting.md#harm"}
  composure: {type: track, default: 12, roll: will / 5, link: "rules.md#frights"}
  overtime: {type: track, max: allowance}
  black_marks: {type: boxes, max: 3}
  conditions: {type: choices, options: [Injured, Shaken], link: "rules.md#conditions"}

  # Each row has these fields. Picking a weapon fills those that its table has a column for.
  weapons:
    from: "gear.md#weapons"
    roll: '[](gear.md#weapons "Weapon")'
    rows:
      skill: {options: [Scuffle, Aim]}
      damage: dice
    rule: Attack
    with: {skill: "if(skill = Aim, aim, scuffle)"}
  equipment:
    from: "gear.md#equipment"
    roll: '[](gear.md#equipment "Article")'
    rows:
      armour: {min: 0, max: 3}
      worn: check
      stops: {formula: armour * worn, hidden: true}
  armour: {formula: equipment_stops} # This adds up one field of every row.
  notes: long text

rolls:
  Keep calm: {rule: Keep calm}

buttons:
  Take a blow:
    ask: damage
    set: {hp: "hp - max(0, damage - armour)"}
  First aid: {set: {hp: hp + 1d4}}
  A strong tea: {set: {composure: composure + 1d4}}
  Take leave:
    set: {hp: hp_max, composure: composure_max, overtime: overtime_max, conditions_injured: 0, conditions_shaken: 0}

# These last for as long as their condition holds.
while:
  conditions_injured: {body: body - 10, scuffle: scuffle - 10, dodge: dodge - 10}
  conditions_shaken: {will: will - 10, aim: aim - 10, enquiries: enquiries - 10}

# These happen once, as their condition comes to hold.
when:
  hp * 2 <= hp_max: {say: You are injured., set: {conditions_injured: 1}}
  hp = 0: {say: You are dying., tone: bad}
  composure = 0:
    say: You bolt.
    set: {composure: composure_max / 2, conditions_shaken: 1, black_marks: black_marks + 1}
  black_marks = 3: {say: You are pensioned off., tone: bad}
