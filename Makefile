PYTHON ?= python3
BIN := .venv/bin

# A compiled module shadows its source, so a change to that source must install again.
BUILD := pyproject.toml setup.py $(wildcard pips_logic/search/*.p* pips_logic/core/validation.p*)

.PHONY: demo test lint bench clean

demo: .venv/installed
	$(BIN)/pips solve 2025-01-01 hard

test: .venv/installed-test
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict pips_logic
	$(BIN)/lint-imports --no-cache

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.engines
	$(BIN)/python -m benchmarks.hard_boards
	$(BIN)/python -m benchmarks.startup
# The rest measure the third-party puzzles themselves.
ifneq ($(wildcard $(or $(PIPS_TEST_DATA),../shared/data)/nyt),)
	$(BIN)/python -m benchmarks.reasoning
	$(BIN)/python -m benchmarks.generator
	$(BIN)/python -m benchmarks.drafts 1 2
	$(BIN)/python -m benchmarks.repairs
	$(BIN)/python -m benchmarks.fillomino
	$(BIN)/python -m benchmarks.screenshots
endif

clean:
	rm -rf .venv build dist *.egg-info pips_logic/core/*.so pips_logic/search/*.so

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: $(BUILD) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-%: $(BUILD) | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@ .venv/installed .venv/installed-test
