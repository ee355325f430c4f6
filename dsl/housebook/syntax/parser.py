"""Text to tree. Each declaration is parsed alone, so one slip hides nothing else."""

from collections.abc import Iterator
from itertools import pairwise

from lark import Token

from housebook import limits
from housebook.diagnostics import Diagnostic, DiagnosticError, Problems
from housebook.source import SourceFile, Span
from housebook.syntax import tree
from housebook.syntax.build_declarations import TreeBuilder
from housebook.syntax.error_messages import explain_all, may_open_section
from housebook.syntax.failed_parse import FailedParse
from housebook.syntax.grammar import parse_tokens, scan
from housebook.syntax.notation_errors import notation_slip
from housebook.syntax.tokens import current_file, span_of
from housebook.syntax.vocabulary import DECLARATION_STARTS, PREFIXES
from housebook.words import fold_name

_NAMING = DECLARATION_STARTS - PREFIXES - {"EXAMPLE", "IN", "RULE", "TURNS_OF", "UNIT"} | {"FIELD", "ROLL"}
_MOST_MISTAKES = 100
"""In one file. More than this is not a rule file, and explaining each takes time."""


def parse(source: SourceFile, problems: Problems) -> tree.RuleFile:
    limits.allow_deep_rules()
    current_file.set(source)
    chunks, comments = split(source)
    declarations: list[tree.Declaration] = []
    failures: list[FailedParse] = []
    for chunk in chunks:
        tokens, parsed = parse_tokens(source.text, chunk, "file")
        if not isinstance(parsed, int):
            try:
                declarations += TreeBuilder().build(parsed)
            except DiagnosticError as error:
                problems.add(*error.diagnostics)
                declarations.append(_unreadable(tokens))
        elif len(failures) < _MOST_MISTAKES:
            failures.append(FailedParse(tokens, parsed, "file"))
            declarations.append(_unreadable(tokens, may_open_section(failures[-1])))
        else:
            declarations.append(_unreadable(tokens))
    problems.add(*explain_all(failures))
    return tree.RuleFile(source, tuple(declarations), tuple(map(span_of, comments)))


def parse_expression(source: SourceFile) -> tree.Expression:
    """The whole text as one expression. Raises DiagnosticError."""
    limits.allow_deep_rules()
    current_file.set(source)
    whole, failure = Span(source, 0, len(source.text)), None
    if scanned := [token for token in scan(whole) if token.type != "COMMENT"]:
        tokens, parsed = parse_tokens(source.text, scanned, "lone_expression")
        if not isinstance(parsed, int):
            expression: tree.Expression = TreeBuilder().build(parsed)
            return expression
        failure = FailedParse(tokens, parsed, "lone_expression")
    help = "Write it as in a rule, with `is` to compare: target.health <= 0, or size is not small."
    unreadable = Diagnostic("syntax", "This cannot be read as a formula.", whole, help)
    raise DiagnosticError((failure and notation_slip(failure)) or unreadable)


def tokens_of(source: SourceFile) -> list[Token]:
    """Every token and comment in order, mistakes or not. A word used as a name has the type NAME."""
    chunks, comments = split(source)
    tokens = [token for chunk in chunks for token in parse_tokens(source.text, chunk, "file")[0]]
    return sorted(tokens + comments, key=lambda token: token.start_pos or 0)


def split(source: SourceFile) -> tuple[Iterator[list[Token]], list[Token]]:
    """The tokens of each declaration, and the comments."""
    tokens = scan(Span(source, 0, len(source.text)))
    comments = [token for token in tokens if token.type == "COMMENT"]
    return _chunks([token for token in tokens if token.type != "COMMENT"]), comments


def _chunks(tokens: list[Token]) -> Iterator[list[Token]]:
    """Cut before each line that starts a declaration."""
    # Text that lacks its opening quote may begin with a word such as "In".
    prose = {token.line for token in tokens if token.type == "UNCLOSED_TEXT" and len(token.strip()) == 1}
    start = 0
    for index, (previous, token) in enumerate(pairwise(tokens), 1):
        if (
            token.type in DECLARATION_STARTS
            and token.line != previous.line
            and previous.type not in PREFIXES
            and (token.line not in prose or token.type == "EXAMPLE")
        ):
            yield tokens[start:index]
            start = index
    if tokens:
        yield tokens[start:]


def _unreadable(chunk: list[Token], opens_section: bool = False) -> tree.Unreadable:
    opens_section |= chunk[0].type not in DECLARATION_STARTS
    opens_section |= any(token.type in ("IN", "ACTION") for token in chunk[:2])
    words = {word for token in chunk for word in token.casefold().split(".")}
    words |= {fold_name(token[1:-1]) for token in chunk if token.type == "TEXT"}
    if any(
        keyword.type in _NAMING
        and (following.type in ("_COLON", "_EQUALS", "_OPEN") or following.line != keyword.line)
        for keyword, following in pairwise(chunk)
    ):
        words.add(tree.ANY_WORD)
    first = tree.Name(chunk[0].casefold(), span_of(chunk[0]))
    return tree.Unreadable(name=first, words=frozenset(words), opens_section=opens_section)
