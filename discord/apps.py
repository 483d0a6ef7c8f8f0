from django.apps import AppConfig


class DiscordConfig(AppConfig):
    name = "discord"

    def ready(self) -> None:
        from campaigns.signals import entry_revealed
        from discord import actions

        entry_revealed.connect(actions.owe_revealed)
