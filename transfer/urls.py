from django.urls import include, path

from transfer.views import campaigns, characters

inside_a_campaign = [
    path("export/", campaigns.export_campaign, name="export-campaign"),
    path("export/progress/", campaigns.export_progress, name="export-progress"),
    path("export/download/", campaigns.download_export, name="download-export"),
    path("characters/<slug:key>/export/", characters.export_character, name="export-character"),
    path("import-character/", characters.import_character, name="import-character"),
    path("arrivals/<slug:key>/accept/", characters.accept_character, name="accept-character"),
    path("arrivals/<slug:key>/turn-back/", characters.turn_back, name="turn-back-character"),
]

urlpatterns = [
    path("import/", campaigns.import_campaign, name="import-campaign"),
    path("import/progress/", campaigns.import_progress, name="import-progress"),
    path("c/<slug:campaign>/", include(inside_a_campaign)),
]
