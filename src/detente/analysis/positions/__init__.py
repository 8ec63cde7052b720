"""Sentiment between actors who move through a latent space (Gerrish and Blei, 2011)."""
