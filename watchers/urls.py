from django.urls import path

from campaigns.access import gm
from campaigns.views.generic import runs, shows
from watchers import views
from watchers.actions import end_link, make_link, replace_link

A_PICTURE = "watch/<slug:token>/pictures/<slug:key>/"

outside = [
    path("watch/<slug:token>/", views.watch, name="watch"),
    path("watch/<slug:token>/stream/", views.watch, {"is_stream": True}, name="watch-stream"),
    path("watch/<slug:token>/feed/earlier/", views.earlier, name="watch-earlier"),
    path("watch/<slug:token>/feed/catch-up/", views.catch_up, name="watch-catch-up"),
    path("watch/<slug:token>/read/<slug:key>/", views.read, name="watch-handout"),
    path(f"{A_PICTURE}whole.webp", views.picture, {"part": "whole"}, name="watch-picture"),
    path(f"{A_PICTURE}small.webp", views.picture, {"part": "thumbnail"}, name="watch-thumbnail"),
]

urlpatterns = [
    path("watch-link/", gm(shows("watchers/link.html")), name="watch-link"),
    path("watch-link/make/", gm(runs(make_link, then=views.card)), name="make-watch-link"),
    path("watch-link/replace/", gm(runs(replace_link, then=views.card)), name="replace-watch-link"),
    path("watch-link/end/", gm(runs(end_link, then=views.card)), name="end-watch-link"),
]
