from tests.browser.people import has_sd
from tests.checks.taps import roll
from tests.turns.fights import start


def test_open_pages_each_show_the_pool_that_their_seat_may_know(table, gm, ilse, marrow, dice):
    dice.always(9)

    def pools_are(real, public):
        for page, sd in ((gm, real), (ilse, real), (marrow, public)):
            has_sd(page, table.ilse, sd)

    roll(table, table.player, table.ilse, "Lore", sd_cost=2, audience="private")
    hidden = table.last_roll()
    pools_are(4, 6)
    start(table, table.ilse, table.marrow)
    roll(table, table.player, table.ilse, "Lore", sd_cost=1)
    pools_are(3, 5)
    table.gm.do("reveal", hidden)
    pools_are(3, 3)
