"""Models over a whole corpus. They take and return records and arrays, and know nothing of RDF."""
