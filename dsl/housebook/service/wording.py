"""Values, names and mistakes, in the words that the core has for them."""

from housebook.explain.wording import change_in_words
from housebook.model.paths import split_place
from housebook.model.reader import given_twice
from housebook.model.values import spell

__all__ = ["change_in_words", "given_twice", "spell", "split_place"]
