      # These words roll when they are tapped, in any page or stat block.
      rolls:
        "$n to hit": "1d20+$n"

nav:
  - Home: index.md
  - Your wader: sheet.md
  - rules.md
  - characters.md
  - fighting.md
  - gear.md
  - foes.md
