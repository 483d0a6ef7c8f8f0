"""The `checkroom` command. It runs one management command, which parses its own arguments.

The server's options are taken out first, as Django does with `--settings`, because the settings
read them and must be loaded before any command can be.
"""

import gc
import os
import sys
from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from io import TextIOWrapper
from tempfile import TemporaryDirectory
from typing import cast

import django
from django.core.management import BaseCommand, CommandError, call_command, load_command_class
from django.db import DatabaseError, connections

from hosting import data_folder, open_files
from hosting.options import DEFAULT_PORT, CannotStart, Options

VALUES = {
    "port": f"the port to serve on (default: {DEFAULT_PORT})",
    "data-dir": "the folder for the database and the secret key (default: your user data folder)",
    "public-url": "the address that friends elsewhere use, through a proxy or tunnel of your own",
    "tunnel": "the tunnel for --share: cloudflared or tailscale (default: the last one used)",
    "workers": "the number of server processes; more than 1 needs DATABASE_URL and REDIS_URL",
}
SWITCHES = {
    "share": "put it online for friends elsewhere, through a tunnel",
    "lan": "let in other devices on this network (default: this computer only)",
    "no-browser": "do not open the host link",
    "demo": "add a ready campaign in each system, and print links to their seats",
    "open-to-all": "let anyone who can reach the server make campaigns",
}
COMMANDS = ("host-link", "export", "import", "cast", "backup", "restore")
NEED_A_DATABASE = ("host-link", "export", "cast", "backup")
DJANGOS_OWN_OPTIONS = {
    *("--version", "--verbosity", "--settings", "--pythonpath"),
    *("--traceback", "--no-color", "--force-color"),
}


def escape_unprintable() -> None:
    """A name that the output's encoding lacks must not stop a command that has done its work."""
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")


def main(argv: Sequence[str] | None = None) -> None:
    escape_unprintable()
    options, words = _options().parse_known_args(argv)
    os.environ |= {f"CHECKROOM_{name.upper()}": str(value) for name, value in vars(options).items()}
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    name = words.pop(0) if words and words[0] in COMMANDS else "serve"
    try:
        if {"-h", "--help"} & {*words}:
            _print_help(name)
        elif name == "serve" and words:
            raise CannotStart(f"There is no command or option {words[0]}. See checkroom --help.")
        else:
            _run(name, words)
    except (CannotStart, CommandError) as error:
        sys.exit(f"checkroom: {error}")
    except DatabaseError as error:
        sys.exit(f"checkroom: The database cannot be used ({str(error).splitlines()[0]}).")
    except KeyboardInterrupt:
        if name != "serve":
            sys.exit("checkroom: Stopped before it was done.")


def _options() -> ArgumentParser:
    # No defaults, which would hide the variables.
    options = ArgumentParser("checkroom", add_help=False, argument_default=SUPPRESS)
    for option, explanation in VALUES.items():
        options.add_argument(f"--{option}", help=explanation)
    for option, explanation in SWITCHES.items():
        options.add_argument(f"--{option}", action="store_true", help=explanation)
    return options


def _run(name: str, words: list[str]) -> None:
    if name in NEED_A_DATABASE:
        data_folder.require_database(Options.from_environment())
    open_files.raise_limit()
    # What loads here lives to the end. Walking it, now and at exit, is a fifth of a short command.
    gc.disable()
    django.setup()
    command = _load(name)
    gc.freeze()
    gc.enable()
    try:
        call_command(command, *words)
    finally:
        connections.close_all()


def _print_help(name: str) -> None:
    with TemporaryDirectory() as scratch:  # loading the settings makes a data folder
        os.environ["CHECKROOM_DATA_DIR"] = scratch
        django.setup()
    command = _load(name)
    command.suppressed_base_arguments, command.requires_system_checks = DJANGOS_OWN_OPTIONS, []
    parser = command.create_parser(
        "checkroom",
        "[COMMAND]" if name == "serve" else name,
        parents=[_options()],
        formatter_class=RawDescriptionHelpFormatter,
        epilog="Each option is also a variable: --data-dir is CHECKROOM_DATA_DIR.",
    )
    if name == "serve":
        listing = "\n".join(f"  {one:11}{_load(one).help}" for one in COMMANDS)
        parser.description = (
            "A shared room for tabletop ability checks. With no command, it serves."
            f"\n\ncommands:\n{listing}"
        )
    parser.print_help()


def _load(name: str) -> BaseCommand:
    return load_command_class("hosting", name.replace("-", "_"))
