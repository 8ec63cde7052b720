"""One module for each view, which turns a `Visit` into a `Page`."""
