from django.apps import AppConfig


class TurnsConfig(AppConfig):
    name = "turns"

    def ready(self) -> None:
        from characters.signals import character_left
        from turns import actions

        character_left.connect(actions.go_on_without)
