from django.urls import path

from campaigns.access import gm
from campaigns.views.generic import runs, shows
from pictures import views
from pictures.actions import remove_picture

urlpatterns = [
    path("pictures/", gm(shows("pictures/pictures.html")), name="pictures"),
    path("pictures/new/", views.upload, name="upload-picture"),
    path("pictures/<slug:key>/whole.webp", views.picture, {"part": "whole"}, name="picture"),
    path("pictures/<slug:key>/small.webp", views.picture, {"part": "thumbnail"}, name="thumbnail"),
    path("pictures/<slug:key>/remove/", gm(runs(remove_picture)), name="remove-picture"),
]
