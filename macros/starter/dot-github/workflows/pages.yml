# In the repository's settings, set Pages to deploy from GitHub Actions.
name: Publish

on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # A pull request is checked, and its summary says what it does to the game. It is never deployed.
  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      # This is the pull request as merged, and its first parent is the branch that it joins.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/cache@v5
        with:
          path: ~/.cache/rollbook
          key: rollbook-${{ hashFiles('requirements.txt') }}
      - run: pip install -r requirements.txt
      # A pull request that mends a broken book has nothing to be compared with, and must pass.
      - name: What this does to the game
        run: |
          rollbook diff HEAD^ >> "$GITHUB_STEP_SUMMARY" ||
            echo "The two versions could not be compared. The log says why." >> "$GITHUB_STEP_SUMMARY"
      - run: rollbook check
      - run: mkdocs build --strict

  build:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - uses: actions/cache@v5
        with:
          path: ~/.cache/rollbook
          key: rollbook-${{ hashFiles('requirements.txt') }}
      - id: pages
        uses: actions/configure-pages@v6
      - run: pip install -r requirements.txt
      - run: rollbook check
      - run: SOURCE_DATE_EPOCH="$(git log -1 --format=%ct)" mkdocs build --strict
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # The only job that may write. It runs none of the book's code, and none of its packages.
  deploy:
    if: github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
