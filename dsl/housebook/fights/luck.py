"""All that falls by chance in a fight, as hashes, so that two sets of rules meet the same dice."""

from hashlib import blake2b

from msgspec import Struct

from housebook.engine.resolution import SEED_BYTES


class Luck(Struct, frozen=True):
    seed: int
    """For the action's rolls."""
    tie: bytes
    aim: int


def luck_of(seed: int, trial: int, round_: int, name: str, moment: int | str) -> Luck:
    """`moment` is how many turns the combatant has had this round, or the action that is run on it."""
    digest = blake2b(f"{seed}/{trial}/{round_}/{moment}/{name}".encode(errors="replace")).digest()
    return Luck(int.from_bytes(digest[:SEED_BYTES]), digest[8:16], int.from_bytes(digest[16:24]))
