PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --only-binary=:all: --no-compile

# Wheels only, since compiling NumPy or Numba takes many minutes. A Python that is newer than the
# pinned versions has none of theirs, and gets the newest. Bytecode is compiled afterwards, on every
# core and not for the libraries' own tests; a file that will not compile is one that is never used.
define install
	@echo "Installing $(1) into $(VENV), which takes a minute or two..." >&2
	@$(PIP) -c requirements-dev.txt -e '$(2)' 2> $(VENV)/pinned.log || { \
	    echo "The pinned versions do not install here ($(VENV)/pinned.log); trying the newest..." >&2; \
	    $(PIP) -e '$(2)'; }
	@$(BIN)/python -m compileall -qq -j0 -x '/tests/' jackblack_db migrations $(VENV)/lib || true
endef

.PHONY: run test test-slow crash-test lint docs picture bench

run: $(VENV)/.program
	@$(BIN)/jackblack-db simulate $(ARGS)

test: $(VENV)/.tools
	$(BIN)/pytest -n auto -m 'not slow' $(ARGS)

test-slow: $(VENV)/.tools
	$(BIN)/pytest -n auto -m slow $(ARGS)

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
	$(PIP) --no-binary=rlcard -c requirements-dev.txt -e '.[bench]'
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.program: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(call install,jackblack-db,.)
	@touch $@

$(VENV)/.tools: pyproject.toml requirements-dev.txt | $(BIN)/python
	$(call install,jackblack-db and its development tools,.[dev])
	@touch $@ $(VENV)/.program
