"""The fight that a pack offers to start from, with each value as a form would hold it."""

from typing import Any

from housebook.fights.plan import Member
from housebook.fights.roster import Roster
from housebook.model.rules import Rules
from housebook.model.types import Type
from housebook.model.values import to_json
from housebook.ruleset import RuleSet, programs_of
from housebook.service.fights import USUAL_TRIALS, FightFile
from housebook.service.packs import folders_of
from housebook.words import fold_name

Json = dict[str, Any]
FILE_NAME = "fight.yaml"


def sample_fight(rules: RuleSet) -> Json | None:
    """That of the topmost pack that has one."""
    programs = programs_of(rules)
    files = (folder / FILE_NAME for folder in reversed(folders_of(rules)))
    file = next((each for each in files if each.is_file() and not each.is_symlink()), None)
    if file is None or (turns := programs.rules.turns) is None:
        return None
    fight = FightFile(file, f"{file.parent.name}/{FILE_NAME}").fight
    Roster(programs, fight.plan)  # It finds the mistakes, so that every name below is known.
    checked, plan = programs.rules, fight.plan
    return {
        "sides": {
            name: [_member(checked, each, Type("record", turns.record)) for each in members]
            for name, members in plan.sides.items()
        },
        "options": _typed_all(checked, plan.options, checked.schema.options),
        "max_rounds": plan.max_rounds,
        **({} if fight.trials == USUAL_TRIALS else {"trials": fight.trials}),
    }


def _member(rules: Rules, member: Member, record: Type) -> Json:
    inputs = {key: {x.key: x for x in each.nodes_of("input")} for key, each in rules.actions.items()}
    asked = {key: x for slots in inputs.values() for key, x in slots.items() if "target_choice" in x.marks}
    actions = [fold_name(line.action) for line in member.does]
    lasts = {path: {"rounds": x.rounds or None, "until": x.until} for path, x in member.lasts.items()}
    return {
        "stats": _typed(rules, member.stats, record),
        **({"name": member.name} if member.name else {}),
        "count": member.count,
        "does": [
            {"action": action, "inputs": _typed_all(rules, line.inputs, inputs[action])}
            for action, line in zip(actions, member.does, strict=True)
        ],
        "answers": _typed_all(rules, {key: each[0] for key, each in member.answers.items() if each}, asked),
        "aims_at": member.aims_at,
        **({"lasts": lasts} if lasts else {}),
    }


def _typed_all(rules: Rules, data: Json, slots: Json) -> Json:
    folded = {fold_name(key): value for key, value in data.items()}
    return {key: _typed(rules, x, slots[key].type) if key in slots else x for key, x in folded.items()}


def _typed(rules: Rules, data: Any, wanted: Type) -> Any:
    """YAML leaves every value as text. A record stays as it is written, so that it follows its entry."""
    record = rules.schema.records[wanted.name] if wanted.kind == "record" else None
    if record and not record.each and isinstance(data, dict):
        return _typed_all(rules, data, record.fields)
    value = rules.reader.read(data, wanted, "")
    return data if value is not None and record and not record.each else to_json(value)
