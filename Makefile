PYTHON ?= python3
BIN := .venv/bin
# Passed on to `casewright serve`, pytest, the benchmark or uv: make run ARGS="--port 9000"
ARGS ?=
# More processes than cores, since some of the time goes in waiting for servers. Files are dealt
# out in their order, so that the short unit tests come last and fill the gaps.
PYTEST := $(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder
# The tests start hundreds of processes, which would each compile the sources.
unexport PYTHONDONTWRITEBYTECODE
# Not named in the recipe, which `make -n` would then run.
CHECKS := $(MAKE) --keep-going lint test-ui
UI := services/web/ui
NODE_MODULES := $(addsuffix /node_modules,$(UI) tests/integration/issuer tests/integration/typescript-client)
APP := services/web/casewright_web/static/index.html

.PHONY: run fuzz test test-all test-slow test-faults test-ui test-containers test-tools bench docs lint servers slow-tools browser fonts pins
# Two installs into one .venv must not overlap.
.NOTPARALLEL:
MAKEFLAGS += --no-print-directory

run: .venv/installed $(APP)
	$(BIN)/casewright serve --demo $(ARGS)

test: test-tools
	@rm -f build/junit.xml
	$(if $(ARGS),,scripts/side-by-side "$(CHECKS)") $(PYTEST) -m "not slow" --junitxml build/junit.xml $(ARGS)
	$(if $(ARGS),,$(BIN)/casewright check docs/assurance.ltac --root . --require supported)

# All that `make test` leaves out.
test-all: test-tools slow-tools
	$(if $(ARGS),,scripts/side-by-side tests/containers/run) $(PYTEST) -m slow $(ARGS)

test-slow: test-tools slow-tools
	$(PYTEST) -m "slow and not campaign" --junitxml build/junit-slow.xml $(ARGS)

test-faults: test-tools slow-tools
	$(PYTEST) -m campaign $(ARGS)

fuzz: .venv/installed-dev
	$(BIN)/pip install --quiet atheris
	rm -f build/fuzz/crash-*
	for reader in case table report proposal bundle; do \
		$(BIN)/python -m tests.fuzz $$reader $(or $(ARGS),300) build/fuzz || exit; done
	! ls build/fuzz/crash-* 2>/dev/null

test-ui: $(UI)/node_modules
	cd $(UI) && npm test --silent

test-containers: .venv/installed-dev
	tests/containers/run $(ARGS)

test-tools:
	@scripts/side-by-side "$(MAKE) $(NODE_MODULES) servers browser" $(MAKE) fonts

bench: servers .venv/installed-dev
	$(BIN)/python -m tests.benchmarks $(ARGS)

# Writes docs/reference from the code.
docs: .venv/installed
	$(BIN)/python -m tests.manual.reference

lint: .venv/installed-dev $(UI)/node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd $(UI) && npm run --silent check

servers:
	@scripts/require-programs nats-server redis-server pg_ctlcluster:postgresql

slow-tools:
	@scripts/require-programs prometheus nft:nftables ip:iproute2

browser:
	@scripts/require-programs chromium-headless-shell git

fonts: .venv/installed-dev
	@$(BIN)/python -c 'import typst; exit("Noto Sans CJK JP" not in typst.Fonts().families())' \
		|| scripts/install-packages fonts-noto-cjk fonts-liberation

$(NODE_MODULES): %/node_modules: %/package-lock.json
	@scripts/require-programs node:nodejs npm
	cd $* && npm ci --ignore-scripts --no-audit --no-fund

# The app holds the manual. Plain `docs` would name the target that writes the reference.
$(APP): $(UI)/node_modules $(UI)/index.html $(UI)/vite.config.js $(wildcard *.md) \
		$(shell find $(UI)/src $(UI)/manual docs/.)
	cd $(UI) && npm run --silent build -- --logLevel warn

# Pins what pyproject.toml newly asks for and keeps the rest. ARGS=--upgrade moves them all.
pins: | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --quiet \
		--no-annotate --custom-compile-command "make pins" --output-file requirements.txt $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit(\
		"Casewright needs Python 3.11 or later. Name one with PYTHON=python3.11.")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || scripts/install-packages python3-venv
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	@touch $@

.venv/installed-dev: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint requirements.txt --editable '.[dev]'
	@touch .venv/installed $@
