"""The graph: its vocabulary, records as RDF, the store and its snapshots, import and export."""
