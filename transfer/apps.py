from django.apps import AppConfig
from django.core import checks


class TransferConfig(AppConfig):
    name = "transfer"

    def ready(self) -> None:
        from campaigns.signals import campaign_abandoned
        from transfer import background, sheets

        campaign_abandoned.connect(background.clear_away)
        checks.register(sheets.check_sheet_fields)
