#!/usr/bin/env python
"""For development. It keeps its data in `.data`, away from the campaigns that you really play."""

import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line

from hosting.cli import escape_unprintable

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    os.environ.setdefault("CHECKROOM_DATA_DIR", str(Path(__file__).parent / ".data"))
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("CHECKROOM_DEBUG", "true")
    escape_unprintable()
    execute_from_command_line(sys.argv)
