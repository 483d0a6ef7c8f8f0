from django.urls import include, path

from campaigns.access import gm
from campaigns.views.generic import back_to, runs, shows
from scenes.actions.preparing import (
    cast_by_name,
    cast_npc,
    drop_npc,
    move_scene,
    remove_scene,
    save_stage,
    set_wings,
)
from scenes.actions.ready_calls import make_ready_call, remove_ready_call
from scenes.forms import CastingForm, NameForm, PartForm, ScenePlaceForm
from scenes.views import preparing, ready_calls, running

one_scene = [
    path("", preparing.page, name="scene"),
    path("start/", running.start, name="start-scene"),
    path("end/", running.end, name="end-scene"),
    path("reset/", running.reset, name="reset-scene"),
    path("copy/", preparing.copy, name="copy-scene"),
    path("move/", gm(runs(move_scene, ScenePlaceForm)), name="move-scene"),
    path("remove/", gm(runs(remove_scene, then=back_to("scenes"))), name="remove-scene"),
    path("npcs/", preparing.candidates, name="scene-candidates"),
    path("npcs/name/", gm(runs(cast_by_name, CastingForm)), name="cast-by-name"),
    path("npcs/add/", gm(runs(cast_npc, PartForm)), name="cast-in-scene"),
    path("npcs/wings/", gm(runs(set_wings, PartForm)), {"in_wings": True}, name="wait-in-wings"),
    path("npcs/stage/", gm(runs(set_wings, PartForm)), {"in_wings": False}, name="start-on-stage"),
    path("npcs/drop/", gm(runs(drop_npc, PartForm)), name="drop-from-scene"),
    path("calls/new/", ready_calls.add, name="new-ready-call"),
]

urlpatterns = [
    path("scenes/", gm(shows("scenes/scenes.html")), name="scenes"),
    path("scenes/new/", preparing.make, name="make-scene"),
    path("scenes/choose/", running.choose, name="choose-scene"),
    path("scenes/save-stage/", gm(runs(save_stage, NameForm)), name="save-stage"),
    path("scenes/<slug:key>/", include(one_scene)),
    path("ready-calls/<slug:key>/", ready_calls.change, name="change-ready-call"),
    path("ready-calls/<slug:key>/call/", gm(runs(make_ready_call)), name="make-ready-call"),
    path("ready-calls/<slug:key>/remove/", gm(runs(remove_ready_call)), name="remove-ready-call"),
]
