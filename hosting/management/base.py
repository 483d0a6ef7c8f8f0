"""What the commands of `checkroom` share."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from transfer.pacing import Report
from web.refusals import Refused

ROWS_WORTH_A_REPORT = 2_000


class HostCommand(BaseCommand):
    """Fails in plain words, with no traceback."""

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            super().execute(*args, **options)
        except Refused as refused:
            raise CommandError(refused) from None
        except OSError as error:
            raise CommandError(f"{error.filename or 'The file'}: {error.strerror}.") from None

    def progress(self, doing: str) -> Report:
        """On standard error: one line that counts up on a terminal, and ten lines in a log."""
        is_terminal = self.stderr.isatty()
        step, shown = 1 if is_terminal else 10, -1

        def report(done: int, total: int) -> None:
            nonlocal shown
            if (
                total >= ROWS_WORTH_A_REPORT
                and (percent := 100 * done // total // step * step) > shown
            ):
                shown = percent
                ending = "\r" if is_terminal and percent < 100 else "\n"
                self.stderr.write(f"{doing}: {percent}%", style_func=str, ending=ending)

        return report
