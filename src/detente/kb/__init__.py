"""Wikidata entities with their dated facts, and the index of their names."""
