site_name: "@TITLE@"
site_url: !ENV [SITE_URL, "http://localhost:8000/"]

theme:
  name: material
  font: false
  features: [navigation.instant, navigation.prune, navigation.footer]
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

markdown_extensions: [admonition, attr_list, md_in_html]

plugins:
  - search
  - rollbook:
      # Readers' saves are kept under this name, so leave it be if you rename the book.
      book_id: "@ID@"
