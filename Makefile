PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test lint

install: .venv/.base

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: .venv/.base
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

# The demo names its own config and workspace, so it never uses a key or touches real memories.
DEMO := --config examples/demo.conf --workspace .demo

demo: .venv/.base
	rm -rf .demo
	$(BIN)/ov import examples/transcripts $(DEMO)
	@echo
	$(BIN)/ov recall "My blender arrived broken, can I get my money back?" --limit 1 $(DEMO)

# The tests start hundreds of processes, and some machines forbid them to cache their bytecode.
test: .venv/.dev
	$(BIN)/python -m compileall -q openviking openviking_cli
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
