import os
import sys
import threading
import webbrowser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from campaigns.actions.links import make_link
from hosting import address, demo, server, serving_lock, upgrading, upkeep
from hosting.online import terminal
from hosting.online.sharing import sharing
from hosting.options import Options


class Command(BaseCommand):
    help = "Migrates, prints the host link, and serves."

    def handle(self, *args: Any, **kwargs: Any) -> None:
        options = settings.OPTIONS
        with serving_lock.as_server():
            listeners = server.listen(options)
            upgrading.bring_up_to_date()
            with address.serving_at(options.url):
                self.welcome(options)
                with upkeep.running(), sharing.offered(options, self.say):
                    server.run(listeners, options.workers)

    def welcome(self, options: Options) -> None:
        host_link = options.url + make_link(None)
        lines = [
            f"Checkroom is serving at {options.url} (Ctrl+C stops it).",
            *terminal.reach(options),
            f"Its data is in {options.data_dir}.",
            "",
            f"Host link (works once, for an hour): {host_link}",
        ]
        if options.demo:
            lines += ["", *demo.seat_links(options.url)]
        self.say("\n".join(lines))
        if not options.no_browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=[host_link], daemon=True).start()

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser over the links just printed."""
    return sys.platform in ("win32", "darwin") or bool(
        {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
    )
