from django.urls import path

from campaigns.access import gm
from campaigns.views.generic import runs
from cast.actions.several import change_npcs
from cast.forms import ChangeForm
from cast.views import importing, page

urlpatterns = [
    path("characters/", page.characters, name="cast"),
    path("cast/search/", page.search, name="search-cast"),
    path("cast/change/", gm(runs(change_npcs, ChangeForm)), name="change-npcs"),
    path("cast/download/", page.cast_csv, name="cast-csv"),
    path("cast/members/<slug:key>/", page.member, name="cast-member"),
    path("cast/import/", importing.read_roster, name="read-roster"),
    path("cast/import/<slug:key>/", importing.preview, name="preview-roster"),
    path("cast/import/<slug:key>/save/", importing.save, name="save-roster"),
]
