"""Whatever the weapon, target and options, an attack is resolved or refused by a rule, and never heals."""

import random

import housebook
from housebook.ruleset import programs_of

ATTACKS = 2500
POOLS = {"hp", "sdc", "rounds_left"}


def any_value(rng, schema, kind):
    return rng.choice(schema.choices[kind].words)


def some_of(rng, share, **fields):
    return {name: value for name, value in fields.items() if rng.random() < share}


def any_layer(rng):
    return {"sdc": rng.choice([0, 5, 200]), "pr": rng.randint(0, 9)} | some_of(
        rng, 0.3, ar=15, laser_resistant=True
    )


def any_combatant(rng, schema):
    return {
        "nature": any_value(rng, schema, "nature"),
        "size": any_value(rng, schema, "size"),
        "training": any_value(rng, schema, "training"),
        "level": rng.randint(1, 20),
        "ps": rng.randint(15, 70),
        "hp": rng.choice([-3, 1, 40]),
        "sdc": rng.choice([0, 10, 900]),
        "pr": rng.randint(0, 9),
    } | some_of(
        rng, 0.5, wp=True, sniper=True, stunned=True, armor=any_layer(rng), force_field=any_layer(rng)
    )


def any_weapon(rng, schema):
    return (
        {"type": any_value(rng, schema, "weapon_type"), "damage": "3D6-4", "burst_damage": "1D4x10"}
        | some_of(rng, 0.5, pv=rng.randint(0, 10), pulse_damage="1D6x10", rounds_left=300)
        | some_of(rng, 0.1, warhead=any_value(rng, schema, "warhead"), blast_radius=5, overheats=1)
    )


def any_attack(rng, schema):
    sides = {"attacker": any_combatant(rng, schema), "target": any_combatant(rng, schema)}
    return (
        sides
        | {"weapon": any_weapon(rng, schema), "rounds": rng.choice([3, 25, 100])}
        | some_of(rng, 0.3, mode=any_value(rng, schema, "mode"), defense="dodge", damage_modifier=-9)
        | some_of(rng, 0.1, ammo=any_value(rng, schema, "ammo"), blast_only=True, roll_with_impact=True)
    )


def test_no_attack_fails_or_heals():
    rifts, rng = housebook.load("rifts-sdc"), random.Random(1)
    schema = programs_of(rifts).rules.schema
    switches = {key: not each.default for key, each in schema.options.items() if type(each.default) is bool}
    hits = 0
    for seed in range(ATTACKS):
        inputs, options = any_attack(rng, schema), some_of(rng, 0.3, edition="ultimate", **switches)
        dice = some_of(rng, 0.3, strike_roll=20, explosion_roll=1)
        try:
            record = rifts.resolve("attack", inputs, options=options, dice=dice, seed=seed)
        except housebook.HousebookError as error:
            assert error.code == "refused", (error.message, inputs, options)
            continue
        hits += record["facts"]["hit"]
        pools = [each for each in record["changes"] if each["path"].rpartition(".")[2] in POOLS]
        assert all(each["after"] < each["before"] for each in pools), (inputs, options)
        assert record["facts"]["hit"] or not any(each["path"].startswith("target") for each in pools)
    assert hits > ATTACKS / 3
