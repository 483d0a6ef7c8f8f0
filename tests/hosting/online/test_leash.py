import select
import subprocess
import sys

from hosting.online import leash

PROGRAM = "import time; print('up', flush=True); time.sleep(30)"


def test_the_program_ends_when_its_leash_is_terminated_while_starting_it():
    terminating = (
        "import os, runpy, subprocess, sys; start = subprocess.Popen.__init__;"
        "subprocess.Popen.__init__ = lambda *a, **k: start(*a, **k) or os.kill(os.getpid(), 15);"
        "runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    )
    command = [sys.executable, "-Ic", terminating, leash.__file__, sys.executable, "-c", PROGRAM]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as held:
        held.wait(15)
        held.communicate(timeout=15)  # it returns once the program has let go of the pipe too


def test_the_program_ends_when_its_leash_is_terminated():
    command = [sys.executable, "-I", leash.__file__, sys.executable, "-c", PROGRAM]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as held:
        assert held.stdout.readline().strip() == b"up"
        held.terminate()
        # The pipe closes only when the program, which shares it, has ended too.
        ready, _, _ = select.select([held.stdout], [], [], 15)
        assert ready
        assert held.stdout.read() == b""
