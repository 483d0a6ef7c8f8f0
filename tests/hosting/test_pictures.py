"""Pictures on a real server: what it takes in, backs up and erases."""

import json

from tests.hosting.folders import Folder, sql
from tests.pictures.drawn import plain
from tests.processes import Checkroom
from tests.wire import Visitor


def test_only_someone_with_a_seat_may_send_a_large_picture(data_dir):
    with Checkroom(data_dir, "--demo") as checkroom:
        gm, stranger = Visitor(checkroom.port), Visitor(checkroom.port)
        address = gm.open_link(checkroom.link("GM")).room + "pictures/new/"
        assert gm.upload(address, plain() + bytes(3_000_000), "picture", use="banner").status == 200
        for visitor, size, limit in ((stranger, 2_000_000, "1 MB"), (gm, 26_000_000, "25 MB")):
            reply = visitor.finish(visitor.begin("POST", address, headers={"Content-Length": size}))
            assert reply.status == 413
            assert limit in reply.text


def test_a_backup_has_the_pictures_and_deleting_the_campaign_erases_them(data_dir, tmp_path):
    def files_with(content):
        return [
            file for file in data_dir.glob("checkroom.sqlite3*") if content in file.read_bytes()
        ]

    with Checkroom(data_dir, "--demo") as checkroom:
        gm = Visitor(checkroom.port).open_link(checkroom.link("GM"))
        sent = gm.upload(f"{gm.room}pictures/new/", plain("#123456"), "picture", use="handout")
        key = json.loads(sent.body)["key"]
        assert gm.act("handouts/new/", title="A map", picture=key).status == 200
        whole = gm.get(f"{gm.room}pictures/{key}/whole.webp").body
    Folder(data_dir).do("backup", backup := tmp_path / "friday.sqlite3")
    assert sql(backup, f"SELECT whole FROM pictures_picture WHERE key = '{key}'") == [(whole,)]

    with Checkroom(data_dir) as checkroom:
        assert files_with(whole)
        gm = gm.through(checkroom.port)
        assert gm.act("settings/delete/", confirmation="The Toll Bridge").status == 200
        assert files_with(whole) == []
