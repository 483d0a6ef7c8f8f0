from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand
from django.utils import autoreload

from campaigns.actions.links import make_link
from hosting import address, server, serving_lock, upgrading


class Command(BaseCommand):
    help = "Serves for development, sockets included, and reloads when the code changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("addrport", nargs="?", default=str(settings.OPTIONS.port))
        parser.add_argument("--noreload", action="store_true")

    def handle(self, *args: Any, addrport: str, noreload: bool, **kwargs: Any) -> None:
        host, _, port = addrport.rpartition(":")
        if noreload:
            self.serve(host or "127.0.0.1", int(port))
        else:
            autoreload.run_with_reloader(self.serve, host or "127.0.0.1", int(port))

    def serve(self, host: str, port: int) -> None:
        autoreload.raise_last_exception()
        with serving_lock.as_server():
            upgrading.bring_up_to_date()
            url = f"http://127.0.0.1:{port}"
            self.stdout.write(f"Host link: {url}{make_link(None)}")
            self.stdout.flush()
            with address.serving_at(url):
                uvicorn.run(server.APPLICATION, host=host, port=port, **server.UVICORN)
