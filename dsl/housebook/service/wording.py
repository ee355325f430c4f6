"""Values and names, spelt as rule files spell them."""

from housebook.model.paths import split_place
from housebook.model.values import spell

__all__ = ["spell", "split_place"]
