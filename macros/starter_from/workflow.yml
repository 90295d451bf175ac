# In the repository's settings, set Pages to deploy from GitHub Actions.
name: Publish with Rollbook

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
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
          key: rollbook-${{ hashFiles('**/.rollbook/requirements.txt') }}
      - id: pages
        uses: actions/configure-pages@v6
      - run: pip install -r requirements.txt
        working-directory: "@OWN@"
      # A dead link is only a warning. To have warnings stop the book too, add --strict.
      - run: SOURCE_DATE_EPOCH="$(git log -1 --format=%ct)" rollbook build --verbose -d "$RUNNER_TEMP/site"
        working-directory: "@OWN@"
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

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
