name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        # Each compiles the engine by a different route: under Node, and with pyodide-build.
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/cache@v5
        with:
          path: ~/.cache/rollbook
          key: rollbook-${{ hashFiles('macros/runtime/fetch.py', 'macros/site/libraries.py') }}
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq webkit2gtk-driver xvfb xauth
      - run: .ci/run

  build:
    if: github.event_name == 'push'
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
          key: rollbook-${{ hashFiles('macros/runtime/fetch.py', 'macros/site/libraries.py') }}
      - id: pages
        uses: actions/configure-pages@v6
      - run: SOURCE_DATE_EPOCH="$(git log -1 --format=%ct)" make build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # The only job that may write. It runs none of the book's code, and none of its packages.
  deploy:
    needs: [test, build]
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
