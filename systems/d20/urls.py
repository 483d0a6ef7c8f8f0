from django.urls import include, path

from campaigns.access import gm, member
from campaigns.views.generic import runs
from systems.d20.access import d20_only
from systems.d20.approvals import views as approvals
from systems.d20.approvals.actions import answer_consent, decline, withdraw
from systems.d20.contests import views as contests
from systems.d20.contests.actions import leave_contest, unlock_boost
from systems.d20.contests.again import repeat_contest
from systems.d20.levels import views as levels
from systems.d20.passive import views as passive
from systems.d20.passive.actions import set_stress
from systems.d20.pools import views as pools

one_character = [
    path("spend/", pools.spend, name="spend"),
    path("ledger/", pools.ledger, name="ledger"),
]

one_approval = [
    path("offer/", approvals.offer, name="offer"),
    path("waive/", approvals.waive, name="waive"),
    path("decline/", gm(runs(decline)), name="decline"),
    path("accept/", approvals.accept, name="accept"),
    path("withdraw/", member(runs(withdraw)), name="withdraw"),
    path("agree/", member(runs(answer_consent)), {"agrees": True}, name="agree"),
    path("disagree/", member(runs(answer_consent)), {"agrees": False}, name="disagree"),
]

one_side = [
    path("lock/", contests.lock, name="lock"),
    path("unlock/", member(runs(unlock_boost)), name="unlock"),
    path("leave/", member(runs(leave_contest)), name="leave-contest"),
]

urlpatterns = [
    path("characters/<slug:key>/", include(one_character)),
    path("requests/<slug:key>/", include(one_approval)),
    path("contests/new/", contests.name_contest, name="name-contest"),
    path("contests/<slug:key>/again/", gm(d20_only(runs(repeat_contest))), name="repeat-contest"),
    path("sides/<slug:key>/", include(one_side)),
    path("calls/passive/", passive.passive, name="passive-check"),
    path("scene/stress/", gm(d20_only(runs(set_stress))), {"stressed": True}, name="stress"),
    path("scene/calm/", gm(d20_only(runs(set_stress))), {"stressed": False}, name="calm"),
    path("sd/restore/", pools.restore, name="restore-sd"),
    path("sd/take/", pools.take, name="take-sd"),
    path("levels/raise/", levels.raise_level, name="raise-level"),
]
