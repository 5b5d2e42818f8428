PYTHON ?= python3
BIN := .venv/bin
PIP ?= $(BIN)/pip

.PHONY: install demo test test-fast lint postgres powershell agents resolve wheel

install: .venv/.base

.venv/.base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) install --quiet --editable '.[dev]'
	touch .venv/.base $@

# For the tests of the PostgreSQL back end, which start it themselves and skip without it.
postgres: .venv/.base
	test -x .venv/postgres/bin/initdb || \
		micromamba create --quiet --yes --prefix "$(CURDIR)/.venv/postgres" -c conda-forge postgresql pgvector

# For the test of a hook's command on Windows, which skips without it.
powershell: .venv/.base
	test -e .venv/powershell/bin/pwsh || \
		micromamba create --quiet --yes --prefix "$(CURDIR)/.venv/powershell" -c conda-forge powershell

# For the tests in the real coding agents, which skip without them. They take 1.4 GB.
agents: .venv/agents/.installed

.venv/agents/.installed: tests/real_agents/package.json
	mkdir -p $(@D) && cp $< $(@D)
	npm install --loglevel=error --no-audit --no-fund --no-package-lock --prefix $(@D)
	touch $@

# The demo names its own config and workspace, so it never uses a key or touches real memories.
DEMO := --config examples/demo.conf --workspace .demo

demo: .venv/.base
	rm -rf .demo
	$(BIN)/ov import examples/history.json $(DEMO) >/dev/null
	@echo
	$(BIN)/ov handbook $(DEMO)
	@echo
	$(BIN)/ov brief $(DEMO)
	@echo
	$(BIN)/ov check "make test" $(DEMO); test $$? = 1
	@echo
	$(BIN)/ov replay examples/history.json $(DEMO)

# The main job from a built wheel with no extras, outside the checkout.
wheel:
	folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && cd "$$folder" && \
	$(PYTHON) -m venv venv && venv/bin/pip wheel --quiet --no-deps "$(CURDIR)" && \
	venv/bin/pip install --quiet ./*.whl && \
	venv/bin/ov import "$(CURDIR)/examples/transcripts" --config "$(CURDIR)/examples/demo.conf" --workspace memory && \
	venv/bin/ov recall "refund an order" --config "$(CURDIR)/examples/demo.conf" --workspace memory | grep refund_order && \
	test -f venv/lib/*/site-packages/openviking/server/pages/templates/card.html && \
	venv/bin/ov serve --config "$(CURDIR)/examples/demo.conf" --workspace memory 2>&1 | grep "pip install"

# Without these floors, a resolver would answer a conflict with a years-old framework.
FRAMEWORKS := 'openai-agents>=0.30' 'langchain>=1.7' langchain-openai langgraph 'pydantic-ai>=2.84'

resolve: .venv/.dev
	for ours in . '.[server]'; do \
		printf '%s\n' "$$ours" $(FRAMEWORKS) | $(BIN)/uv pip compile --quiet - >/dev/null || exit 1; \
	done

# The tests start hundreds of processes, and some machines forbid them to cache their bytecode.
test: .venv/.dev
	$(BIN)/python -m compileall -q openviking openviking_cli
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

test-fast: .venv/.dev
	$(BIN)/python -m compileall -q openviking openviking_cli
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal -m "not slow"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
