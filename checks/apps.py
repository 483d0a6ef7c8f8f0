from django.apps import AppConfig


class ChecksConfig(AppConfig):
    name = "checks"

    def ready(self) -> None:
        from characters import signals
        from checks.actions import closing, contests, requests

        signals.character_changed.connect(closing.close_for_character)
        signals.character_claimed.connect(requests.ask_new_player)
        signals.character_claimed.connect(contests.unlock_for_new_player)
        signals.skill_changing.connect(closing.close_for_skill)
        signals.pool_falling.connect(closing.free_held_sd)
