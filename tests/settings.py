"""The shipped settings, with a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("CHECKROOM_")]:
    del os.environ[name]
os.environ["CHECKROOM_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="checkroom-tests-")
os.environ["CHECKROOM_RATE_LIMIT_FACTOR"] = "1000"  # tests are faster than people
os.environ["CHECKROOM_DISCORD_API"] = ""  # off, but where a test starts a stand-in
atexit.register(shutil.rmtree, folder, ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads and locks behave as they do in play.
    DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}
    # It need not outlive a power cut. Tests that start the real command get the shipped setting.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
