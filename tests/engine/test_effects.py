from support.packs import failure, load_layers

BASE = """
record body
  field name: text = "Someone"
  field health: whole
action mend
input patient: body
input amount: dice = 1
action test
input target: body
named roll luck = D6
"""


def test_refusals_are_all_reported_before_any_die_is_read(tmp_path):
    text = """
    rule b refuse "Second."
    rule a refuse "First, {target.name}."
    rule undecided when target.health > 0 refuse "Never reached."
    rule c add luck to target.health
    """
    error = failure(load_layers(tmp_path, BASE + text).resolve, "test", {"target": {}}, dice={"luck": 99})
    assert error.code == "refused"
    assert {each["text"] for each in error.to_json()["reasons"]} == {"First, Someone.", "Second."}


def test_a_refusal_that_cannot_be_decided_is_not_skipped(tmp_path):
    rules = load_layers(tmp_path, BASE + 'rule a when target.health < 0 refuse "Dead."')
    assert failure(rules.resolve, "test", {"target": {}}).path == "target.health"


def test_messages_follow_cause_and_effect_not_the_order_written(tmp_path):
    text = """
    rule a_death when target.health afterwards < 0 say "Dies." tell the gm "At {target.health afterwards}."
    rule wound subtract luck from target.health say "Takes {luck}."
    """
    record = load_layers(tmp_path, BASE + text).resolve("test", {"target": {"health": 1}}, dice={"luck": 3})
    assert [(each["text"], each["to"]) for each in record["messages"]] == [
        ("Takes 3.", "all"),
        ("Dies.", "all"),
        ("At -2.", "gm"),
    ]


def test_a_follow_up_carries_the_state_afterwards_and_a_new_seed(tmp_path):
    text = """
    rule a subtract 4 from target.health
    offer mend "Mend {target.name}" with patient = target, amount = 2D4
    """
    rules = load_layers(tmp_path, BASE + text)
    [offer] = rules.resolve("test", {"target": {"name": "Ann", "health": 9}}, seed=1)["follow_ups"]
    assert offer["inputs"] == {"amount": "2D4", "patient": {"name": "Ann", "health": 5}}
    assert (offer["label"], offer["carried"]) == ("Mend Ann", {"patient": "target"})
    assert rules.resolve(offer["action"], offer["inputs"], seed=offer["seed"])["inputs"] == offer["inputs"]
    [other] = rules.resolve("test", {"target": {"health": 9}}, seed=2)["follow_ups"]
    assert len({1, 2, offer["seed"], other["seed"]}) == 4
