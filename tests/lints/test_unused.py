import pytest

EXAMPLE = ' example "e" given yards = 1, kind = sling dice aim_roll = 1 expect not far'


@pytest.mark.parametrize(
    ("rules", "code", "name"),
    [
        ("fact far = yards > 9 rule fog when gritty set far = yes", "unused-fact", "far"),
        ("private fact far = yards > 9" + EXAMPLE, "unused-fact", "far"),
        ("fact near = yards < 9 fact far = not near", "unused-fact", "far"),
        ("named roll luck = D6", "unused-roll", "luck"),
        ("option fog: yes/no = no", "unused-option", "fog"),
    ],
)
def test_what_nothing_reads(places, rules, code, name):
    assert places(rules) == [(code, name)]


@pytest.mark.parametrize(
    "rules",
    [
        "fact far = yards > 9" + EXAMPLE,
        "fact far = yards > 9 marked announced",
        "fact far = yards > 9 extend action attack results far",
        "fact far = yards > 9 input scope: yes/no = no shown when far",
        'fact far = yards > 9 rule r say "{far}"',
        'action rest in attack, rest fact two = 2 in rest rule r say "{two}"',
        "option rate: whole = 2 function cost(n: whole) = n * rate",
        "option fog: yes/no = no extend record fighter field lamp: yes/no = no shown when fog",
    ],
)
def test_what_counts_as_used(lint, rules):
    assert lint(rules) == []
