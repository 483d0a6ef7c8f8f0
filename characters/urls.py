from django.urls import include, path

from campaigns.access import gm, member
from campaigns.views.generic import back_to, runs
from characters.actions import cast, conditions, counters, npcs
from characters.actions.sheets import choose_later
from characters.actions.skills import remove_skill
from characters.forms import NewNpcForm
from characters.rests.views import rest
from characters.views import finding, notes, portraits, sheets, skills, vitals
from characters.vitals_forms import EditCounterForm, NamedForm, WhichCounterForm

one_characters_counters = [
    path("new/", vitals.add_counter, name="add-counter"),
    path("change/", vitals.change_counter, name="change-counter"),
    path("edit/", member(runs(counters.edit_counter, EditCounterForm)), name="edit-counter"),
    path(
        "first/",
        member(runs(counters.put_counter_first, WhichCounterForm)),
        name="put-counter-first",
    ),
    path("remove/", member(runs(counters.remove_counter, WhichCounterForm)), name="remove-counter"),
]

one_characters_conditions = [
    path("add/", vitals.add_condition, name="add-condition"),
    path("remove/", member(runs(conditions.remove_condition, NamedForm)), name="remove-condition"),
]

one_character = [
    path("", sheets.sheet, name="sheet"),
    path("edit/", sheets.edit_sheet, name="edit-sheet"),
    path("choose-later/", member(runs(choose_later)), name="choose-later"),
    path("notes/", notes.notes, name="notes"),
    path("portrait/", portraits.portrait, name="portrait"),
    path("claim/", member(runs(cast.claim_character, then=back_to("room"))), name="claim"),
    path("give-back/", member(runs(cast.give_back, then=back_to("cast"))), name="give-back"),
    path("hand-over/", sheets.hand_over, name="hand-over"),
    path(
        "remove/",
        member(runs(cast.remove_character, then=back_to("cast"))),
        name="remove-character",
    ),
    path("duplicate/", gm(runs(npcs.duplicate_npc)), name="duplicate-npc"),
    path("on-stage/", gm(runs(npcs.set_stage)), {"on_stage": True}, name="on-stage"),
    path("off-stage/", gm(runs(npcs.set_stage)), {"on_stage": False}, name="off-stage"),
    path("dismiss/", gm(runs(npcs.dismiss_npc)), name="dismiss-npc"),
    path("open/", gm(runs(npcs.set_sheet_open)), {"is_open": True}, name="open-sheet"),
    path("close/", gm(runs(npcs.set_sheet_open)), {"is_open": False}, name="close-sheet"),
    path("vitals/", vitals.vitals, name="vitals"),
]

urlpatterns = [
    path("characters/new/", sheets.new_character, name="new-character"),
    path("characters/<slug:key>/", include(one_character)),
    path("characters/<slug:key>/counters/", include(one_characters_counters)),
    path("characters/<slug:key>/conditions/", include(one_characters_conditions)),
    path("npcs/find/", finding.find, name="find-npcs"),
    path("npcs/new/", gm(runs(npcs.make_npc, NewNpcForm)), name="make-npc"),
    path("counters/", vitals.starting_counters, name="starting-counters"),
    path(
        "counters/remove/",
        gm(runs(counters.remove_starting_counter, NamedForm)),
        name="remove-starting-counter",
    ),
    path(
        "conditions/forget/",
        gm(runs(conditions.forget_condition, NamedForm)),
        name="forget-condition",
    ),
    path("rest/", rest, name="rest"),
    path("skills/", skills.skill_list, name="skills"),
    path("skills/new/", skills.new_skill, name="new-skill"),
    path("skills/<slug:key>/", skills.change_skill, name="change-skill"),
    path(
        "skills/<slug:key>/remove/",
        gm(runs(remove_skill, then=back_to("skills"))),
        name="remove-skill",
    ),
]
