"""Tables and functions."""

from housebook import limits
from housebook.check.context import Context, over_limit
from housebook.check.expressions import ExpressionChecker
from housebook.check.literals import INVALID, literal_value
from housebook.check.namespace import Declared, Namespace, report_duplicate
from housebook.check.references import ABOUT_TARGETS
from housebook.check.scope import Local, Scope
from housebook.check.types import resolve_type
from housebook.diagnostics import DiagnosticError
from housebook.errors import HousebookError
from housebook.model.expressions import Call, Callee, Key, Row, keys_read, walk
from housebook.model.operators import ABOVE_PLUGINS, BUILT_INS, COMPARED_AS
from housebook.model.types import UNKNOWN, Type
from housebook.packs import plugins
from housebook.packs.finding import SHIPPED
from housebook.packs.reading import Pack
from housebook.syntax import tree

BUILT_IN_NAMES = (*BUILT_INS, *ABOUT_TARGETS)


_PHRASES = {
    **dict.fromkeys(
        ("total_of", "total", "sum", "sum_of"), "To add up over the targets, write `total of` and a name."
    ),
    **dict.fromkeys(
        ("highest_die", "lowest_die", "count"),
        "Read a roll as in `highest die of pool` or `count of pool showing 6`.",
    ),
}


class Callees:
    """Checks each table or function when it is first called, since a function's type comes from its body."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._names: Namespace[tree.Table | tree.Function] = Namespace(
            "function", context.problems, context.uses
        )
        self._added_rows: dict[str, list[tuple[Pack, tree.Row]]] = {}
        self._in_progress: list[str] = []
        self._plugins: dict[str, Callee | None] = {}
        self.checked: dict[str, Callee] = {}
        for pack, written in context.declared(tree.Declaration):
            if isinstance(written, tree.Table | tree.Function):
                self._names.add(pack, written)
        for pack, extension in context.declared(tree.TableExtension):
            self._extend(pack, extension)
        for declared in self._names:
            self._check(declared, declared.declaration.name)

    def find(self, name: tree.Name, pack: Pack) -> Callee | None:
        if declared := self._names.use(name, pack):
            return self._check(declared, name)
        is_built_in = name.text in BUILT_INS or name.text in ABOUT_TARGETS
        if name.text in ABOVE_PLUGINS or (self._context.is_lost(name.text) and not is_built_in):
            return None
        if is_built_in and pack.folder.parent == SHIPPED:
            return None  # No plugin changes what a shipped pack means, and looking for one is slow.
        try:
            callee = self._plugin(name)
        except HousebookError as error:
            self._context.problems.report(error, name.span)
            return None
        if callee is None and not is_built_in:
            known = [*self._names.names(pack), *BUILT_IN_NAMES, *plugins.installed(plugins.FUNCTIONS)]
            self._context.unknown(
                "function",
                name,
                known,
                f"There is no table or function called `{name.text}`.",
                _PHRASES.get(name.text),
            )
        return callee

    def _plugin(self, name: tree.Name) -> Callee | None:
        from housebook.check.plugin_functions import plugin_callee  # Its `inspect` is slow to import.

        if name.text not in self._plugins:
            found = plugins.load_plugin(plugins.FUNCTIONS, name.text)
            self._plugins[name.text] = plugin_callee(name, *found) if found else None
        return self._plugins[name.text]

    def _extend(self, pack: Pack, extension: tree.TableExtension) -> None:
        declared = self._names.use(extension.name, pack)
        if declared is None or not isinstance(declared.declaration, tree.Table):
            tables = [
                each.name
                for each in self._names
                if isinstance(each.declaration, tree.Table) and each.is_visible_from(pack)
            ]
            self._context.unknown(
                "function", extension.name, tables, f"There is no table called `{extension.name.text}`."
            )
        elif pack.name not in declared.author.beneath:
            self._added_rows.setdefault(declared.key, []).extend((pack, row) for row in extension.rows)

    def _check(self, declared: Declared[tree.Table | tree.Function], use: tree.Name) -> Callee:
        if declared.key in self._in_progress:
            path = " -> ".join([*self._in_progress[self._in_progress.index(declared.key) :], declared.key])
            self._context.problems.error(
                "cycle",
                f"`{declared.name}` calls itself: {path}.",
                use.span,
                "Use a table or a formula instead.",
            )
        if declared.key in self.checked:
            return self.checked[declared.key]
        written, pack = declared.declaration, declared.author
        callee = self.checked[declared.key] = Callee(
            name=declared.key,
            kind="table" if isinstance(written, tree.Table) else "function",
            pack=pack.name,
            span=written.name.span,
            description=written.description,
            source=written.source,
            private=declared.private,
            parameters=self._typed(written.parameters, pack),
            columns=self._columns(written.gives, pack),
        )
        if len(self._in_progress) >= limits.DEPENDENCY_CHAIN:
            raise _chain_too_long(callee)
        self._in_progress.append(declared.key)
        if isinstance(written, tree.Table):
            self._fill_table(
                callee,
                written,
                [(pack, row) for row in written.rows] + self._added_rows.get(declared.key, []),
            )
        else:
            self._fill_function(callee, written, pack)
        self._in_progress.pop()
        self._measure(callee)
        return callee

    def _typed(self, parameters: tuple[tree.Parameter, ...], pack: Pack) -> dict[str, Type]:
        first: dict[str, tree.Name] = {}
        for each in parameters:
            if first.setdefault(each.name.text, each.name) is not each.name:
                report_duplicate(self._context.problems, each.name, first[each.name.text])
        return {each.name.text: resolve_type(self._context, each.type, pack) for each in parameters}

    def _columns(
        self, gives: tree.TypeName | tuple[tree.Parameter, ...] | None, pack: Pack
    ) -> dict[str, Type]:
        if isinstance(gives, tuple):
            return self._typed(gives, pack)
        return {"": resolve_type(self._context, gives, pack) if gives else UNKNOWN}

    def _checker(self, callee: Callee, written: tree.Table | tree.Function, pack: Pack) -> ExpressionChecker:
        names = (each.name for each in written.parameters)
        local = {name.text: Local(name.text, callee.parameters[name.text], name) for name in names}
        return ExpressionChecker(Scope(self._context, pack, local), self.find)

    def _fill_function(self, callee: Callee, written: tree.Function, pack: Pack) -> None:
        checker = self._checker(callee, written, pack)
        body = (
            checker.expect(written.body, callee.columns[""]) if written.gives else checker.check(written.body)
        )
        if not written.gives:
            callee.columns[""] = body.type.unbounded()
        callee.rows = [Row(None, (body,), pack.name, written.body.span)]

    def _fill_table(self, callee: Callee, written: tree.Table, rows: list[tuple[Pack, tree.Row]]) -> None:
        if isinstance(written.gives, tuple):
            self._context.uses.declare_parts(("column", callee.name), (each.name for each in written.gives))
        rows.sort(key=lambda pair: (pair[1].keys is None, -self._context.packs.index(pair[0])))
        for pack, row in rows:
            if self._has_right_shape(callee, row):
                checker = self._checker(callee, written, pack)
                cells = tuple(map(checker.expect, row.cells, callee.columns.values()))
                keys = tuple(map(self._key, row.keys, callee.parameters.items())) if row.keys else None
                callee.rows.append(Row(keys, cells, pack.name, row.span, pack.beneath))

    def _has_right_shape(self, callee: Callee, row: tree.Row) -> bool:
        keys, cells = len(callee.parameters), len(callee.columns)
        if len(row.cells) == cells and (row.keys is None or len(row.keys) == keys):
            return True
        message = f"A row of `{callee.name}` has {keys} before `gives` and {cells} after it."
        self._context.problems.error(
            "wrong-arguments", message, row.span, "Commas part the columns; `or` joins several keys."
        )
        return False

    def _key(self, written: tree.Key, parameter: tuple[str, Type]) -> Key:
        name, key_type = parameter
        ends = [end for end in (written.low, written.high) if end is not None]
        if key_type.kind == "record" and (ends or written.values):
            self._context.problems.error(
                "wrong-type", "A row cannot match a whole record.", written.span, "Look up one of its fields."
            )
        elif ends and not key_type.is_numeric and key_type.kind != "unknown":
            self._context.problems.error(
                "wrong-type",
                f"`{name}` is {key_type}, so it has no ranges.",
                written.span,
                "List its values.",
            )
        elif ends != sorted(ends):
            self._context.problems.error(
                "out-of-range", "This range runs backwards.", written.span, "Put the lower end first."
            )
        values = (
            literal_value(self._context, each, key_type, name)
            for each in written.values
            if key_type.kind != "record"
        )
        comparer = COMPARED_AS.get(key_type.kind)
        comparable = frozenset(
            comparer.apply(each) if comparer else each for each in values if each is not INVALID
        )
        return Key(written.span, comparable, written.low, written.high, written.includes_low)

    def _measure(self, callee: Callee) -> None:
        cells = [cell for row in callee.rows for cell in row.cells]
        callee.options = frozenset(key for key in keys_read(*cells) if key.startswith("$"))
        costs = (
            sum(each.callee.steps if isinstance(each, Call) else 1 for each in walk(cell)) for cell in cells
        )
        called = (each.callee for cell in cells for each in walk(cell) if isinstance(each, Call))
        callee.depth = 1 + max((each.depth for each in called), default=0)
        if callee.depth > limits.DEPENDENCY_CHAIN:
            raise _chain_too_long(callee)
        callee.steps = 1 + len(callee.rows) // 10 + max(costs, default=0)
        if callee.steps > limits.CALL_STEPS:
            message = f"One call of `{callee.name}` could take over {limits.CALL_STEPS:,} steps."
            self._context.problems.error(
                "limit", message, callee.span, "Have it call other functions less often."
            )
            callee.steps = 1


def _chain_too_long(callee: Callee) -> DiagnosticError:
    message = f"`{callee.name}` is part of a chain of over {limits.DEPENDENCY_CHAIN} calls."
    return over_limit(message, callee.span, "Work it out in fewer steps.")
