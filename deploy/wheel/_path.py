"""Importing this lets the server's packages find each other by the names they have in a clone.

They come first, so another `discord` or `rules` is hidden, but only from the server's processes.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent))
