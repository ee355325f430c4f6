"""An actor for each preset, by its title, to give to `Table.actor`. systems.mjs prepares them.

They are made up, in the layouts of the systems' sources. Each shows 20 hit points, 30 S.D.C. and P.E. 14, and
+3 to dodge if its preset reads that, though several store other numbers.
Each has a weapon and armor as items.
"""


def pool(points):
    return {"value": points, "max": points}


def item(name, kind, **system):
    return {"_id": "".join(filter(str.isalnum, name)), "name": name, "type": kind, "system": system}


MEGAVERSE = {
    "type": "character",
    "system": {
        "attributes": {"pe": {"value": 12}},
        "resources": {"hp": pool(15), "sdc": pool(20), "mdc": pool(0)},
        "combat": {"parryMod": 0, "dodgeMod": 1},
    },
    "items": [
        item(
            "Athletics",
            "skill",
            effects={"attributes": {"pe": 2}, "resources": {"hp": 5, "sdc": 10}, "combat": {"dodge": 2}},
        ),
        item(
            "Colt .45",
            "weapon",
            equipped=True,
            weapon={
                "damage": "4d6",
                "isMegaDamage": False,
                "bonusStrike": 0,
                "range": "165 ft",
                "burstSize": 1,
                "ammo": pool(7),
            },
        ),
        item(
            "Light Dead Boy",
            "armor",
            equipped=False,
            armor={
                "ar": 0,
                "sdc": pool(0),
                "mdc": pool(50),
                "isMegaDamageArmor": True,
                "isPowerArmor": False,
            },
        ),
    ],
}

UNIVERSAL_1 = {
    "type": "character",
    "system": {
        "mutation": {"sizeLevel": 6},
        "attributes": {"pe": {"value": 11, "mod": 1}},
        "health": {
            "hp": pool(20),
            "sdc": {"value": 30, "bonus": 0},
            "mdc": pool(0),
            "armor": {"name": "", "ar": 0, "sdc": pool(0)},
        },
        "combat": {"mod": {"parry": 0, "dodge": 1}},
    },
    "items": [
        item(
            "Athletics",
            "skill",
            effects=[{"target": "attributes.pe", "value": 2}, {"target": "combat.dodge", "value": 2}],
        ),
        item(
            "Colt .45",
            "weapon",
            equipped=True,
            weaponType="firearm",
            damage="4D6",
            range="165 ft",
            ammo=pool(7),
        ),
        item("Riot shield", "armor", equipped=True, armorType="shield", ar=0, sdc=pool(70)),
        item("Flak vest", "armor", equipped=False, armorType="body", ar=13, sdc=pool(50)),
    ],
}

UNIVERSAL_0_2 = {
    "type": "character",
    "system": {
        "attributes": {"pe": {"value": 10, "bonus": 4}},
        "health": {"hp": pool(20), "sdc": pool(30), "mdc": pool(0), "armor": ""},
    },
    "items": [
        item(
            "Colt .45",
            "weapon",
            equipped=True,
            damage="4D6 S.D.C.",
            damageType="sdc",
            range="165 ft",
            payload="7",
        ),
        item("Light Dead Boy", "armor", equipped=False, mdc=pool(50)),
    ],
}

RIFTS_CHARACTER = {
    "type": "character",
    "system": {
        "attributes": {"pe": {"value": 14}, "pp": {"value": 18}},
        "health": {"hp": pool(20), "sdc": pool(30), "mdc": pool(0)},
        "combat": {"parryBonus": 0, "dodgeBonus": 1},
    },
    "items": [
        item(
            "Colt .45",
            "weapon",
            equipped=True,
            damage="4D6",
            damageType="SDC",
            range="165 ft",
            bonusToStrike=0,
            burstDamage="",
            payload=7,
            payloadMax=7,
        ),
        item(
            "Light Dead Boy",
            "armor",
            dcType="MDC",
            ar=0,
            main=pool(50),
            helmet=pool(35),
            arms=pool(15),
            legs=pool(24),
        ),
    ],
}

RIFTS_NPC = RIFTS_CHARACTER | {
    "type": "npc",
    "system": RIFTS_CHARACTER["system"] | {"combat": {"parryBonus": 2, "dodgeBonus": 3}},
}

WORLDBUILDING = {
    "type": "character",
    "system": {
        "health": {"min": 0, **pool(20)},
        "attributes": {
            "sdc": {"dtype": "Resource", "min": 0, **pool(30)},
            "pe": {"dtype": "Number", "value": 14},
        },
    },
    "items": [
        item(
            "Colt .45",
            "item",
            quantity=1,
            attributes={
                "damage": {"dtype": "String", "value": "4D6"},
                "ammo": {"dtype": "Resource", **pool(7)},
            },
        ),
        item("Flak vest", "item", quantity=1, attributes={"sdc": {"dtype": "Resource", **pool(50)}}),
    ],
}

SYSTEM_BUILDER = {
    "type": "character",
    "system": {"props": {"hp": "20", "sdc": "30", "pe": "14"}},
    "items": [
        item("Colt .45", "equippableItem", props={"damage": "4D6", "ammo": "7"}),
        item("Flak vest", "equippableItem", props={"sdc": "50"}),
    ],
}

SHEETS = {
    "Rifts Megaverse (unofficial)": MEGAVERSE,
    "Palladium Universal 1.x": UNIVERSAL_1,
    "Palladium Universal 0.2": UNIVERSAL_0_2,
    "RIFTS RPG": RIFTS_CHARACTER,
    "Simple Worldbuilding": WORLDBUILDING,
    "Custom System Builder": SYSTEM_BUILDER,
}
