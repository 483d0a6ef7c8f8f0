from django.apps import AppConfig

from campaigns.systems import register


class D20Config(AppConfig):
    name = "systems.d20"

    def ready(self) -> None:
        from characters import signals
        from systems.d20 import closing
        from systems.d20.approvals import actions as approvals
        from systems.d20.contests import actions as contests
        from systems.d20.system import SYSTEM

        register(SYSTEM)
        signals.character_changed.connect(closing.close_for_character)
        signals.character_claimed.connect(approvals.ask_new_player)
        signals.character_claimed.connect(contests.unlock_for_new_player)
        signals.score_kept.connect(approvals.release_those_answered)
        signals.skill_changing.connect(closing.close_for_skill)
        signals.pool_falling.connect(closing.free_held_sd)
