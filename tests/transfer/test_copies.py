from tests.tables import text_of
from tests.transfer.moving import D20, host, imported, send


def test_the_front_page_tells_a_copy_from_its_original(db):
    client = host()
    imported(D20)
    assert "here first" not in text_of(client.get("/"))
    send(client, D20)
    mine, _, others = text_of(client.get("/")).partition("Recover a GM’s seat")
    assert "imported copy 1" in mine
    assert "here first" in others
