import re
from pathlib import Path

from django.template import Origin
from django.template.loaders import filesystem
from django.template.utils import get_app_template_dirs

# Indentation, and the end of a line that holds only tags.
_LAYOUT = re.compile(r"^[ ]*((?:\{%(?:(?!%\}).)*%\}|\{#.*?#\})*)(?:(?<=[%#]\})\n)?", re.MULTILINE)


class WithoutLayout(filesystem.Loader):
    """Leaves out the spaces that are there for the reader. They were a tenth of each frame."""

    def get_dirs(self) -> list[str | Path]:
        return [*super().get_dirs(), *get_app_template_dirs("templates")]

    def get_contents(self, origin: Origin) -> str:
        return _LAYOUT.sub(r"\1", super().get_contents(origin))
