import pytest

from housebook_bridge.address import Address, origin_of


@pytest.mark.parametrize(
    ("pasted", "origin"),
    [
        (" https://Game.Example:443/join?x=1 ", "https://game.example"),
        ("http://localhost:30000/", "http://localhost:30000"),
        ("http://[::1]:30000/game", "http://[::1]:30000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_a_pasted_address_becomes_what_a_browser_sends(pasted, origin):
    assert origin_of(pasted) == origin


@pytest.mark.parametrize(
    "pasted", ["game.example", "localhost:30000", "ws://game.example", "http://a:b", "*"]
)
def test_what_is_no_page_is_refused(pasted):
    with pytest.raises(ValueError):
        origin_of(pasted)


def test_only_plain_traffic_beyond_this_computer_is_exposed():
    assert [Address(host, 1).is_exposed for host in ("127.0.0.1", "::1", "0.0.0.0", "")] == [
        False,
        False,
        True,
        True,
    ]
    assert not Address("0.0.0.0", 1, tls=object()).is_exposed
