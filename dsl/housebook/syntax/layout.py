"""The one layout of a rule file.

Each declaration, clause and description starts a line. No two lines are ever joined, so a long formula
stays broken where its author broke it, and no two words can run together into a phrase.
"""

from collections.abc import Iterator

from lark import ParseTree, Token
from msgspec import Struct

from housebook.source import SourceFile
from housebook.syntax.grammar import parse_tokens
from housebook.syntax.parser import split
from housebook.syntax.vocabulary import DECLARATION_STARTS, FORMS, PREFIXES

_STEP = 2
_AS_TYPED = {"NAME", "COLUMN", "TEXT", "DICE_LITERAL"}
_GO_ON = PREFIXES | {"FINALLY", "_TO", "_COLON", "OPTIONAL", "_GIVES"}
"""After these, a word that could start a line is part of the same one: `expect to say`, `x: dice`."""
_SET_APART = {"ACTION", "EXAMPLE", "IN", "RECORD", "RULE", "TABLE", "TURNS"}
_FIELDS, _LISTS = {"FIELD", "CHANGE_FIELD"}, {"CHOICES", "ORDERED_CHOICES"}
_OPENING, _CLOSING = {"_OPEN", "_OPEN_LIST"}, {"CLOSE", "CLOSE_LIST"}


class _Line(Struct):
    indent: int
    pieces: list[str]
    follows_gap: bool
    starts_declaration: bool = False
    needs_gap: bool = False
    is_comment: bool = False
    typed_indent: int = 0


def laid_out(source: SourceFile) -> str:
    """For a file with no syntax error."""
    page = _Page(source)
    chunks, comments = split(source)
    tokens = list(comments)
    for chunk in chunks:
        taken, parsed = parse_tokens(source.text, chunk, "file")
        assert not isinstance(parsed, int)
        page.study(taken, parsed)
        tokens += taken
    for token in sorted(tokens, key=lambda each: each.start_pos or 0):
        page.add_comment(token) if token.type == "COMMENT" else page.add(token)
    return "".join(_printed(_with_comments_placed(page.lines)))


class _Page:
    def __init__(self, source: SourceFile) -> None:
        self.lines: list[_Line] = []
        self._source = source
        self._descriptions: set[int | None] = set()
        self._between_values: set[int | None] = set()
        self._kinds: dict[int | None, str] = {}
        """For the first word of each declaration, its keyword: `RULE` for `replace rule`."""
        self._last = Token("", "")
        self._end = 0
        self._kind = ""
        self._clause_indent = self._wrap_indent = 0
        self._brackets: list[int] = []
        """The indent of the line that opened each."""

    def study(self, tokens: list[Token], parsed: ParseTree) -> None:
        self._descriptions.update(_places_in(parsed, "description"))
        self._between_values.update(_places_in(parsed, "infix"))
        for before, token, after in zip([None, *tokens], tokens, tokens[1:], strict=False):
            if token.type in DECLARATION_STARTS and not (before and before.type in _GO_ON):
                is_whole = token.type not in PREFIXES or token.type == "DISABLE"
                self._kinds[token.start_pos] = token.type if is_whole else after.type

    def add_comment(self, comment: Token) -> None:
        if self.lines and not self._breaks_before(comment):
            self.lines[-1].pieces.append(f"  {comment.rstrip()}")
        else:
            self._start_line(comment, 0, comment.rstrip()).is_comment = True
        self._end = comment.end_pos or 0

    def add(self, token: Token) -> None:
        text = _spelt(token)
        if kind := self._kinds.get(token.start_pos):
            line = self._start_line(token, 0, text)
            line.starts_declaration, line.needs_gap = True, not _SET_APART.isdisjoint((kind, self._kind))
            self._kind, self._clause_indent = kind, _STEP
            # A formula hangs deeper than the clauses beneath it, so that the two can be told apart.
            self._wrap_indent = _STEP if kind in _LISTS else 2 * _STEP
        elif token.type in _FIELDS:
            self._start_line(token, _STEP, text)
            self._clause_indent, self._wrap_indent = 2 * _STEP, 3 * _STEP
        elif token.start_pos in self._descriptions or (token.type in FORMS and self._last.type not in _GO_ON):
            self._start_line(token, self._clause_indent, text)
            self._wrap_indent = self._clause_indent + _STEP
        elif self._breaks_before(token):
            self._start_line(token, self._wrapped(token), text)
        else:
            self.lines[-1].pieces.append(text if self._is_tight(self._last, token) else f" {text}")
        if token.type in _OPENING:
            self._brackets.append(self.lines[-1].indent)
        elif token.type in _CLOSING:
            self._brackets.pop()
        self._last, self._end = token, token.end_pos or 0

    def _wrapped(self, token: Token) -> int:
        if not self._brackets:
            return self._wrap_indent
        opener = self._brackets[-1]
        return opener if token.type in _CLOSING else max(self._wrap_indent, opener + _STEP)

    def _is_tight(self, left: Token, right: Token) -> bool:
        return (
            left.type in _OPENING
            or right.type in (*_CLOSING, "_COMMA", "_COLON", "COLUMN")
            or (left.type == "NAME" and right.type in _OPENING)
            or (left.type == "MINUS" and left.start_pos not in self._between_values)
            or (left.type, right.type) in (("YES", "DIVIDED"), ("DIVIDED", "NO"))
        )

    def _breaks_before(self, token: Token) -> int:
        return self._source.text.count("\n", self._end, token.start_pos)

    def _start_line(self, token: Token, indent: int, text: str) -> _Line:
        typed = len(self._source.text[self._end : token.start_pos].rpartition("\n")[2])
        self.lines.append(_Line(indent, [text], self._breaks_before(token) > 1, typed_indent=typed))
        return self.lines[-1]


def _places_in(parsed: ParseTree, rule: str) -> Iterator[int | None]:
    for tree in parsed.find_data(rule):
        yield from (each.start_pos for each in tree.children if isinstance(each, Token))


def _spelt(token: Token) -> str:
    if token.type == "COMMA_NUMBER":
        return token.replace(",", ", ")
    if token.type in _AS_TYPED:
        return str(token)
    words = " ".join(token.split())
    return words.lower() if words.isascii() else words


def _with_comments_placed(lines: list[_Line]) -> Iterator[_Line]:
    """A comment goes with the line below it, unless it hangs, indented, from the end of a declaration."""
    comments: list[_Line] = []
    hangs = False
    for line in [*lines, _Line(0, [], False, starts_declaration=True)]:
        if line.is_comment:
            comments.append(line)
            continue
        for comment in comments:
            hangs &= line.starts_declaration and comment.typed_indent > line.typed_indent
            hangs &= not comment.follows_gap
            comment.indent = _STEP if hangs else line.indent
        first = next((each for each in comments if not each.indent), line)
        first.follows_gap |= line.needs_gap
        yield from comments
        yield line
        comments, hangs = [], True


def _printed(lines: Iterator[_Line]) -> Iterator[str]:
    for index, line in enumerate(lines):
        if line.pieces:
            gap = "\n" if index and line.follows_gap else ""
            yield f"{gap}{' ' * line.indent}{''.join(line.pieces)}\n"
