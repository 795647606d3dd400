PYTHON ?= python3
FAULTS ?= 50
# Tests that use no database, or start an embedded portal of their own.
SAME_ON_POSTGRES := engine bots test_arena.py test_advise.py test_replay.py api/test_docs.py \
	tournaments/test_restart.py portal/test_backups.py portal/test_first_use.py portal/test_runtime.py portal/test_wheel.py
BIN := .venv/bin
CATALOGUES := $(wildcard portal/locale/*/LC_MESSAGES/*.po)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: run install test test-core test-browser test-postgres test-scaled chaos bench lint messages lock

# Start the portal. Options go in ARGS: make run ARGS="--port 9000"
run: .venv/run.stamp
	$(BIN)/thousand serve $(ARGS)

install: .venv/dev.stamp

test: test-core test-browser

test-core: .venv/dev.stamp
	$(BIN)/pytest --numprocesses 2

test-browser: .venv/dev.stamp
	@if $(BIN)/python -m tests.chromium; then \
		$(BIN)/pytest tests/browser $(ARGS); \
	else \
		echo "LEFT OUT: the tests in tests/browser, because no browser could be started."; \
		echo "To run them, install Chromium (on Debian: apt-get install chromium), then: make test-browser"; \
		test "$$CI" != true; \
	fi

# The next three start throwaway servers, and need PostgreSQL, Redis and nginx to be installed.

test-postgres: .venv/dev.stamp
	$(BIN)/python -m tests.on_postgres --numprocesses 2 $(addprefix --ignore=tests/,$(SAME_ON_POSTGRES)) $(ARGS)

test-scaled: .venv/dev.stamp
	$(BIN)/pytest tests/scaled $(ARGS)

chaos: .venv/dev.stamp
	CHAOS_FAULTS=$(FAULTS) $(BIN)/pytest --capture no tests/chaos $(ARGS)

bench: .venv/dev.stamp
	$(BIN)/python -m tests.benchmarks.moves $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Collect new strings into the catalogues. This alone needs gettext.
messages: .venv/dev.stamp
	$(BIN)/python manage.py makemessages --all --no-location --no-obsolete --no-wrap --ignore tests --ignore docs

lock: .venv/dev.stamp
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv .venv

# Installing also compiles the catalogues (see hatch_build.py).
.venv/run.stamp: pyproject.toml requirements.lock $(CATALOGUES) | $(BIN)/python
	$(INSTALL) --editable .
	touch $@

.venv/dev.stamp: pyproject.toml requirements.lock $(CATALOGUES) | $(BIN)/python
	$(INSTALL) --editable ".[dev]"
	touch $@ .venv/run.stamp
