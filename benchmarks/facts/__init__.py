"""Measures `detente facts` on MUC-4 and GIDS."""
