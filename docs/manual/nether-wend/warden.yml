title: Warden
name: "[](characters.md#names)"
subtitle: [trade, standing]
vitals: [pluck, favours] # These are always in view.

# Each section is a tab on a phone, and a column on a wide screen.
sections:
  Moves:
    Chance it: [stout, kind, odd]
    Other moves: [Read the signs, Bargain]
    Tools: [tools]
  Harm:
    Troubles: [conditions, forfeits]
    Recovery: [Sit by a fire, A week's peace]
  Story:
    Promises: [promises]
    Your place: [lessons, standing, trade, notes]

steps:
  Who are you?: [name, trade]
  Stats: {say: Roll these to take those of your trade., fields: [stout, kind, odd]}
  What you bring: {say: Take one tool and one promise., fields: [tools, promises]}

fields:
  # `from` offers the rows of a table. Its columns give trade_stout and so on.
  trade: {from: "characters.md#trades", roll: '[](characters.md#trades "Trade")'}
  lessons: {min: 0}
  standing: {look_up: lessons, from: "characters.md#standing", column: Standing}
  goodwill: {look_up: lessons, from: "characters.md#standing", column: Favours, hidden: true}

  # A tap rolls the book's rule with this stat.
  stout: {min: -1, max: 4, signed: true, roll: trade_stout, rule: Chance it}
  kind: {like: stout, roll: trade_kind}
  odd: {like: stout, roll: trade_odd}

  pluck: {type: track, max: 10, link: "fighting.md#harm"}
  favours: {type: track, max: goodwill}
  forfeits: {type: boxes, max: 3}
  conditions: {type: choices, options: [Weary, Bitter, Mazed], link: "fighting.md#conditions"}

  # Each row has these fields. Picking a tool fills in its blow.
  tools:
    from: "characters.md#tools"
    roll: '[](characters.md#tools "Tool")'
    rows: {blow: dice}
    rule: Stand your ground
    with: {stat: stout}
  promises:
    roll: "[](characters.md#old-promises)"
    rows:
      size: {options: {Small: 4, Solemn: 2, Great: 1}, default: Solemn}
      progress: {type: progress, boxes: 4, ticks: 4, step: size, rule: Keep your word}
  notes: long text

rolls:
  Read the signs: {rule: Read the signs, with: {stat: odd}}
  Bargain: {rule: Bargain, with: {stat: kind}}

buttons:
  Sit by a fire: {set: {pluck: pluck + 1d4}}
  A week's peace: {set: {pluck: pluck_max, favours: favours + 1}}

# These last for as long as their condition holds.
while:
  conditions_weary: {stout: stout - 1}
  conditions_bitter: {kind: kind - 1}
  conditions_mazed: {odd: odd - 1}

# These happen once, as their condition comes to hold.
when:
  pluck = 0: {say: You fall. The wood keeps something., set: {forfeits: forfeits + 1}}
  forfeits = 3: {say: You walk into the trees., tone: bad}
