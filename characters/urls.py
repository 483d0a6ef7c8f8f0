from django.urls import include, path

from characters.views import cast, finding, notes, sheets, skills, vitals

one_character = [
    path("", sheets.sheet, name="sheet"),
    path("notes/", notes.notes, name="notes"),
    path("claim/", cast.claim, name="claim"),
    path("give-back/", cast.give_back, name="give-back"),
    path("hand-over/", cast.hand_over, name="hand-over"),
    path("remove/", cast.remove, name="remove-character"),
    path("duplicate/", cast.duplicate_npc, name="duplicate-npc"),
    path("on-stage/", cast.set_stage, {"on_stage": True}, name="on-stage"),
    path("off-stage/", cast.set_stage, {"on_stage": False}, name="off-stage"),
    path("open/", cast.set_sheet_open, {"is_open": True}, name="open-sheet"),
    path("close/", cast.set_sheet_open, {"is_open": False}, name="close-sheet"),
    path("vitals/", vitals.vitals, name="vitals"),
    path("counters/new/", vitals.add_counter, name="add-counter"),
    path("counters/change/", vitals.change_counter, name="change-counter"),
    path("counters/edit/", vitals.edit_counter, name="edit-counter"),
    path("counters/first/", vitals.put_counter_first, name="put-counter-first"),
    path("counters/remove/", vitals.remove_counter, name="remove-counter"),
    path("conditions/add/", vitals.add_condition, name="add-condition"),
    path("conditions/remove/", vitals.remove_condition, name="remove-condition"),
]

urlpatterns = [
    path("characters/new/", sheets.new_character, name="new-character"),
    path("characters/<slug:key>/", include(one_character)),
    path("npcs/find/", finding.find, name="find-npcs"),
    path("npcs/new/", cast.make_npc, name="make-npc"),
    path("counters/", vitals.starting_counters, name="starting-counters"),
    path("counters/remove/", vitals.remove_starting_counter, name="remove-starting-counter"),
    path("conditions/forget/", vitals.forget_condition, name="forget-condition"),
    path("skills/", skills.skill_list, name="skills"),
    path("skills/new/", skills.new_skill, name="new-skill"),
    path("skills/<slug:key>/", skills.change_skill, name="change-skill"),
    path("skills/<slug:key>/remove/", skills.remove_skill, name="remove-skill"),
]
