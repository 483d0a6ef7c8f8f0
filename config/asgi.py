"""Pages run in small pools of threads, and sockets on the event loop."""

import gc
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

# These import models, so Django must be set up first.
from campaigns.live.hub import Hub  # noqa: E402
from campaigns.live.socket import NoSuchSocket, RoomSocket  # noqa: E402
from discord.courier import Courier  # noqa: E402
from hosting.lifespan import Lifespan  # noqa: E402
from hosting.pages import Message, Pages  # noqa: E402
from transfer import jobs  # noqa: E402
from watchers.live import WatchSocket, new_gallery  # noqa: E402

pages = Pages()

gc.freeze()  # what is loaded by now lives for ever, so no collection need walk it
gc.set_threshold(20_000)  # a request's objects are then gone before a collection would keep them
# A roll gives up Python's lock at each query. Beside a busy thread, each would cost it 5 ms.
sys.setswitchinterval(0.001)


@asynccontextmanager
async def services() -> AsyncIterator[Message]:
    gallery = new_gallery()
    hub = Hub(gallery)
    async with (
        gallery.running(),
        hub.running(),
        pages.running(),
        jobs.tidying(),
        Courier().running(),
    ):
        yield {"hub": hub, "gallery": gallery}


sockets = [
    path("c/<slug:campaign>/live/", RoomSocket.as_asgi()),
    path("watch/<slug:token>/live/", WatchSocket.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]

router = ProtocolTypeRouter({"http": pages, "websocket": CookieMiddleware(URLRouter(sockets))})
application = Lifespan(router, services)
