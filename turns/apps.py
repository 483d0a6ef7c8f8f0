from django.apps import AppConfig


class TurnsConfig(AppConfig):
    name = "turns"

    def ready(self) -> None:
        from characters.signals import character_left
        from checks.signals import npc_struck
        from turns import actions, hits

        character_left.connect(actions.go_on_without)
        npc_struck.connect(hits.note_strike)
