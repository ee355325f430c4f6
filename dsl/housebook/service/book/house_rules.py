"""Each house rule in its own sentence, beside what it takes the place of."""

from collections import defaultdict
from collections.abc import Iterator

from housebook.explain.wording import written as as_written
from housebook.service.book.contents import Contents, Item, is_house
from housebook.service.book.markup import Html, tag
from housebook.service.book.secrecy import is_whisper
from housebook.source import Span
from housebook.syntax import tree
from housebook.words import listing

_MOST_BESIDE = 3
_TERMS = {
    tree.Action: "action",
    tree.Input: "choice",
    tree.Field: "stat",
    tree.Fact: "figure",
    tree.Roll: "roll",
}


def house_rules(contents: Contents) -> Iterator[Html]:
    earlier, terms = _Earlier(contents), []
    for item in contents.shown():
        written = item.written
        if not is_house(item.pack):
            continue
        if isinstance(written, tree.Rule | tree.Disabling | tree.FactExtension) or written.replaces:
            yield _entry(contents, item, earlier)
        elif (term := _term(contents, written)) and not written.private:
            terms.append(term)
    if terms:
        yield tag("h3", "New at this table")
        yield tag("ul", *terms, kind="terms")


def sentence_of(contents: Contents, written: tree.Declaration) -> str:
    """Its description, or for want of one its formula."""
    if written.description:
        return written.description
    if isinstance(written, tree.Disabling) and not written.condition:
        return "This no longer applies."
    formula = _formula(contents, written) if contents.may_spell_out(written) else ""
    return tag("code", formula) if formula else f"{contents.title(written.name.text)}."


class _Earlier:
    """What the packs beneath said."""

    def __init__(self, contents: Contents) -> None:
        self._items = defaultdict[str, list[Item]](list)
        for item in contents.items:
            self._items[item.written.name.text].append(item)
        self._beaten = defaultdict[Span, set[str]](set)
        for action in contents.rules.actions.values():
            for each in (each for node in action.nodes.values() for each in node.sets):
                self._beaten[each.rule.span] |= {key.rpartition(":")[2] for key in each.beats}

    def beside(self, item: Item) -> tuple[str, list[tree.Declaration]]:
        written = item.written
        if isinstance(written, tree.Disabling):
            label = "An exception to" if written.condition else "Turns off"
            return label, self._named([each.text for each in written.rules], tree.Rule, item)
        if written.replaces:
            return "In place of", self._named([written.name.text], type(written), item)
        return "Wins over", self._named(sorted(self._beaten[written.name.span]), tree.Rule, item)

    def _named(self, names: list[str], kind: type, item: Item) -> list[tree.Declaration]:
        found = {
            name: other.written
            for name in names
            for other in self._items[name]
            if isinstance(other.written, kind)
            and other is not item
            and item.pack.sees(other.pack)
            and (kind is tree.Rule or other.within & item.within or not item.within)
        }
        return list(found.values())


def _entry(contents: Contents, item: Item, earlier: _Earlier) -> Html:
    written = item.written
    label, old = earlier.beside(item)
    old = [each for each in old if contents.shows(each.name.span)]
    names = (
        [each.text for each in written.rules] if isinstance(written, tree.Disabling) else [written.name.text]
    )
    where = listing(map(contents.title, sorted(item.within)), "and") if item.within else ""
    formula = _formula(contents, written) if contents.for_gm and written.description else ""
    new = tag(
        "div",
        tag("h3", listing(map(contents.title, names), "and"), where and tag("small", f" {where}")),
        tag("p", sentence_of(contents, written)),
        formula and tag("p", tag("code", formula)),
        written.source and tag("p", tag("cite", written.source)),
    )
    sentences = [_old_sentence(contents, each) for each in old[:_MOST_BESIDE]]
    more = tag("p", f"And {len(old) - _MOST_BESIDE} more.") if old[_MOST_BESIDE:] else None
    return tag(
        "div", new, tag("blockquote", tag("h4", label), *sentences, more) if old else None, kind="entry"
    )


def _old_sentence(contents: Contents, written: tree.Declaration) -> Html:
    """A roll's sentence seldom says which dice."""
    has_dice = isinstance(written, tree.Roll) and written.description and contents.may_spell_out(written)
    dice = tag("code", f" {_formula(contents, written)}") if has_dice else None
    return tag("p", sentence_of(contents, written), dice)


def _term(contents: Contents, written: tree.Declaration) -> Html | None:
    name = tag("strong", contents.title(written.name.text))
    if isinstance(written, tree.Choices):
        words = listing((each.text.replace("_", " ") for each in written.words), "or")
        return tag("li", name, f" can {'also ' * written.extends}be {words}. {written.description}".rstrip())
    is_plumbing = any(mark.text in ("actor", "target", "gear") for mark in written.marks)
    if type(written) not in _TERMS or is_plumbing or getattr(written, "extends", False):
        return None
    formula = _formula(contents, written) if contents.may_spell_out(written) else ""
    is_wanted = formula and (contents.for_gm or isinstance(written, tree.Roll) or not written.description)
    kind = tag("small", f" {_TERMS[type(written)]}")
    lead = "Usually " if is_wanted and isinstance(written, tree.Field | tree.Input) else ""
    return tag(
        "li", name, kind, f" {written.description} {lead}", tag("code", formula) if is_wanted else None
    )


def _formula(contents: Contents, written: tree.Declaration) -> str:
    match written:
        case tree.Rule():
            effects = [_effect(each) for each in written.effects if contents.for_gm or not is_whisper(each)]
            return f"{_when(written.condition)}{'; '.join(effects)}"
        case tree.Disabling(condition=tree.Expression()):
            return f"{_when(written.condition)}it does not apply"
        case tree.FactExtension():
            return written.rounding.replace("_", " ")
        case tree.Function():
            return as_written(written.body.span)
        case tree.Value(default=tree.Expression(span=span)):
            return f"{_when(written.guard.condition if written.guard else None)}{as_written(span)}"
    return ""


def _when(condition: tree.Expression | None) -> str:
    return f"when {as_written(condition.span)}: " if condition else ""


def _effect(effect: tree.Adjustment | tree.Speech | tree.Offer | tree.Roll) -> str:
    if isinstance(effect, tree.Roll):
        return f"roll {effect.name.text} = {as_written(effect.default.span) if effect.default else ''}"
    return as_written(effect.span)
