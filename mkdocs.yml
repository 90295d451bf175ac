site_name: Rollbook
site_description: Tabletop rules in which every rule can be rolled and every number is computed.
site_url: !ENV [SITE_URL, "http://localhost:8000/"]
copyright: The games belong to their authors. Dice by Pyodide (MPL-2.0). See the manual's credits.

theme:
  name: material
  font: false
  favicon: favicon.png
  icon:
    logo: material/dice-d20
  features:
    - navigation.instant
    - navigation.tabs
    - navigation.indexes
    - navigation.footer
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: rollbook
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: rollbook
      toggle: { icon: material/weather-sunny, name: Switch to light }

markdown_extensions:
  - admonition
  - attr_list
  - md_in_html
  - pymdownx.superfences

plugins:
  - search
  - rollbook:
      book_id: rollbook

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Home: index.md
  - Pool Party:
      - pool-party/index.md
      - Play: pool-party/play.md
      - pool-party/pools.md
      - pool-party/patterns.md
      - pool-party/thresholds.md
      - pool-party/initiative.md
      - pool-party/actions.md
      - pool-party/chains.md
      - pool-party/hordes.md
      - pool-party/bosses.md
      - pool-party/challenges.md
      - pool-party/other-dice.md
      - pool-party/bestiary.md
      - pool-party/designer.md
      - pool-party/odds.md
      - pool-party/rulings.md
      - pool-party/cheat-sheet.md
      - pool-party/glossary.md
  - Dice lab: dice-lab.md
