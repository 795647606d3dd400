"""The bytes of a first visit to a table: the page and all that it loads, compressed."""

import gzip
import re
from urllib.parse import urljoin
from urllib.request import ProxyHandler, Request, build_opener

LOADED = re.compile(r'(?:src|href)="(/static/[^"#]+)|from "(\.[^"]+)"')


def first_load(url, session):
    opener, waiting, seen, total = build_opener(ProxyHandler({})), [url], {url}, 0
    while waiting:
        address = waiting.pop()
        headers = {"Accept-Encoding": "gzip", "Cookie": f"sessionid={session}"}
        with opener.open(Request(address, headers=headers)) as response:
            body = response.read()
            total += len(body)
            if response.headers["Content-Encoding"] == "gzip":
                body = gzip.decompress(body)
        found = {urljoin(address, "".join(match)) for match in LOADED.findall(body.decode(errors="replace"))}
        waiting += found - seen
        seen |= found
    return total
