PYTHON ?= python3
BIN := .venv/bin
NPM_BIN := .lint/node_modules/.bin
WEBKIT := webkit2gtk-driver xvfb xauth fonts-liberation
export NO_MKDOCS_2_WARNING := 1

.PHONY: serve build test webkit zensical mosquitto lint workflows format bench messages pdf browser bytecode

serve: .venv/.site
	RELAY=local $(BIN)/mkdocs serve

build: .venv/.site
	$(BIN)/mkdocs build --strict

# Three keep two cores busy, since browser tests often wait.
test: browser bytecode
	$(BIN)/pytest -n 3 --dist worksteal $(ARGS)

mosquitto: browser
	MOSQUITTO=mosquitto $(BIN)/pytest site_tests/browser/test_live_table.py $(ARGS)

# Debian's packages are installed only for root. Anyone else is told what is missing.
webkit: .venv/.webkit
	@command -v WebKitWebDriver >/dev/null && command -v xvfb-run >/dev/null || \
	  { [ "$$(id -u)" = 0 ] && apt-get update -qq && \
	    apt-get install -y -qq --no-install-recommends $(WEBKIT); } || \
	  { echo "The WebKit tests need Debian's $(WEBKIT)." >&2; exit 1; }
	xvfb-run --auto-servernum $(BIN)/pytest site_tests/webkit $(ARGS)

zensical: browser .venv/.zensical
	$(BIN)/pytest site_tests/zensical $(ARGS)

bench: browser bytecode
	$(BIN)/python -m site_tests.benchmarks $(ARGS)

messages: .venv/.test
	$(BIN)/python -m site_tests.messages

pdf: browser
	$(BIN)/rollbook pdf

lint: .venv/.lint .lint/node_modules/.installed workflows
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NPM_BIN)/biome ci --error-on-warnings macros
	for project in .lint/tsconfig.*.json; do $(NPM_BIN)/tsc --checkJs -p $$project || exit 1; done
	node .lint/browsers.mjs

# Its makers publish no package for pip or npm, so it comes from PATH or from conda-forge.
workflows: export PATH := $(PATH):$(CURDIR)/.lint/actionlint/bin
workflows:
	@command -v actionlint >/dev/null || \
	  micromamba create -q -y -p $(CURDIR)/.lint/actionlint -c conda-forge actionlint=1.7.12 || \
	  { echo "Checking the workflows needs actionlint, or micromamba to fetch it." >&2; exit 1; }
	actionlint .github/workflows/*.yml macros/starter/dot-github/workflows/*.yml macros/starter_from/workflow.yml

format: .venv/.lint .lint/node_modules/.installed
	$(BIN)/ruff format .
	$(NPM_BIN)/biome check --write macros

browser: .venv/.test
	$(BIN)/python -m macros.chromium

# pip compiles MkDocs and any installed Rollbook, but not an editable one.
bytecode: .venv/.test
	$(BIN)/python -m compileall -q macros rules_engine

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Each stamp stands for one of the extras in pyproject.toml.
.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[$*]"
	touch $@

.lint/node_modules/.installed: .lint/package.json
	npm install --prefix .lint --no-package-lock --no-audit --no-fund
	touch $@
