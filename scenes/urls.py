from django.urls import include, path

from scenes.views import preparing, ready_calls, running

one_scene = [
    path("", preparing.scene, name="scene"),
    path("start/", running.start, name="start-scene"),
    path("end/", running.end, name="end-scene"),
    path("reset/", running.reset, name="reset-scene"),
    path("copy/", preparing.copy, name="copy-scene"),
    path("move/", preparing.move, name="move-scene"),
    path("remove/", preparing.remove, name="remove-scene"),
    path("npcs/", preparing.candidates, name="scene-candidates"),
    path("npcs/name/", preparing.cast_by_name, name="cast-by-name"),
    path("npcs/add/", preparing.cast_npc, name="cast-in-scene"),
    path("npcs/wings/", preparing.set_wings, {"in_wings": True}, name="wait-in-wings"),
    path("npcs/stage/", preparing.set_wings, {"in_wings": False}, name="start-on-stage"),
    path("npcs/drop/", preparing.drop_npc, name="drop-from-scene"),
    path("calls/new/", ready_calls.add, name="new-ready-call"),
]

urlpatterns = [
    path("scenes/", preparing.scenes, name="scenes"),
    path("scenes/new/", preparing.make, name="make-scene"),
    path("scenes/choose/", running.choose, name="choose-scene"),
    path("scenes/save-stage/", preparing.save_stage, name="save-stage"),
    path("scenes/<slug:key>/", include(one_scene)),
    path("ready-calls/<slug:key>/", ready_calls.change, name="change-ready-call"),
    path("ready-calls/<slug:key>/call/", ready_calls.make, name="make-ready-call"),
    path("ready-calls/<slug:key>/remove/", ready_calls.remove, name="remove-ready-call"),
]
