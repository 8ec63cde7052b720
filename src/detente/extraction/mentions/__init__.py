"""Finding the names in a sentence."""
