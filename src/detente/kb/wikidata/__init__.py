"""Getting entities from the live Wikidata: politely, resumably, and whole or not at all."""
