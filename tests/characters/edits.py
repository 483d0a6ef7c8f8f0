import json


def as_sent(form):
    """What a form that edits something sends, if nothing in it is touched."""
    return json.loads(form.shown) | {"shown": form.shown}
