from django.urls import path

from campaigns.access import gm, member
from campaigns.views.generic import runs
from transfer.arrivals import accept_character, turn_back
from transfer.views import adventures, campaigns, characters

outside = [
    path("import/", campaigns.import_campaign, name="import-campaign"),
    path("import/progress/", campaigns.import_progress, name="import-progress"),
]

urlpatterns = [
    path("export/", campaigns.export_campaign, name="export-campaign"),
    path("export/progress/", campaigns.export_progress, name="export-progress"),
    path("export/download/", campaigns.download_export, name="download-export"),
    path("characters/<slug:key>/export/", characters.export_character, name="export-character"),
    path("import-character/", characters.import_character, name="import-character"),
    path("adventure/download/", adventures.download_adventure, name="download-adventure"),
    path("adventure/", adventures.preview, name="preview-adventure"),
    path("adventure/bring/", adventures.bring, name="bring-adventure"),
    path("arrivals/<slug:key>/accept/", gm(runs(accept_character)), name="accept-character"),
    path("arrivals/<slug:key>/turn-back/", member(runs(turn_back)), name="turn-back-character"),
]
