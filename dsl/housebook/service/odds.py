"""How likely each outcome is."""

from collections.abc import Callable, Sequence

from housebook.engine.request import Request
from housebook.odds.answer import Answer, Distribution, Round, percent
from housebook.odds.asking import Question
from housebook.odds.budget import ESTIMATE_TRIALS, MOST_REPEATS, MOST_SAMPLES, MOST_VARIED, USUAL_TIMES
from housebook.odds.formulas import read_question
from housebook.odds.names import Subject
from housebook.odds.until import TIMES, UntilQuestion
from housebook.ruleset import RuleSet, packs_of, programs_of

__all__ = [
    "ESTIMATE_TRIALS",
    "MOST_REPEATS",
    "MOST_SAMPLES",
    "MOST_VARIED",
    "TIMES",
    "USUAL_TIMES",
    "Answer",
    "Distribution",
    "Round",
    "percent",
]


def odds_of(
    rules: RuleSet,
    request: Request,
    of: Sequence[str] | list[Subject] | None = None,
    repeat: int = 1,
    sample: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Answer:
    """Exact, or else estimated from `sample` trials. `of` has names and formulas; without it, the results."""
    asked = read_question(packs_of(rules), programs_of(rules), request, of)
    question = Question(asked.programs, request, asked.of, repeat)
    return question.sampled(sample, progress) if sample else question.exact()


def odds_until(
    rules: RuleSet,
    request: Request,
    until: str,
    times: int = USUAL_TIMES,
    of: Sequence[str] = (),
    sample: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Answer:
    """How often the action is taken until the condition holds, as TIMES, and how `of` stands by then.

    Without `sample`, it is exact if the budget allows and otherwise an estimate.
    """
    names = [each for each in of if each.strip().casefold() != TIMES]
    asked = read_question(packs_of(rules), programs_of(rules), request, names, until)
    question = UntilQuestion(asked, request, times)
    return question.sampled(sample, progress) if sample else question.best(progress)
