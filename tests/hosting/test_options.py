import pytest

from hosting.options import CannotStart, Options


@pytest.fixture
def options(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"CHECKROOM_{name.upper()}", value)
        return Options.from_environment()

    return read


@pytest.mark.parametrize(
    ("typed", "origin", "host"),
    [
        ("https://dice.example.org", "https://dice.example.org", "dice.example.org"),
        (" HTTPS://Dice.Example.org:443/ ", "https://dice.example.org", "dice.example.org"),
        ("dice.example.org", "https://dice.example.org", "dice.example.org"),
        ("http://dice.example.org:8080", "http://dice.example.org:8080", "dice.example.org"),
        ("https://würfel.example", "https://xn--wrfel-kva.example", "xn--wrfel-kva.example"),
        ("https://[2001:db8::1]", "https://[2001:db8::1]", "[2001:db8::1]"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would_write_it(options, typed, origin, host):
    read = options(public_url=typed)
    assert (read.url, read.hosts[-1]) == (origin, host)


@pytest.mark.parametrize(
    "typed", ["ftp://example.org", "https://", "https://*", "example.org:port", "me@example.org"]
)
def test_a_public_url_that_no_browser_could_use_is_refused(options, typed):
    with pytest.raises(CannotStart, match="public URL must look like"):
        options(public_url=typed)


@pytest.mark.parametrize("typed", ["0", "65536", "-1", "80.0"])
def test_a_port_out_of_range_is_refused(options, typed):
    with pytest.raises(CannotStart, match="from 1 to 65535"):
        options(port=typed)


def test_by_default_only_this_computer_is_served(options):
    assert options().url == "http://127.0.0.1:8000"
    assert options().hosts == ["localhost", "127.0.0.1", "[::1]"]
