import os

import django
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
django.setup(set_prefix=False)

# These need the app registry, which the line above fills.
from portal.backends.assets import with_assets  # noqa: E402
from portal.door.handler import Handler  # noqa: E402
from portal.routing import sockets  # noqa: E402

pages = Handler()
application = ProtocolTypeRouter(
    {
        "http": ASGIStaticFilesHandler(pages) if settings.DEBUG else with_assets(pages),
        "websocket": sockets,
    }
)
