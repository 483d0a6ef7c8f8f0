from django.urls import include, path

from systems.d20.approvals import views as approvals
from systems.d20.contests import views as contests
from systems.d20.levels import views as levels
from systems.d20.passive import views as passive
from systems.d20.pools import views as pools

one_character = [
    path("spend/", pools.spend, name="spend"),
    path("ledger/", pools.ledger, name="ledger"),
    path("choose-later/", levels.choose_later, name="choose-later"),
]

one_approval = [
    path("offer/", approvals.offer, name="offer"),
    path("waive/", approvals.waive, name="waive"),
    path("decline/", approvals.decline, name="decline"),
    path("accept/", approvals.accept, name="accept"),
    path("withdraw/", approvals.withdraw, name="withdraw"),
    path("agree/", approvals.answer_consent, {"agrees": True}, name="agree"),
    path("disagree/", approvals.answer_consent, {"agrees": False}, name="disagree"),
]

one_side = [
    path("lock/", contests.lock, name="lock"),
    path("unlock/", contests.unlock, name="unlock"),
    path("leave/", contests.leave, name="leave-contest"),
]

urlpatterns = [
    path("characters/<slug:key>/", include(one_character)),
    path("requests/<slug:key>/", include(one_approval)),
    path("contests/new/", contests.name_contest, name="name-contest"),
    path("contests/<slug:key>/again/", contests.repeat, name="repeat-contest"),
    path("sides/<slug:key>/", include(one_side)),
    path("calls/passive/", passive.passive, name="passive-check"),
    path("scene/stress/", passive.set_stress, {"stressed": True}, name="stress"),
    path("scene/calm/", passive.set_stress, {"stressed": False}, name="calm"),
    path("sd/restore/", pools.restore, name="restore-sd"),
    path("sd/take/", pools.take, name="take-sd"),
    path("levels/raise/", levels.raise_level, name="raise-level"),
]
