from typing import Any

from django.core.management import BaseCommand

from campaigns.actions.links import make_link
from hosting import address, upgrading


class Command(BaseCommand):
    help = "Prints a new host link, which works once, for an hour."

    def handle(self, *args: Any, **kwargs: Any) -> None:
        upgrading.bring_up_to_date()
        self.stdout.write(address.for_links() + make_link(None))
