from django.apps import AppConfig


class ChecksConfig(AppConfig):
    name = "checks"

    def ready(self) -> None:
        from characters import signals
        from checks.calls import closing

        signals.character_changed.connect(closing.close_for_character)
        signals.skill_changing.connect(closing.close_for_skill)
