from django.apps import AppConfig


class TransferConfig(AppConfig):
    name = "transfer"

    def ready(self) -> None:
        from campaigns.signals import campaign_abandoned
        from transfer import background

        campaign_abandoned.connect(background.clear_away)
