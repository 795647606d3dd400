"""Static files: fingerprinted, compressed once, and served beside Django."""

import hashlib
from pathlib import Path

from asgiref.typing import ASGI3Application
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

FINGERPRINTED = r"\.[0-9a-f]{12}\.\w+$"


class AssetStorage(CompressedManifestStaticFilesStorage):
    # Django's own support for module imports also reads libraries' comments, and trips over htmx's.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((r'(?P<matched>from "(?P<url>\.[^"]+)")', 'from "%(url)s"'),)),
    )


def collect() -> None:
    """Run collectstatic, unless the files are the ones collected last time."""
    digest = hashlib.sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list([]), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            stamp.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, clear=True, verbosity=0)
            stamp.write_text(digest.hexdigest())


def with_assets(application: ASGI3Application) -> ASGI3Application:
    return ServeStaticASGI(
        application, root=settings.STATIC_ROOT, prefix=settings.STATIC_URL, immutable_file_test=FINGERPRINTED
    )
