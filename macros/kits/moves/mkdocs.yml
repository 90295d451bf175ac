
nav:
  - Home: index.md
  - Your warden: sheet.md
  - rules.md
  - characters.md
  - fighting.md
  - foes.md
