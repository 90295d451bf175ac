title: Climber
rules:
  Test:
    ask:
      stat: number
      bonus: {min: -5, max: 5}
    dice: {total: 1d20 + stat + bonus}
    outcomes:
      total >= 12: {say: Success., tone: good}
      otherwise: {say: Failure., tone: bad}
fields:
  might: {default: 12, modifier: (this - 10) / 2, rule: Test}
  grace: {like: might}
  haul: {type: dots, max: 3, modifier: might_mod + this, rule: Test}
  balance: {like: haul, modifier: grace_mod + this}
