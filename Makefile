PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check bench fuzz

run: .venv/installed
	@$(BIN)/housebook serve examples/table

# In order, so that each worker sets the Foundry table up once.
test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist loadscope --no-loadscope-reorder -q

check: .venv/installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent check

bench: .venv/installed-dev
	$(BIN)/python benchmarks/run.py

fuzz: .venv/installed-dev
	$(BIN)/python -m pip install --quiet atheris
	$(BIN)/python tools/fuzz.py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch .venv/installed $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
