"""Measures each target of docs/speed.md and prints the page's table. Name some parts to run only those."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterable

import fights
import scaling
import speed
from timing import Pair

_BRIDGE_MEGABYTES = 100
_SCALES = {"s": ((1, "s"), (1e-3, "ms"), (1e-6, "us")), "B": ((1e6, "MB"), (1e3, "kB"))}


def bridge() -> Iterable[Pair]:
    output = subprocess.run([sys.executable, speed.HERE / "bridge.py"], check=True, stdout=subprocess.PIPE)
    found = json.loads(output.stdout)
    echo = "A bare `websockets` echo of a record-sized message"
    load = f"The bridge's peak memory through {found['attacks']:,} attacks from {found['clients']} clients"
    yield Pair("A round trip to the bridge, journal on", echo, 6, found["round_trip"], found["echo"])
    if found["peak_mb"] is None:
        print("The bridge's memory cannot be measured on this system.", file=sys.stderr)
    else:
        yield Pair(load, "The limit", 1, found["peak_mb"] * 1e6, _BRIDGE_MEGABYTES * 1e6, "B")


PARTS: dict[str, Callable[[], Iterable[Pair]]] = {
    "attack": lambda: [speed.attack()],
    "odds": lambda: [speed.odds(), speed.house_odds(), speed.pools()],
    "check": lambda: [speed.check(), speed.house_check()],
    "impact": lambda: [speed.impact()],
    "fights": fights.rows,
    "edit": lambda: [speed.edit(), speed.completion()],
    "bridge": bridge,
    "scaling": lambda: [*scaling.growth(), scaling.unread_rules()],
}


def amount(value: float, unit: str) -> str:
    scale, name = next((each for each in _SCALES[unit] if value >= each[0]), _SCALES[unit][-1])
    return f"{value / scale:.{0 if value >= 100 * scale else 1}f} {name}"


def row(pair: Pair) -> str:
    measured, reference = amount(pair.measured, pair.unit), amount(pair.reference, pair.unit)
    verdict = "met" if pair.ratio <= pair.at_most else "**missed**"
    cells = (pair.work, measured, pair.baseline, reference, f"{pair.ratio:.2f}x", f"{pair.at_most}x", verdict)
    return f"| {' | '.join(cells)} |"


def main(names: list[str]) -> None:
    if not PARTS.keys() >= set(names):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    print("| Work | Takes | Baseline | Takes | Ratio | At most | Target |\n|---|--:|---|--:|--:|--:|---|")
    for name in names or PARTS:
        for pair in PARTS[name]():
            print(row(pair), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
