NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
PYTHON ?= $(shell for each in python3 python3.11 python; do $$each $(NEW_ENOUGH) && echo $$each && break; done)
FAULTS ?= 50
# A file's tests stay together, since some share a server.
WORKERS := --numprocesses 2 --dist loadfile
# A second worker needs servers or a database of its own, which pays only in a long run.
IF_FULL_WORKERS := $(if $(THOUSAND_TEST_FULL),$(WORKERS))
BIN := .venv/bin
CATALOGUES := $(wildcard portal/locale/*/LC_MESSAGES/*.po)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: run install test test-core test-browser test-other-browsers test-postgres test-scaled chaos release-check bench lint messages lock

# Start the portal. Options go in ARGS: make run ARGS="--port 9000"
run: .venv/run.stamp
	$(BIN)/thousand serve $(ARGS)

install: .venv/dev.stamp

# Both at once: each fills the other's waits.
test: .venv/dev.stamp
	@echo "Running test-core and test-browser. Each reports when it ends."
	@$(MAKE) --no-print-directory --keep-going --jobs 2 $(addprefix --,$(filter output-sync,$(.FEATURES))) \
		test-core test-browser

test-core: .venv/dev.stamp
	$(BIN)/pytest $(WORKERS)

test-browser: .venv/dev.stamp
	@if $(BIN)/python -m tests.chromium; then \
		$(BIN)/pytest $(IF_FULL_WORKERS) tests/browser $(ARGS); \
	else \
		echo "LEFT OUT: the tests in tests/browser, because no browser could be started."; \
		echo "To run them, install Chromium (on Debian: apt-get install chromium), then: make test-browser"; \
		test "$$CI" != true; \
	fi

# Needs Firefox, WebKitGTK's driver and Xvfb.
test-other-browsers: .venv/dev.stamp
	@$(INSTALL) --editable ".[browsers]"
	$(BIN)/pytest tests/other_browsers $(ARGS)

# The next three start throwaway servers, and need PostgreSQL, Redis, Caddy and pebble to be installed.

test-postgres: .venv/dev.stamp
	$(BIN)/python -m tests.on_postgres $(IF_FULL_WORKERS) -m postgres $(ARGS)

test-scaled: .venv/dev.stamp
	$(BIN)/pytest tests/scaled $(ARGS)

chaos: .venv/dev.stamp
	CHAOS_FAULTS=$(FAULTS) $(BIN)/pytest --capture no tests/chaos $(ARGS)

# Every check, with nothing cut short: see tests/extent.py. A missing browser fails it.
release-check:
	CI=true THOUSAND_TEST_FULL=1 $(MAKE) --keep-going --jobs 1 lint test-other-browsers test test-postgres test-scaled chaos

bench: .venv/dev.stamp
	$(BIN)/python -m tools.benchmarks.moves $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Collect new strings into the catalogues. This alone needs gettext.
messages: .venv/dev.stamp
	$(BIN)/python manage.py makemessages --all --no-location --no-obsolete --no-wrap --ignore tests --ignore docs

lock: .venv/dev.stamp
	$(BIN)/uv pip compile pyproject.toml --extra dev --extra browsers --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

# Not $(BIN)/python, which is left behind when a Python without ensurepip fails to make the environment.
$(BIN)/pip:
	@$(or $(PYTHON),false) $(NEW_ENOUGH) || { \
		echo "Thousand needs Python 3.11 or later. Install it, or name it: make $(MAKECMDGOALS) PYTHON=/path/to/python"; \
		exit 1; \
	}
	$(PYTHON) -m venv .venv

# Installing also compiles the catalogues (see hatch_build.py).
.venv/run.stamp: pyproject.toml requirements.lock $(CATALOGUES) | $(BIN)/pip
	@echo "Installing into .venv. The first time takes a minute or two."
	@$(INSTALL) --editable .
	@echo > $@

.venv/dev.stamp: pyproject.toml requirements.lock $(CATALOGUES) | $(BIN)/pip
	@echo "Installing into .venv, with the tools for development."
	@$(INSTALL) uv
	@$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint requirements.lock --editable ".[dev]"
	@echo > $@; echo > .venv/run.stamp
