"""The method that shows how a list would be understood. It writes nothing."""

from housebook import RuleSet
from housebook.service.importing import Choices, Import
from housebook_bridge.protocol.params import Json, Params, read_params


class _List(Params):
    name: str
    content: bytes
    choices: Choices


def understand(rules: RuleSet, params: Json) -> Json:
    given = read_params(params, _List)
    found = Import(rules, given.name, given.content, given.choices)
    return found.to_json() | {"texts": found.texts()}
