"""Each connection is an open file, and macOS starts a program with room for only 256."""

import sys

WANTED = 10_240  # macOS refuses more, even where its hard limit is said to be infinite


def raise_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, WANTED)), hard))
