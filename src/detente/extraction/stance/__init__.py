"""From two linked names in a sentence to a stance, or to none."""
