"""Figures for Plotly, as plain data. Every point carries the address of its sentences."""
