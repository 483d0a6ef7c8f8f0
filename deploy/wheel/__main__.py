"""The `checkroom` command, and `python -m checkroom`."""

from . import _path  # noqa: F401

# isort: split
from hosting.cli import main

if __name__ == "__main__":
    main()
