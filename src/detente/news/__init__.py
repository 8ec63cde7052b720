"""Files of news in, clean articles out."""
