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
          key: rollbook-${{ hashFiles('macros/runtime/fetch.py', 'macros/runtime/esbuild.py', 'macros/site/libraries.py') }}
      - run: sudo apt-get update -qq && sudo apt-get install -y -qq mosquitto webkit2gtk-driver xvfb xauth
      - run: |
          GOBIN="$RUNNER_TEMP/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"
      - run: .ci/run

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
          key: rollbook-${{ hashFiles('macros/runtime/fetch.py', 'macros/runtime/esbuild.py', 'macros/site/libraries.py') }}
      - run: pip install --constraint constraints.txt --editable ".[site]"
      # A pull request that mends a broken book has nothing to be compared with, and must pass.
      - name: What this does to the game
        run: |
          rollbook diff HEAD^ >> "$GITHUB_STEP_SUMMARY" ||
            echo "The two versions could not be compared. The log says why." >> "$GITHUB_STEP_SUMMARY"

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
          key: rollbook-${{ hashFiles('macros/runtime/fetch.py', 'macros/runtime/esbuild.py', 'macros/site/libraries.py') }}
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
    if: github.event_name == 'push'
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
