"""Pages run in small pools of threads, and sockets on the event loop."""

import gc
import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

# These import models, so Django must be set up first.
from campaigns.live.hub import Hub  # noqa: E402
from campaigns.live.socket import NoSuchSocket, RoomSocket  # noqa: E402
from config.transfer import jobs  # noqa: E402
from hosting.pages import Message, Pages, Receive, Send  # noqa: E402

pages = Pages()

gc.freeze()  # what is loaded by now lives for ever, so no collection need walk it


async def lifespan(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    hub = scope["state"]["hub"] = Hub()
    async with hub.running(), pages.running(), jobs.tidying():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


sockets = [
    path("c/<slug:campaign>/live/", RoomSocket.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]

application = ProtocolTypeRouter(
    {
        "http": pages,
        "websocket": CookieMiddleware(URLRouter(sockets)),
        "lifespan": lifespan,
    }
)
