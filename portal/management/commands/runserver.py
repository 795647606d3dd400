from typing import Any

from django.contrib.staticfiles.management.commands import runserver

from portal.serving import runtime


class Command(runserver.Command):
    help = "Runs `thousand serve`. Django's own server has no sockets, clocks or computer players."

    addr: str
    port: str

    def run(self, **options: Any) -> None:
        self.stdout.write("This is `thousand serve`, which does not reload when the code changes.")
        raise SystemExit(runtime.serve(host=self.addr, port=int(self.port)))
