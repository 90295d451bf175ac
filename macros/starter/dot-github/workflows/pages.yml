# In the repository's settings, set Pages to deploy from GitHub Actions.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/rollbook
          key: rollbook-${{ hashFiles('requirements.txt') }}
      - id: pages
        uses: actions/configure-pages@v5
      - run: pip install -r requirements.txt
      - run: rollbook check
      - run: SOURCE_DATE_EPOCH="$(git log -1 --format=%ct)" mkdocs build --strict
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
