from django.urls import path

from history import views
from history.recap import views as recap

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/csv/", views.history_csv, name="history-csv"),
    path("history/markdown/", views.history_markdown, name="history-markdown"),
    path("history/cards/<slug:key>/", views.card, name="history-card"),
    path("history/entries/<slug:key>/", views.in_place, name="in-place"),
    path("history/sessions/", recap.sessions, name="sessions"),
    path("history/sessions/<slug:key>/", recap.session, name="session"),
    path("history/sessions/<slug:key>/markdown/", recap.session_markdown, name="session-markdown"),
    path("history/sessions/<slug:key>/edit/", recap.edit_recap, name="name-session"),
    path("history/entries/<slug:key>/recap/", recap.choose_for_recap, name="choose-for-recap"),
    path("history/fairness/", views.fairness, name="fairness"),
    path("copy/", views.take_home, name="home-copy"),
    path("rolls/<slug:key>/dice/", views.roll_dice, name="roll-dice"),
    path("rules/", views.rules, name="rules"),
]
