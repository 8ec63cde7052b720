"""From a name, its date and its article to a QID, or to an honest "unknown"."""
