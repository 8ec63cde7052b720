"""Filling a list of people from the news, by distant supervision (O'Connor, 2017)."""
