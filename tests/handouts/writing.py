from tests.pictures.drawn import sent


def write(table, title="The letter", text="Burn this.", colour="", **more):
    picture = sent(table.gm, colour) if colour else ""
    table.gm.do("new-handout", title=title, text=text, picture=picture, **more)
    return table.campaign.handouts.latest("pk")


def rewrite(table, handout, **changes):
    table.gm.do("handout", handout, shown="{}", changed=list(changes), **changes)


def show(table, handout, *people):
    """To everyone, unless people are given. Returns the last card."""
    if people:
        table.gm.do("show-to-players", handout, players=[each.seat.key for each in people])
    else:
        table.gm.do("show-to-everyone", handout)
    return table.last_entry()
