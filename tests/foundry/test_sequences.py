"""Generated play, held against the plainest model: resolve the cards that count, in order, from the start."""

import copy
import random
from collections import Counter
from dataclasses import dataclass, field

import pytest

import housebook
from foundry.play import ASK, run
from foundry.standin.table import uuid_of

STEPS = 45
RIFLE = {"type": "firearm", "damage": "5D6", "pv": 5, "capacity": 4, "rounds_left": 4}
START = {
    "Vex": {"hp": 40, "sdc": 25, "pr": 4, "armor": {"sdc": 25, "pr": 5}},
    "Kane": {"hp": 45, "sdc": 10},
    "Grunt": {"hp": 30, "sdc": 20, "pr": 4, "armor": {"sdc": 10, "pr": 5}},
}
# A field that was put back holds its default, where the model has nothing.
UNHURT = {"condition": "ok", "bleeding": 0, "actions_lost": 0, "lost_initiative": False, "stunned": False}
# The GM goes ahead with whatever is shown and, if editing, types 7 in the first box for S.D.C.
SETTLE = f"""(async ({{service, card, edit}}) => {{
  const ask = {ASK};
  let [concerns, values, typed] = [await ask(service, {{card, edit}}), [], null];
  const asked = Boolean(concerns);
  while (concerns) {{
    const own = edit && concerns.find(({{text}}) => text.startsWith("Change"));
    const box = own && own.boxes.find(({{slot}}) => slot.name === "sdc");
    if (box) [values, typed] = [[{{id: box.id, value: 7}}], JSON.parse(box.id).slice(1, 3).join(".")];
    concerns = await ask(service, {{card, edit, decision: {{seen: concerns, values}}}});
  }}
  return {{asked, typed}};
}})(argument).catch((error) => ({{error: error.message}}))"""


@dataclass
class Card:
    id: str
    action: str
    choices: dict
    parties: dict
    seed: int
    state: str
    edits: dict = field(
        default_factory=dict
    )  # By path: the rules' change that was edited, or None if just typed


class Model:
    def __init__(self, rules):
        self.rules = rules
        self.cards = []

    def play(self):
        """The stats of each token and each rifle. A card that the rules refuse stops counting."""
        world = copy.deepcopy(START) | {f"{name}'s rifle": dict(RIFLE) for name in START}
        for card in self.cards:
            if card.state not in ("applied", "nothing"):
                continue
            inputs = dict(card.choices)
            for name, holder in card.parties.items():
                if "@" in name:
                    inputs.setdefault(name.split("@")[0], []).append(world[holder])
                else:
                    inputs[name] = world[holder]
            try:
                changes = self.rules.resolve(card.action, inputs, seed=card.seed)["changes"]
            except housebook.HousebookError as error:
                assert error.code == "refused"
                card.state, card.edits = "undone", {}
                continue
            changes = [change for change in changes if change["path"].split(".")[0] in card.parties]
            card.edits = {c["path"]: c for c in changes if card.edits.get(c["path"], ...) in (None, c)}
            card.state = "applied" if changes else card.state
            for change in changes:
                party, *outer, last = change["path"].split(".")
                values = world[card.parties[party]]
                for name in outer:
                    values = values[name]
                values[last] = 7 if change["path"] in card.edits else change["after"]
        return world


def act(gm, chance):
    actor = chance.choice(list(START))
    others = [name for name in START if name != actor]
    targets = chance.sample(others, chance.choice([1, 1, 1, 2]))
    action = chance.choice(["attack"] * 6 + ["reload", "heal"])
    parties = {f"target@{place}" if targets[1:] else "target": name for place, name in enumerate(targets, 1)}
    rifle = {"weapon": f"{actor}'s rifle"}
    if action == "attack":
        choices = {"weapon": chance.choice(["Rifle", "Colt .45"]), "defense": "none", "strike_modifier": 5}
        parties |= {"attacker": actor} | (rifle if choices["weapon"] == "Rifle" else {})
    elif action == "reload":
        choices, parties = {"weapon": "Rifle"}, {"actor": actor} | rifle
    else:
        choices = {"hp": "2D6", "treatment": "magic"}
    seed = chance.getrandbits(32)
    # The table's own seeds are random. These make a failure repeat.
    gm.evaluate("void (window.nextSeed = argument)", seed)
    card = gm.macro(run(action, choices, actor=uuid_of(actor), targets=[uuid_of(name) for name in targets]))
    return card and Card(card, action, choices, parties, seed, stored_state(gm.table, card))


def stored_state(table, card):
    return table.documents[f"ChatMessage.{card}"]["flags"]["housebook"]["card"]["state"]


@pytest.fixture
def gm(solo):
    solo.evaluate(
        """void (window.plainSend = WebSocket.prototype.send, WebSocket.prototype.send = function (text) {
          const call = JSON.parse(text);
          if (["questions", "resolve"].includes(call.method)) call.params.seed ??= window.nextSeed;
          plainSend.call(this, JSON.stringify(call));
        })"""
    )
    for name, stats in START.items():
        solo.table.token(name, stats={"combatant": stats}, gear={"Rifle": RIFLE})
    yield solo
    solo.evaluate("void (WebSocket.prototype.send = plainSend)")


@pytest.mark.parametrize("seed", [1, 2])
def test_the_stats_are_the_cards_that_count_resolved_in_order(gm, example_pack, seed):
    chance, table, rules = random.Random(seed), gm.table, housebook.load(example_pack)
    model, seen = Model(rules), Counter()
    for step in range(STEPS):
        verb = chance.choice(["act"] * 4 + ["apply"] * 4 + ["edit", "discard", "undo", "undo"])
        states = {"undo": ["applied"], "discard": ["waiting", "undone", "nothing"]}.get(
            verb, ["waiting", "undone"]
        )
        cards = [card for card in model.cards if card.state in states]
        if verb == "act" or not cards:
            model.cards += filter(None, [act(gm, chance)])
        else:
            card = chance.choice(cards)
            service = "apply" if verb == "edit" else verb
            answer = gm.evaluate(SETTLE, {"service": service, "card": card.id, "edit": verb == "edit"})
            card.state = {"apply": "applied", "undo": "undone", "discard": "discarded"}[service]
            card.edits = {answer["typed"]: None} if answer.get("typed") else {}
            is_earlier = any(other.state == "applied" for other in model.cards[model.cards.index(card) + 1 :])
            seen.update([verb, f"{verb} before another" * is_earlier, "asked" * answer.get("asked", False)])
            if "error" in answer:
                was = stored_state(table, card.id)
                model.play()
                assert (card.state, "no longer works" in answer["error"]) == ("undone", True), answer
                card.state = was
        world = model.play()
        for name in START:
            assert UNHURT | table.stats(name) == UNHURT | world[name], (step, verb, name)
            assert table.state(name)["gear"][0]["values"] == world[f"{name}'s rifle"], (step, verb, name)
        assert [stored_state(table, card.id) for card in model.cards] == [card.state for card in model.cards]
    assert {"edit", "discard", "asked", "apply before another", "undo before another"} <= set(seen)
