"""The attack that every benchmark uses: a ramjet burst from a 4D6 pistol at an armored, dodging mortal."""

from typing import Any

PACK = "rifts-sdc"
INPUTS: dict[str, Any] = {
    "weapon": "Colt .45",
    "ammo": "ramjet",
    "mode": "burst",
    "defense": "dodge",
    "target": {"hp": 30, "sdc": 20, "armor": "Light Dead Boy"},
}
REQUEST: dict[str, Any] = {"action": "attack", "inputs": INPUTS}
