from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from campaigns.signals import campaign_abandoned
        from config.transfer import background

        campaign_abandoned.connect(background.clear_away)
