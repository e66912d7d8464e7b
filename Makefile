PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements-dev.txt

.PHONY: run test crash-test lint docs picture bench

run: $(VENV)/.program
	@$(BIN)/jackblack-db simulate $(ARGS)

test: $(VENV)/.tools
	$(BIN)/pytest -n auto $(ARGS)

crash-test: $(VENV)/.tools
	CRASH_TEST_KILLS=100 $(BIN)/pytest tests/reliability/test_crashes.py

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/.tools
	$(BIN)/python -m scripts.generate_docs

picture: $(VENV)/.tools
	$(BIN)/python -m scripts.readme_picture

bench: $(VENV)/.tools
	$(INSTALL) -e '.[bench]'
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.program: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(INSTALL) -e .
	@$(BIN)/python -m compileall -q jackblack_db migrations
	@touch $@

$(VENV)/.tools: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@$(BIN)/python -m compileall -q jackblack_db migrations
	@touch $@ $(VENV)/.program
