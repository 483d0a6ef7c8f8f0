from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class HostingConfig(AppConfig):
    name = "hosting"

    def ready(self) -> None:
        from hosting import upgrading

        # The signal is sent once for each app that has models, and this one has none.
        pre_migrate.connect(upgrading.guard_migration, sender=apps.get_app_config("campaigns"))
