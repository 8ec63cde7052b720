"""The read-only web server over a store."""
