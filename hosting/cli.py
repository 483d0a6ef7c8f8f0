"""The `checkroom` command. It sets the variables that the settings read, then runs one command."""

import argparse
import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from typing import cast

import django
from django.core.management import CommandError, call_command
from django.db import DatabaseError

from hosting import data_folder
from hosting.options import DEFAULT_PORT, CannotStart, Options

VALUES = {
    "port": f"the port to serve on (default: {DEFAULT_PORT})",
    "data-dir": "the folder for the database and the secret key (default: your user data folder)",
    "public-url": "the address that friends elsewhere use, through a tunnel or proxy",
    "workers": "the number of server processes; more than 1 needs DATABASE_URL and REDIS_URL",
}
SWITCHES = {
    "lan": "let in other devices on this network (default: this computer only)",
    "no-browser": "do not open the host link",
    "demo": "add a ready campaign in each system, and print links to their seats",
    "open-to-all": "let anyone who can reach the server make campaigns",
}
COMMANDS = {
    "host-link": "print a new host link",
    "export": "write one campaign to a JSON file",
    "import": "make a new campaign from such a file, and print a link to its GM’s seat",
    "backup": "copy the SQLite database, also while Checkroom is running",
    "restore": "put a backup in the database’s place, while Checkroom is stopped",
}
NEED_A_DATABASE = ("host-link", "export", "backup")


def main(argv: Sequence[str] | None = None) -> None:
    # A name that the output's encoding lacks must not stop a command that has done its work.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    arguments = vars(_parser().parse_args(argv))
    for option in (*VALUES, *SWITCHES):
        name = option.replace("-", "_")
        if name in arguments:
            os.environ[f"CHECKROOM_{name.upper()}"] = str(arguments.pop(name))
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    command = arguments.pop("command") or "serve"
    try:
        if command in NEED_A_DATABASE:
            data_folder.require_database(Options.from_environment())
        django.setup()
        operands = [str(value) for value in arguments.values() if value is not None]
        call_command(command.replace("-", "_"), *(["--", *operands] if operands else []))
    except (CannotStart, CommandError) as error:
        sys.exit(f"checkroom: {error}")
    except DatabaseError as error:
        sys.exit(f"checkroom: The database cannot be used ({str(error).splitlines()[0]}).")
    except KeyboardInterrupt:
        if command != "serve":
            sys.exit("checkroom: Stopped before it was done.")


def add_operands(parser: argparse.ArgumentParser, command: str) -> None:
    """For this parser and for the management command's own."""
    match command:
        case "export":
            parser.add_argument(
                "campaign", nargs="?", help="its name, key or address (default: the only one)"
            )
            parser.add_argument(
                "file", nargs="?", help="a new file, or - for standard output (default: by name)"
            )
        case "backup":
            parser.add_argument(
                "file", nargs="?", help="a new file, or a folder (default: in the data folder)"
            )
        case "import" | "restore":
            parser.add_argument("file")


def _parser() -> argparse.ArgumentParser:
    # Options may stand before or after the command, so neither place may set a default.
    options = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    for option, explanation in VALUES.items():
        options.add_argument(f"--{option}", help=explanation)
    for option, explanation in SWITCHES.items():
        options.add_argument(f"--{option}", action="store_true", help=explanation)
    parser = argparse.ArgumentParser(
        prog="checkroom",
        description="A shared room for tabletop ability checks. With no command, it serves.",
        epilog="Each option is also a variable: --data-dir is CHECKROOM_DATA_DIR.",
        parents=[options],
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for command, explanation in COMMANDS.items():
        one = commands.add_parser(
            command, parents=[options], help=explanation, description=explanation
        )
        add_operands(one, command)
    return parser
