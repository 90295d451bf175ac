theme:
  name: material
  font: false
  features: [navigation.instant, navigation.prune, navigation.indexes, navigation.footer]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: rollbook
      toggle: { icon: material/weather-night, name: Switch to dark }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: rollbook
      toggle: { icon: material/weather-sunny, name: Switch to light }
  icon:
    logo: material/dice-d20
