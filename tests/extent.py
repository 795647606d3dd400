"""How far a matrix or a long run goes. `make release-check` sets THOUSAND_TEST_FULL, and runs all of each."""

import os

IS_FULL = bool(os.environ.get("THOUSAND_TEST_FULL"))


def extent(*, usual, full):
    """`usual` is a slice of `full` that still reaches every assertion of its test."""
    return full if IS_FULL else usual


def one_in(step, cases):
    """Every `step`th of a matrix's cases, or in a full run all of them."""
    return list(cases)[:: extent(usual=step, full=1)]
