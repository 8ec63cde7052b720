"""The tagger that finds who says what, and what happened, in one pass over a paragraph."""

from pathlib import Path

BUNDLED = Path(__file__).parents[1] / "adapters" / "beliefs"
