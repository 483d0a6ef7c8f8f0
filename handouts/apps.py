from django.apps import AppConfig


class HandoutsConfig(AppConfig):
    name = "handouts"

    def ready(self) -> None:
        from handouts import actions
        from pictures.signals import picture_removed

        picture_removed.connect(actions.drop_picture)
