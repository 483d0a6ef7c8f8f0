"""Long work runs in a process of its own. In a thread, it would fight every roll for the GIL."""

import multiprocessing
import signal
from collections.abc import Callable
from typing import Any

import django
from django.conf import settings
from django.utils.module_loading import import_string


def run_apart(work: Callable[..., None], *arguments: object) -> None:
    # By name, because the child cannot import a model until it has set Django up.
    name = f"{work.__module__}.{work.__name__}"
    multiprocessing.get_context("spawn").Process(
        target=_main, args=(settings.DATABASES, name, arguments), daemon=True
    ).start()


def _main(databases: dict[str, Any], name: str, arguments: tuple[object, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C is for the server to answer
    settings.DATABASES = databases  # the one in use, which a test runner picks after start-up
    django.setup()
    import_string(name)(*arguments)
