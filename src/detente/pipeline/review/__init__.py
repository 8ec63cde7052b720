"""Stances out to a spreadsheet, and people's verdicts back into the store."""
