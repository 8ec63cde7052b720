"""Downloads, the cache, spaCy pipelines, and compiling and running adapters."""
