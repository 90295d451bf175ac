title: Pedlar
fields:
  purse: {default: 15 gp, min: 0}
  cart: {type: list, from: wares.csv}
  load:
    formula: cart_weight + purse / 50
    exact: true
  worth:
    type: coins
    formula: purse + cart_price
buttons:
  Spend:
    ask: cost
    set: {purse: purse - cost}
  Buy a drink:
    set: {purse: purse - 4 cp}
