import os
import sys
import threading
import webbrowser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from campaigns.actions.links import make_link
from hosting import database, demo, server, serving_lock, upkeep
from hosting.options import Options

REACH = {
    "computer": "Only this computer can reach it. For other devices, add --lan or --public-url.",
    "network": "Devices on this network can reach it. For friends elsewhere, add --public-url.",
    "anywhere": "Point your tunnel or proxy at http://127.0.0.1:{port}.",
}


class Command(BaseCommand):
    help = "Migrates, prints the host link, and serves."

    def handle(self, *args: Any, **kwargs: Any) -> None:
        with serving_lock.as_server():
            self.serve(settings.OPTIONS)

    def serve(self, options: Options) -> None:
        listener = server.listen(options)
        database.bring_up_to_date()
        host_link = options.url + make_link(None)
        lines = [
            f"Checkroom is serving at {options.url} (Ctrl+C stops it).",
            REACH[options.reach].format(port=options.port),
            f"Its data is in {options.data_dir}.",
            "",
            f"Host link (works once, for an hour): {host_link}",
        ]
        if options.demo:
            lines += ["", *demo.seat_links(options.url)]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
        if not options.no_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=[host_link], daemon=True).start()
        with upkeep.running():
            server.run(listener, options.workers)


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser over the links just printed."""
    return sys.platform in ("win32", "darwin") or bool(
        {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
    )
