"""What the commands that move data share."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.refusals import Refused
from config.transfer.pacing import Report
from hosting import cli

ROWS_WORTH_A_REPORT = 2_000


class TransferCommand(BaseCommand):
    """Takes its help and operands from `cli`, by its module's name, and fails in one line."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.name = type(self).__module__.rpartition(".")[2]
        self.help = cli.COMMANDS[self.name]

    def add_arguments(self, parser: ArgumentParser) -> None:
        cli.add_operands(parser, self.name)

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
