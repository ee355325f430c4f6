"""An example Housebook plugin, with a pack and a function."""

from pathlib import Path

PACK = Path(__file__).with_name("distances")
