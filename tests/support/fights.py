"""Small fights, and a tracker that plays them through the protocol's functions alone."""

from pathlib import Path

from housebook.model.paths import with_value
from housebook.service.describe import describe
from housebook.service.fights import blow_by_blow, chances, read_fight
from housebook_bridge.protocol.fights import turn

DUEL = Path(__file__).parents[1] / "fights/duel"
DUEL_RULES = (DUEL / "duel.rules").read_text(encoding="utf-8")


def duellist(name, does="lunge", **stats):
    more = {key: stats.pop(key) for key in ("count", "answers", "aims_at", "lasts") if key in stats}
    return {"stats": {"name": name, **stats}, "does": does, **more}


def tally(rules, red, blue, trials=1000, seed=1, against=None, **more):
    fight, _ = read_fight({"sides": {"Red": red, "Blue": blue}, "trials": trials, "seed": seed, **more})
    return chances(rules, fight, lambda done, total: None, against)


def story(rules, red, blue, seed=1, **more):
    return blow_by_blow(rules, read_fight({"sides": {"Red": red, "Blue": blue}, "seed": seed, **more})[0])


def events(shown, *kinds):
    """Each with the number of its round."""
    numbered = ({**each, "round": at} for at, listed in enumerate(shown["rounds"], 1) for each in listed)
    return [each for each in numbered if each["kind"] in kinds]


def tracked(rules, stats, sides, seed, rounds, request_for):
    """The turns that a table takes, as (round, who, rolls), resolving each as the tracker would."""
    stats, taken, slot = dict(stats), [], describe(rules)["turns"]["opened_by"]["input"]

    def apply(record, whose):
        for change in record["changes"]:
            name, _, path = change["path"].partition(".")
            if name in whose:
                stats[whose[name]] = with_value(stats[whose[name]], path, change["after"])

    for number in range(1, rounds + 1):
        counts, opens = dict.fromkeys(stats, 0), True
        while True:
            seats = [{"id": name, "stats": stats[name], "turns": counts[name]} for name in stats]
            found = turn(rules, {"combatants": seats, "seed": seed, "round": number, "open": opens})
            standing, opens = [each["id"] for each in found["combatants"] if each["standing"]], False
            for each in found["opened"]:
                apply(each["record"], {slot: each["id"]})
            if len({sides[name] for name in standing}) < 2:
                return taken
            if (who := found["next"]) is None:
                break
            foe = next(name for name in standing if sides[name] != sides[who])
            action, inputs = request_for(stats[who], stats[foe])
            record = rules.resolve(action, inputs, seed=found["seed"])
            apply(record, {"attacker": who, "target": foe})
            counts[who] += 1
            taken.append((number, who, record["rolls"]))
    return taken
