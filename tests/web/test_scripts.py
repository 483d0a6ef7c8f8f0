from pathlib import Path

from django.conf import settings


def test_every_fetch_goes_through_the_script_that_names_the_seat():
    """Any other request would be answered for whichever seat the browser used last."""
    scripts = Path(settings.STATICFILES_DIRS[0], "js").glob("*.js")
    asking = [each.name for each in scripts if "fetch(" in each.read_text(encoding="utf-8")]
    assert asking == ["seat.js"]
