"""Making the account of an action: from its resolution, or from its record where nothing else was kept."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from housebook.engine.resolution import Resolution
from housebook.explain.why.account import ACCOUNT_VERSION, Account, Figure, Kind, Step
from housebook.explain.why.figures import Figures
from housebook.explain.why.hindsight import Hindsight
from housebook.explain.why.steps import passed, told
from housebook.explain.wording import throw_in_words
from housebook.model.operators import VERBS
from housebook.model.paths import split_place
from housebook.model.rules import Action, Node
from housebook.model.values import spell, to_json

Json = dict[str, Any]
_PARTIAL = "Only the rules that applied were kept with this record, and not where each number started."


def account_of(resolution: Resolution, record: Json) -> Account:
    action, figures = resolution.program.action, Figures()
    targets = [Hindsight(resolution, frame) for frame in resolution.frames]
    results = [figures.of_node(past, action.nodes[key]) for past in targets for key in action.results]
    after = {each["path"]: each["after"] for each in record["changes"]}
    others = [index for past in targets for index in _effects(figures, past, after)]
    for each in record["rolls"]:
        key, place = split_place(each["name"])
        if (action.nodes[key], place) not in figures.indexes:
            rollers = [targets[place - 1]] if place else [past for past in targets if key in past.frame]
            others += [index for past in rollers for index in _ruled_out_by(figures, past, action.nodes[key])]
    overrode = {
        (each["fact"], each["rule"]): each["overrode"] for each in record["trace"] if each["overrode"]
    }
    for figure in figures.made if overrode else ():
        if figure.steps[0].effect == "set":
            figure.steps[0].overrode = tuple(overrode.get((figure.name, figure.steps[0].rule), ()))
    results, others = list(dict.fromkeys(results)), list(dict.fromkeys(others))
    return Account(ACCOUNT_VERSION, figures.made, results, others, _targets(record, action))


def _effects(figures: Figures, past: Hindsight, after: Json) -> Iterator[int]:
    for node, _ in past.resolution.program.changes:
        name = node.key in past.frame and past.name_of(node)
        if name in after and after[name] == to_json(past.frame[node.key]):
            del after[name]  # Every target's frame has the actor's change.
            yield figures.of_node(past, node)
    for effect, _ in past.applied_to(None):
        words, telling = past.phrase(effect.text), past.grounds_of(effect.rule)
        telling.origin(words)
        said = words.value(past.frame)
        step = figures.cited(past, told(effect.verb, said, "", telling, effect.span, effect.rule))
        key = (effect, past.frame.place if effect.per_target else None)
        yield figures.add(key, "rule", effect.rule.key, step.value, [step])


def _ruled_out_by(figures: Figures, past: Hindsight, roll: Node) -> Iterator[int]:
    """A die that led to nothing was still rolled, and the table will ask what it needed."""
    nodes, unshown = past.action.nodes, {roll.key}
    for node in (nodes[key] for key in past.frame if key in nodes):
        if node.reads & unshown and (node, past.place_of(node)) not in figures.indexes:
            unshown.add(node.key)
    for rule in past.action.rules.values():
        failure = rule.condition and past.phrase(rule.condition).keys & unshown and past.failure(rule)
        if not failure or not any(term.keys & unshown for term in failure.terms):
            continue
        spared = [
            (node, figures.made[index])
            for (node, place), index in figures.indexes.items()
            if isinstance(node, Node) and place == past.place_of(node)
            if any(each.rule.key == rule.key for each in node.adjustments())
        ]
        for node, figure in spared:
            if all(step.rule != rule.key for step in figure.steps):
                figure.steps.append(figures.cited(past, passed(past, rule, failure), node))
        if not spared:
            step = figures.cited(past, passed(past, rule, failure))
            yield figures.add((rule, past.frame.place), "rule", rule.key, None, [step])
    if (roll, past.place_of(roll)) not in figures.indexes:
        yield figures.of_node(past, roll)


def account_in_record(record: Json, action: Action | None) -> Account:
    """What the record alone can say. Today's `action` only tells which facts are results."""
    steps = defaultdict[str, list[Step]](list)
    values: list[tuple[Kind, str, Any]] = [("fact", name, value) for name, value in record["facts"].items()]
    for each in record["changes"]:
        values.append(("field", each["path"], each["after"]))
        steps[each["path"]].append(Step("start", each["before"], f"was {spell(each['before'])}"))
    for each in record["rolls"]:
        values.append(("roll", each["name"], each["total"]))
        steps[each["name"]].append(Step("start", each["total"], throw_in_words(each)))
    for each in record["trace"]:
        if each["effect"] in VERBS:
            text = f"{VERBS[each['effect']].words} {spell(each['value'])}"
            kept = {key: each[key] for key in ("effect", "value", "rule", "source", "file", "line")}
            kept |= {"fact": split_place(each["fact"])[0], "overrode": tuple(each["overrode"])}
            steps[each["fact"]].append(Step(text=text, sentence=each["text"] or "", **kept))
    account = Account(ACCOUNT_VERSION, [], [], [], _targets(record, action), _PARTIAL)
    for kind, name, value in values:
        plain, place = split_place(name)
        is_result = action is not None and plain in action.results
        if is_result or steps[name]:
            (account.results if is_result else account.others).append(len(account.figures))
            account.figures.append(Figure(kind, name, value, steps[name], place))
    return account


def _targets(record: Json, action: Action | None) -> list[str]:
    lists = {key: given for key, given in record["inputs"].items() if isinstance(given, list)}
    key = action.several if action and action.several in lists else next(iter(lists), "")
    names = [each.get("name") if isinstance(each, dict) else None for each in lists.get(key, ())]
    return [f"{name} ({key}@{place})" if name else f"{key}@{place}" for place, name in enumerate(names, 1)]
