"""A thin reader for each format, which yields the raw values of its rows."""
