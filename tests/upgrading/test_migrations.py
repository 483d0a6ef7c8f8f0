"""A migration must do in any later release what it did in its own."""

import re

from tests.processes import ROOT


def test_a_migration_imports_none_of_our_code_but_the_makers_of_keys():
    paths = [*ROOT.glob("[!.]*/migrations/0*.py"), *ROOT.glob("systems/*/migrations/0*.py")]
    ours = {
        module
        for path in paths
        for module in re.findall(r"(?m)^ *(?:from|import) ([\w.]+)", path.read_text("utf-8"))
        if (ROOT / module.partition(".")[0]).is_dir()
    }
    assert ours == {"campaigns.keys"}
