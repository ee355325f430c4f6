"""How likely each outcome is."""

from collections.abc import Callable, Sequence

from housebook.engine.request import Request
from housebook.odds.answer import Answer, Distribution, Round, percent
from housebook.odds.asking import Question
from housebook.odds.budget import MOST_REPEATS, MOST_SAMPLES, MOST_VARIED
from housebook.ruleset import RuleSet, programs_of

__all__ = ["MOST_REPEATS", "MOST_SAMPLES", "MOST_VARIED", "Answer", "Distribution", "Round", "percent"]


def odds_of(
    rules: RuleSet,
    request: Request,
    of: Sequence[str] | None = None,
    repeat: int = 1,
    sample: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Answer:
    """Exact, or else estimated from `sample` trials. Without `of`, for the action's results."""
    question = Question(programs_of(rules), request, of, repeat)
    return question.sampled(sample, progress) if sample else question.exact()
