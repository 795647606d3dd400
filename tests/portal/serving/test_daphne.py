"""What portal/serving assumes of Daphne. An override that no longer overrides would fail in silence."""

import pytest

from portal.serving.bodies import BoundedRequest
from portal.serving.protocol import CorrectedProtocol


@pytest.mark.parametrize("ours", [BoundedRequest, CorrectedProtocol])
def test_each_of_our_methods_replaces_one_of_daphnes(ours):
    methods = {name for name, value in vars(ours).items() if callable(value) and not name.startswith("_")}

    assert methods
    assert methods <= set(dir(ours.__base__))
