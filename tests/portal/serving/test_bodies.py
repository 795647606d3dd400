from io import BytesIO

from core.limits import MAX_BODY_BYTES
from portal.serving.bodies import BoundedRequest

CHUNK = b" " * 65536


def test_no_more_of_a_body_is_spooled_than_shows_it_to_be_too_large():
    request = BoundedRequest.__new__(BoundedRequest)
    request.content = BytesIO()

    for _ in range(200):
        request.handleContentChunk(CHUNK)

    assert request.content.tell() == MAX_BODY_BYTES + len(CHUNK)
