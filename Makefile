PYTHON ?= python3
BIN := .venv/bin
CATALOGUES := $(wildcard portal/locale/*/LC_MESSAGES/*.po)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock

.PHONY: run test lint messages lock

# Start the portal. Options go in ARGS: make run ARGS="--port 9000"
run: .venv/run.stamp
	$(BIN)/thousand serve $(ARGS)

test: .venv/dev.stamp
	$(BIN)/pytest --numprocesses 2
	command -v chromium || command -v chromium-browser || command -v google-chrome || $(BIN)/playwright install chromium
	$(BIN)/pytest tests/browser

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
