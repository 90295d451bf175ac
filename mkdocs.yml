site_name: Rollbook
site_description: Tabletop rules in which every rule can be rolled and every number is computed.
site_url: !ENV [SITE_URL, "http://localhost:8000/"]
copyright: The games belong to their authors. Dice by Pyodide (MPL-2.0). See the manual's credits.

exclude_docs: /cookbook.py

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
  - pymdownx.snippets:
      base_path: !relative $config_dir
      check_paths: true

plugins:
  - search
  - rollbook:
      book_id: rollbook
      modules: [docs.cookbook]
      relay: !ENV [RELAY, ""]
      redirects:
        manual/limits/#formats: manual/formats/
        manual/no-python/#amounts: manual/sheets/#amounts
        manual/sharing/#limits: manual/limits/#sharing
  - mkdocstrings:
      enable_inventory: false
      handlers:
        python:
          options:
            heading_level: 3
            show_root_toc_entry: false
            show_source: false
            show_bases: false
            show_labels: false
            separate_signature: true
            show_signature_annotations: true
            docstring_section_style: list
            filters: ["!^_", "!^(html|text|control|describe)$"]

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
      - Cheat sheet: pool-party/cheat-sheet.md
      - pool-party/glossary.md
  - Homebrew d20:
      - homebrew-d20/index.md
      - Play: homebrew-d20/play.md
      - GM screen: homebrew-d20/gm.md
      - homebrew-d20/characters.md
      - homebrew-d20/body.md
      - homebrew-d20/acting.md
      - homebrew-d20/luck.md
      - homebrew-d20/healing.md
      - homebrew-d20/odds.md
      - homebrew-d20/design-notes.md
      - homebrew-d20/rulings.md
      - Cheat sheet: homebrew-d20/cheat-sheet.md
      - homebrew-d20/glossary.md
  - Alpha 2.0:
      - alpha/index.md
      - Play: alpha/play.md
      - GM screen: alpha/gm.md
      - alpha/characters.md
      - alpha/checks.md
      - alpha/combat.md
      - alpha/magic.md
      - alpha/odds.md
      - alpha/rulings.md
      - Cheat sheet: alpha/cheat-sheet.md
      - alpha/glossary.md
  - New Combat:
      - new-combat/index.md
      - Play: new-combat/play.md
      - new-combat/loadout.md
      - new-combat/armoury.md
      - new-combat/turns.md
      - new-combat/attacks.md
      - new-combat/defences.md
      - new-combat/exchange.md
      - new-combat/perks.md
      - new-combat/workbench.md
      - new-combat/odds.md
      - new-combat/rulings.md
      - new-combat/left-for-later.md
      - Cheat sheet: new-combat/cheat-sheet.md
      - new-combat/glossary.md
  - Dice lab: dice-lab.md
  - Manual:
      - manual/index.md
      - manual/tutorial.md
      - manual/kits.md
      - A kit's game:
          - manual/nether-wend/index.md
          - manual/nether-wend/sheet.md
          - manual/nether-wend/rules.md
          - manual/nether-wend/characters.md
          - manual/nether-wend/fighting.md
          - manual/nether-wend/foes.md
      - manual/existing-book.md
      - manual/dialects.md
      - manual/shape.md
      - manual/authoring.md
      - manual/rules.md
      - manual/random-tables.md
      - manual/no-python.md
      - manual/sheets.md
      - manual/sheet-sources.md
      - manual/sheet-in-play.md
      - manual/notation.md
      - manual/cookbook.md
      - manual/look.md
      - manual/languages.md
      - manual/deploying.md
      - manual/sharing.md
      - manual/command-line.md
      - manual/zensical.md
      - manual/limits.md
      - manual/credits.md
      - manual/python.md
      - manual/formats.md
      - manual/architecture.md
      - manual/performance.md
