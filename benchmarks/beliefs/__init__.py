"""Measures the finding of beliefs and sentiment on public labelled sets."""
