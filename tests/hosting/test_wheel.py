"""Checkroom as installed, away from the clone and beside packages that share its inner names."""

import re
import sys
from zipfile import ZipFile

import pytest

from tests.processes import ROOT, Checkroom, run
from tests.services import Postgres, Redis, free_port, wait_for
from tests.transfer.moving import D20, as_bytes, lengthened
from tests.wire import Visitor
from transfer import limits

PYTHON = (sys.executable, "-m")
NEIGHBOURS = ("config", "discord", "rules")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    built = run("hatchling", "build", "-t", "wheel", "-d", folder, command=PYTHON)
    assert built.returncode == 0, built.stderr
    [wheel] = folder.glob("*.whl")
    return wheel


@pytest.fixture(scope="module")
def installed(wheel):
    site = wheel.parent / "site"
    ran = run("pip", "install", "--no-index", "--no-deps", "--target", site, wheel, command=PYTHON)
    assert ran.returncode == 0, ran.stderr
    for name in NEIGHBOURS:
        (site / name).mkdir()
        (site / name / "__init__.py").write_text("OWNER = 'someone else'")
    return {"command": [site / "bin" / "checkroom"], "cwd": wheel.parent, "PYTHONPATH": site}


def play(port, seat_link):
    player = Visitor(port).open_link(seat_link)
    room = player.get(player.room).body.decode()
    script = player.get(re.search(r'"(/static/[^"]+/app\.js)"', room)[1])
    assert script.body == (ROOT / "static" / "js" / "app.js").read_bytes()
    with player.listen() as page:
        player.say("/r 1d6 # from the wheel")
        page.hears("from the wheel")


def import_in_a_child_process(checkroom):
    long = as_bytes(lengthened(D20, 1_000)) + b" " * limits.QUICK_BYTES
    host = Visitor(checkroom.port).open_link(checkroom.link("Host link"))
    sent = host.upload("/import/", long)
    assert sent.headers["Location"] == "/import/progress/"
    wait_for(lambda: "HX-Redirect" in host.get("/import/progress/", {"HX-Request": "true"}).headers)
    assert host.get("/import/progress/").headers["Location"].endswith("/members/")


def test_it_has_one_top_level_name_with_every_package_under_it(wheel):
    with ZipFile(wheel) as archive:
        names = archive.namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == {"checkroom"}
    packages = {file.parent.name for file in ROOT.glob("*/__init__.py")} - {"tests"}
    assert {name for name in packages if f"checkroom/{name}/__init__.py" not in names} == set()


def test_the_image_is_given_every_kind_of_file_that_the_wheel_holds(wheel):
    let_in = (ROOT / "deploy/Dockerfile.dockerignore").read_text().splitlines()
    patterns = {
        "!**/*.py": r"\.py$",
        "!**/py.typed": r"/py\.typed$",
        "!**/templates": "/templates/",
        "!hosting/**/*.yml": r"/hosting/.*\.yml$",
        "!static": "/static/",
        "!systems/*/demo_pictures": r"/systems/\w+/demo_pictures/",
    }
    assert patterns.keys() <= {*let_in}
    kinds = re.compile("|".join([*patterns.values(), r"\.dist-info/"]))
    with ZipFile(wheel) as archive:
        assert [name for name in archive.namelist() if not kinds.search(name)] == []


def test_a_bot_has_the_library_beside_its_own_packages_and_needs_no_django(installed):
    script = f"""
import doctest, pkgutil, sys
path = [*sys.path]
import checkroom.rules
for module in pkgutil.walk_packages(checkroom.rules.__path__, "checkroom.rules."):
    __import__(module.name)
manual = open(sys.argv[1], encoding="utf-8").read().replace("from rules ", "from checkroom.rules ")
examples = doctest.DocTestParser().get_doctest(manual, {{}}, "library", None, 0)
failed, attempted = doctest.DocTestRunner().run(examples)
assert attempted and not failed and sys.path == path
assert not {{"django", *{NEIGHBOURS}}} & {{*sys.modules}}
assert all(__import__(name).OWNER for name in {NEIGHBOURS})
"""
    ran = run(ROOT / "docs/library.md", **installed | {"command": (sys.executable, "-c", script)})
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_the_command_serves_and_starts_child_processes(installed, data_dir):
    with Checkroom(data_dir, "--demo", **installed) as checkroom:
        play(checkroom.port, checkroom.link("Player"))
        import_in_a_child_process(checkroom)


def test_several_workers_serve_under_python_m(installed, tmp_path):
    as_module = installed | {"command": (*PYTHON, "checkroom", "--demo", "--workers", "2")}
    with Postgres() as postgres, Redis() as redis:
        services = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        with Checkroom(tmp_path, **as_module, **services) as checkroom:
            play(checkroom.port, checkroom.link("Player"))
            import_in_a_child_process(checkroom)


def test_another_asgi_server_serves(installed, data_dir):
    port = free_port()
    script = (
        f'"$0" -m checkroom host-link && exec "$0" -m daphne -p {port} checkroom.asgi:application'
    )
    daphne = installed | {"command": ("sh", "-c", script, sys.executable)}
    with Checkroom(data_dir, port=port, **daphne) as checkroom:
        host = Visitor(port).open_link(checkroom.link(""))
        host.room = host.post("/new/", name="Saltmarsh", system="d20").headers["Location"]
        with host.listen() as page:
            host.say("testing")
            page.hears("testing")
