from django.urls import path

from cast.views import importing, page

urlpatterns = [
    path("characters/", page.characters, name="cast"),
    path("cast/search/", page.search, name="search-cast"),
    path("cast/change/", page.change, name="change-npcs"),
    path("cast/download/", page.download, name="cast-csv"),
    path("cast/members/<slug:key>/", page.member, name="cast-member"),
    path("cast/import/", importing.read_roster, name="read-roster"),
    path("cast/import/<slug:key>/", importing.preview, name="preview-roster"),
    path("cast/import/<slug:key>/save/", importing.save, name="save-roster"),
]
