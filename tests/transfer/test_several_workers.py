"""A long import through a real server, whose progress any of its processes may be asked for."""

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.processes import Checkroom
from tests.services import Postgres, Redis, wait_for
from tests.transfer.moving import D20, lengthened, upload
from tests.wire import Visitor


def test_a_long_import_is_followed_to_its_end_with_two_workers(tmp_path):
    body = encode_multipart(BOUNDARY, {"file": upload(lengthened(D20, 6_000))})
    with (
        Postgres() as postgres,
        Redis() as redis,
        Checkroom(
            tmp_path, "--workers", 2, DATABASE_URL=postgres.url, REDIS_URL=redis.url
        ) as server,
    ):
        host = Visitor(server.port)
        host.open_link(server.link("Host link"))
        sent = host.finish(
            host.begin("POST", "/import/", body, {"Content-Type": MULTIPART_CONTENT})
        )
        assert sent.headers["Location"] == "/import/progress/"
        members = wait_for(lambda: host.get("/import/progress/").headers["Location"])
        assert "Ælin" in host.get(members).text
        assert server.rows("SELECT count(*) FROM campaigns_entry") == [(6_048,)]
