from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "scenes"

    def ready(self) -> None:
        from characters.signals import npc_duplicated
        from scenes.actions import casting

        npc_duplicated.connect(casting.wait_beside)
