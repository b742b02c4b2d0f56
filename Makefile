# The first of these that is Python 3.11 to 3.14. `make PYTHON=...` names another.
PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11
FITS := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null
FITTING = $(shell for python in $(PYTHON); do $$python $(FITS) && echo $$python && break; done)
NO_PYTHON := This needs Python 3.11 to 3.14, and found none among: $(PYTHON). Install one, \
	or run `uv run dicetable play`, which fetches its own: see README.md
BIN := .venv/bin
JS := node_modules/.bin
# Without --prefer-binary, pip would compile the newest OpenCV on a Mac that has a wheel for an older one.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary --editable

.PHONY: demo play test lint environment broken

demo: .venv/.runs
	$(BIN)/dicetable demo --with-computers

play: .venv/.runs
	$(BIN)/dicetable play

test: .venv/.tests
	$(BIN)/pytest --numprocesses auto --dist worksteal

lint: .venv/.tests node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(JS)/biome ci --error-on-warnings
	$(JS)/tsc
	cmp node_modules/preact/dist/preact.module.js server/web/static/vendor/preact/preact.module.js
	cmp node_modules/@preact/signals-core/dist/signals-core.module.js server/web/static/vendor/signals-core/signals-core.module.js

# An environment that is half made, of an unfit Python, or moved from another folder is made again.
.venv/.runs: pyproject.toml $(shell $(BIN)/dicetable --version >/dev/null 2>&1 || echo broken)
	@$(BIN)/python $(FITS) && $(BIN)/pip --version >/dev/null 2>&1 || $(MAKE) --no-print-directory environment
	$(INSTALL) .
	touch $@

environment:
	$(or $(FITTING),$(error $(NO_PYTHON))) -m venv --clear .venv

.venv/.tests: .venv/.runs
	$(INSTALL) '.[dev]'
	touch $@

node_modules: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@
