"""A migration must do in any later release what it did in its own."""

import re
from pathlib import Path


def test_a_migration_imports_none_of_our_code_but_the_makers_of_keys():
    root = Path(__file__).parents[2]
    paths = [*root.glob("[!.]*/migrations/0*.py"), *root.glob("systems/*/migrations/0*.py")]
    ours = {
        module
        for path in paths
        for module in re.findall(r"(?m)^ *(?:from|import) ([\w.]+)", path.read_text("utf-8"))
        if (root / module.partition(".")[0]).is_dir()
    }
    assert ours == {"campaigns.keys"}
