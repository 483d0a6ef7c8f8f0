from django.urls import path

from campaigns.access import gm, member
from campaigns.actions import founding, knocking, membership, signing_out
from campaigns.views import entering, feed, home, members, receipts, settings
from campaigns.views.generic import back_to, runs, shows

SIGNED_OUT = "Signed out. Give them a new link, or the invitation, to come back."

sign_out_member = gm(runs(signing_out.sign_out_member, then=back_to("members", SIGNED_OUT)))
set_role = gm(runs(membership.set_role))
set_invitation = gm(runs(membership.set_invitation, then=back_to("members")))
answer_knock = gm(runs(knocking.answer_knock))
set_archived = gm(runs(founding.set_archived, then=back_to("settings")))

outside = [
    path("", home.home, name="home"),
    path("new/", home.make_campaign, name="make-campaign"),
    path("sit/<slug:key>/", home.switch_seat, name="switch-seat"),
    path("recover/<slug:key>/", home.recover_gm_seat, name="recover-gm-seat"),
    path("hosts/sign-out/", home.sign_out_hosts, name="sign-out-hosts"),
    path("host/<slug:token>/", entering.open_link, name="host-link"),
    path("seat/<slug:token>/", entering.open_link, name="seat-link"),
    path("join/<slug:token>/", entering.join, name="join"),
    path("join/<slug:token>/knock/", entering.knock, name="knock"),
    path("doorstep/", entering.doorstep, name="doorstep"),
]

urlpatterns = [
    path("feed/earlier/", feed.earlier, name="earlier"),
    path("feed/catch-up/", feed.catch_up, name="catch-up"),
    path("receipts/", receipts.receipt, name="receipt"),
    path("members/", member(shows("campaigns/members.html")), name="members"),
    path("members/<slug:key>/link/", members.give_seat_link, name="give-seat-link"),
    path("members/sign-out/", members.sign_out_other_devices, name="sign-out-devices"),
    path("members/<slug:key>/sign-out/", sign_out_member, name="sign-out-member"),
    path("members/<slug:key>/rename/", members.rename_member, name="rename-member"),
    path("members/<slug:key>/remove/", members.remove_member, name="remove-member"),
    path("members/<slug:key>/promote/", set_role, {"is_gm": True}, name="promote"),
    path("members/<slug:key>/demote/", set_role, {"is_gm": False}, name="demote"),
    path("invitation/", members.invitation, name="invitation"),
    path("invitation/replace/", set_invitation, {"is_open": True}, name="new-invitation"),
    path("invitation/close/", set_invitation, {"is_open": False}, name="close-invitation"),
    path("knocks/<slug:key>/admit/", answer_knock, {"admit": True}, name="admit"),
    path("knocks/<slug:key>/refuse/", answer_knock, {"admit": False}, name="turn-away"),
    path("settings/", settings.settings, name="settings"),
    path("settings/save/", settings.change_settings, name="change-settings"),
    path("settings/archive/", set_archived, {"archived": True}, name="archive"),
    path("settings/unarchive/", set_archived, {"archived": False}, name="unarchive"),
    path("settings/delete/", settings.delete_campaign, name="delete-campaign"),
]
