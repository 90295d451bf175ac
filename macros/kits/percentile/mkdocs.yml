      # These words roll when they are tapped, in any page or stat block.
      rolls:
        "$n% to hit": "1d100<=$n"

nav:
  - Home: index.md
  - Your clerk: sheet.md
  - rules.md
  - characters.md
  - fighting.md
  - gear.md
  - foes.md
