import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp

from web.refusals import Refused

DRAFT_PREFIX, DRAFT_SUFFIX = ".checkroom-", ".partial"


def destination(typed: str) -> Path:
    """`Path` drops a closing separator, which would turn a missing folder into a file's name."""
    path = Path(typed).expanduser()
    if os.path.basename(typed) in ("", ".") and not path.is_dir():  # noqa: PTH119
        raise Refused(f"There is no folder {path}.")
    return path


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Gives a draft to write, private to its owner, which takes the name only once it is whole."""
    if path.exists():
        raise Refused(f"{path} already exists. Choose another name, or move it away.")
    if not path.parent.is_dir():
        raise Refused(f"There is no folder {path.parent}.")
    descriptor, name = mkstemp(dir=path.parent, prefix=DRAFT_PREFIX, suffix=DRAFT_SUFFIX)
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
