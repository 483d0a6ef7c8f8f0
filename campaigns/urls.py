from django.urls import path

from campaigns.views import entering, feed, home, members, receipts, settings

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
    path("members/", members.members, name="members"),
    path("members/<slug:key>/link/", members.give_seat_link, name="give-seat-link"),
    path("members/sign-out/", members.sign_out_other_devices, name="sign-out-devices"),
    path("members/<slug:key>/sign-out/", members.sign_out_member, name="sign-out-member"),
    path("members/<slug:key>/remove/", members.remove_member, name="remove-member"),
    path("members/<slug:key>/promote/", members.set_role, {"is_gm": True}, name="promote"),
    path("members/<slug:key>/demote/", members.set_role, {"is_gm": False}, name="demote"),
    path("invitation/", members.invitation, name="invitation"),
    path("invitation/replace/", members.set_invitation, {"is_open": True}, name="new-invitation"),
    path("invitation/close/", members.set_invitation, {"is_open": False}, name="close-invitation"),
    path("knocks/<slug:key>/admit/", members.answer_knock, {"admit": True}, name="admit"),
    path("knocks/<slug:key>/refuse/", members.answer_knock, {"admit": False}, name="turn-away"),
    path("settings/", settings.settings, name="settings"),
    path("settings/save/", settings.change_settings, name="change-settings"),
    path("settings/archive/", settings.set_archived, {"archived": True}, name="archive"),
    path("settings/unarchive/", settings.set_archived, {"archived": False}, name="unarchive"),
    path("settings/delete/", settings.delete_campaign, name="delete-campaign"),
]
