from django.urls import include, path

import campaigns.urls
from config import views

inside_a_campaign = [
    path("", include("checks.urls")),
    path("", include("checks.review.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.urls")),
]

handler400 = views.bad_request

urlpatterns = [
    path("c/<slug:campaign>/", include(inside_a_campaign)),
    path("healthz", views.healthz, name="healthz"),
    path("", include("config.transfer.urls")),
    path("", include("hosting.online.urls")),
    *campaigns.urls.outside,
]
