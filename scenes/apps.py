from django.apps import AppConfig


class ScenesConfig(AppConfig):
    name = "scenes"

    def ready(self) -> None:
        from characters.signals import npc_dismissed, npcs_joined
        from scenes.actions import casting

        npcs_joined.connect(casting.join_running_scene)
        npc_dismissed.connect(casting.leave_running_scene)
