from tests.pictures.drawn import portray, sent
from tests.scenes.stage import called


def pictures(table):
    return dict(table.campaign.characters.exclude(picture="").values_list("name", "picture"))


def test_a_picture_is_given_to_all_like_npcs_in_place_of_their_own(table):
    table.gm.do("make-npc", name="Goblin x3")
    portray(table.gm, called(table, "Goblin 3"), "green")
    assert "all like them" in table.gm.sees("portrait", called(table, "Goblin"))
    assert "all like them" not in table.gm.sees("portrait", table.captain)
    key = sent(table.gm)
    table.gm.do("portrait", called(table, "Goblin 2"), picture=key, for_likes="on")
    assert pictures(table) == dict.fromkeys(("Goblin", "Goblin 2", "Goblin 3"), key)
    assert [each.key for each in table.campaign.pictures.all()] == [key]


def test_a_players_character_has_no_likes(table):
    table.gm.do("make-npc", name="Ilse x2", off_stage="on")
    assert "all like them" not in table.player.sees("portrait", table.ilse)
    table.player.do("portrait", table.ilse, picture=sent(table.player), for_likes="on")
    assert list(table.campaign.characters.exclude(picture="")) == [table.ilse]
