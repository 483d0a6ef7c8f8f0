from django.apps import AppConfig


class ChecksConfig(AppConfig):
    name = "checks"

    def ready(self) -> None:
        from characters import signals
        from checks.calls import actions, closing
        from checks.signals import roll_voided

        signals.character_changed.connect(closing.close_for_character)
        signals.skill_changing.connect(closing.close_for_skill)
        roll_voided.connect(actions.bring_back_tally)
