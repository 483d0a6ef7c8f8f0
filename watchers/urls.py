from django.urls import path

from watchers import actions, views

outside = [
    path("watch/<slug:token>/", views.watch, name="watch"),
    path("watch/<slug:token>/stream/", views.watch, {"is_stream": True}, name="watch-stream"),
    path("watch/<slug:token>/feed/earlier/", views.earlier, name="watch-earlier"),
    path("watch/<slug:token>/feed/catch-up/", views.catch_up, name="watch-catch-up"),
]

urlpatterns = [
    path("watch-link/", views.link_card, name="watch-link"),
    *(
        path(f"watch-link/{verb}/", views.change_link, {"change": act}, name=f"{verb}-watch-link")
        for verb, act in (
            ("make", actions.make_link),
            ("replace", actions.replace_link),
            ("end", actions.end_link),
        )
    ),
]
