"""Private states: who believes what, and who feels what about it."""
