from django.urls import path

from history import views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/csv/", views.history_csv, name="history-csv"),
    path("history/markdown/", views.history_markdown, name="history-markdown"),
    path("history/cards/<slug:key>/", views.card, name="history-card"),
    path("history/fairness/", views.fairness, name="fairness"),
    path("rolls/<slug:key>/dice/", views.roll_dice, name="roll-dice"),
    path("rules/", views.rules, name="rules"),
]
