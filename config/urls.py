from importlib.util import find_spec

from django.conf import settings
from django.urls import include, path

import campaigns.urls
import hosting.online.urls
import transfer.urls
import watchers.urls
from hosting import views

inside_a_campaign = [
    path("", include("checks.urls")),
    path("", include("history.urls")),
    path("", include("turns.urls")),
    path("", include("cast.urls")),
    path("", include("scenes.urls")),
    path("", include("handouts.urls")),
    path("", include("pictures.urls")),
    path("", include("watchers.urls")),
    path("", include("discord.urls")),
    path("", include("transfer.urls")),
    path("", include("hosting.online.urls")),
    *(path("", include(f"{app}.urls")) for app in settings.SYSTEMS if find_spec(f"{app}.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.urls")),
]

handler400 = views.bad_request

urlpatterns = [
    path("c/<slug:campaign>/", include(inside_a_campaign)),
    path("healthz", views.healthz, name="healthz"),
    *transfer.urls.outside,
    *hosting.online.urls.outside,
    *watchers.urls.outside,
    *campaigns.urls.outside,
]
