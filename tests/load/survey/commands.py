"""Each `checkroom` command, in a process of its own, so its start is in the figure."""

import resource
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection
from django.db.backends.signals import connection_created

from hosting import cli
from tests.load.survey.cost import Cost


def commands(scene, times):
    """By name, each as a function that measures it. They come last, as nothing undoes them."""
    key, rows = scene.campaign.key, (f"Imp {number}a,12" for number in range(15 * times))
    arguments = {
        "export": ([key], None),
        "import": ([], scene.keys["campaign_file"]),
        "cast": ([key], "\n".join(["Name,STR", *rows]).encode()),
        "backup": ([], None),
        "restore": ([], _whole_database()),
    }
    for name in cli.COMMANDS:
        yield f"checkroom {name}", partial(_run, name, *arguments.get(name, ()))


def _whole_database():
    connection.ensure_connection()
    return connection.connection.serialize()


def _run(name, words=None, content=None):
    """A command that takes `words` also takes a file: to read `content` from, or to write."""
    connection.close()
    with TemporaryDirectory() as folder:
        file = Path(folder, "file.csv" if name == "cast" else "file")
        if content:
            file.write_bytes(content)
        command = [sys.executable, "-m", __name__, name, *([] if words is None else [*words, file])]
        started = _clock()
        done = subprocess.run(command, capture_output=True, text=True)
        last_line = done.stderr.splitlines()[-1]
        return Cost(
            seconds=_clock() - started,
            size=file.stat().st_size if file.exists() else len(done.stdout),
            queries=0 if done.returncode else int(last_line),
            moves_a_file=True,
            problem=last_line if done.returncode else "",
        )


def _clock():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return children.ru_utime + children.ru_stime


def _count_queries():
    queries = 0

    def count(execute, *arguments):
        nonlocal queries
        queries += 1
        return execute(*arguments)

    def watch(connection, **_):
        connection.execute_wrappers[:] = [count]

    connection_created.connect(watch)
    cli.main()
    print(queries, file=sys.stderr)


if __name__ == "__main__":
    _count_queries()
