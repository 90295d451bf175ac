      # These words roll when they are tapped, in any page or stat block.
      rolls:
        "${n}d6 to hit": "${n}d6>=5"

nav:
  - Home: index.md
  - Your courier: sheet.md
  - rules.md
  - characters.md
  - fighting.md
  - gear.md
  - foes.md
