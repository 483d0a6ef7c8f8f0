from django.apps import AppConfig

from campaigns.systems import register


class RollUnderConfig(AppConfig):
    name = "systems.roll_under"

    def ready(self) -> None:
        from systems.roll_under.system import SYSTEM

        register(SYSTEM)
